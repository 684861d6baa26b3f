// What six figures cost the article that they are in.

import fs from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { gzippingSite, visit } from "./first-visit.js";
import { figure, interleave, median, quick, table, target, withPage } from "./harness.js";
import { megabytes } from "./page.js";

export async function figures() {
  const site = await gzippingSite();
  const article = fs.readFileSync("public/explained/index.html", "utf8");
  const six = article.match(/<headroom-figure.*?<\/headroom-figure>/gs)?.slice(0, 6) ?? [];
  const column = '<!doctype html><body style="max-width: 800px; margin: auto"><p>An article</p>';
  site.pages["blank.html"] = column;
  site.pages["six.html"] = `${column}<script src="headroom-sim.js"></script>${six.join("")}`;

  /** Resident megabytes, once each figure has played in sight. */
  const read = (/** @type {string} */ name) => () =>
    withPage(async (page) => {
      await page.goto(site.url + name);
      for (const it of await page.locator("headroom-figure").all()) {
        await it.evaluate((/** @type {any} */ figure) => figure.play());
        await it.scrollIntoViewIfNeeded();
        await delay(quick ? 200 : 2_000);
      }
      const strays = page.frames().length - 1 + page.workers().length;
      if (strays) throw new Error(`${strays} frames or workers`);
      return megabytes(page);
    });
  try {
    const first = () => visit(site, "six.html");
    const kilobytes = (await first()).atRest;
    const millis = median((await interleave({ first })).first.map((it) => it.motion));
    const memory = await interleave(
      { blank: read("blank.html"), six: read("six.html") },
      quick ? 1 : 3,
    );
    const added = median(memory.six) - median(memory.blank);

    table([
      ["Six figures", "Measured"],
      ["Download, gzipped kB", kilobytes],
      ["To motion, ms", millis],
      ["Memory above a blank page, MB", added],
    ]);
    target("500 kB gzipped", `${figure(kilobytes)} kB`, kilobytes <= 500);
    target("motion within 0.6 s", `${figure(millis)} ms`, millis <= 600);
    target("60 MB above a blank page", `${figure(added)} MB`, added <= 60);
  } finally {
    await site.close();
  }
}

// What each way in costs a visitor with an empty cache.

import fs from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { fragment } from "../tests/support/link.js";
import { serve } from "../tests/support/server.js";
import { grid } from "./flows.js";
import { figure, interleave, median, releaseSite, table, target, withPage } from "./harness.js";

/** @typedef {import("../tests/support/server.js").Server} Server */

/** Long enough for the inspector and the diagnosis to have asked for their code. */
const SETTLE_MILLIS = 2_000;

/** Serves the release site as a host would, with each file compressed once. */
export function gzippingSite() {
  const gzipped = new Map();
  const encode = (/** @type {Buffer} */ body) => {
    const key = `${body.length} ${body.subarray(0, 64).toString("hex")}`;
    return gzipped.get(key) ?? gzipped.set(key, gzipSync(body)).get(key);
  };
  const headers = { "Content-Encoding": "gzip", "Cache-Control": "max-age=600" };
  return serve(releaseSite(), { headers, encode });
}

/** @type {(site: Server, files: string[]) => number} */
const kilobytes = (site, files) =>
  [...new Set(files)]
    .filter((name) => !(name in site.pages))
    .reduce((sum, name) => sum + gzipSync(fs.readFileSync(`${site.folder}/${name}`)).length, 0) /
  1000;

/** Runs in the page. Each moment is that of the frame after its event. */
const WATCH = `{
  const frameAfter = (event, counts) => new Promise((resolve) => document.addEventListener(event,
    (it) => counts(it) && requestAnimationFrame(() => resolve(performance.now())), true));
  window.moving = new Promise((resolve) => addEventListener("headroom:ready",
    () => requestAnimationFrame(() => resolve(performance.now()))));
  window.pictured = Promise.race([moving, frameAfter("load", (it) => it.target.id === "still")]);
}`;

/**
 * A visit at 10 Mbit/s and 40 ms.
 * @param {Server} site
 * @param {string} address
 */
export const visit = (site, address) =>
  withPage(async (page) => {
    const network = await page.context().newCDPSession(page);
    const bytesASecond = 10e6 / 8;
    await network.send("Network.enable");
    await network.send("Network.emulateNetworkConditions", {
      offline: false,
      latency: 40,
      downloadThroughput: bytesASecond,
      uploadThroughput: bytesASecond,
    });
    await page.addInitScript(WATCH);
    site.served.length = 0;
    await page.goto(site.url + address);
    const motion = Number(await page.evaluate("moving"));
    const arrived = await page.evaluate(
      (until) =>
        performance
          .getEntriesByType("resource")
          .filter((it) => it.startTime + it.duration <= until)
          .map((it) => it.name),
      motion,
    );
    await delay(SETTLE_MILLIS);
    const early = site.served.filter(
      (it) => it === "index.html" || arrived.includes(site.url + it),
    );
    return {
      picture: Number(await page.evaluate("pictured")),
      motion,
      toMotion: kilobytes(site, early),
      atRest: kilobytes(site, site.served),
    };
  });

const WAYS_IN = {
  "The page": "",
  "The page in Russian": "?lang=ru",
  "A scenario, as an embed": "?scenario=throttle&embed=1",
  "A lesson, which starts paused": "?lesson=soft-limit",
  "A link": fragment(grid(20)),
};

export async function firstVisit() {
  const site = await gzippingSite();
  try {
    const visits = Object.fromEntries(
      Object.entries(WAYS_IN).map(([name, address]) => [name, () => visit(site, address)]),
    );
    await interleave(visits, 1);
    const rows = Object.entries(await interleave(visits)).map(([name, runs]) => ({
      name,
      costs: /** @type {const} */ (["picture", "motion", "toMotion", "atRest"]).map((key) =>
        median(runs.map((it) => it[key])),
      ),
    }));
    table([
      ["First visit to", "Picture, ms", "Motion, ms", "kB to motion", "kB at rest"],
      ...rows.map((it) => [it.name, ...it.costs]),
    ]);
    const [picture, motion, size] = [0, 1, 2].map((at) =>
      Math.max(...rows.map((it) => it.costs[at])),
    );
    target("a picture within 0.4 s", `${figure(picture)} ms at worst`, picture <= 400);
    target("motion within 1.3 s", `${figure(motion)} ms at worst`, motion <= 1300);
    target("1,100 kB gzipped to motion", `${figure(size)} kB at worst`, size <= 1100);
  } finally {
    await site.close();
  }
}

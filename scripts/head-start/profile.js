// Finds the functions that a first visit runs, by making a few such visits.

import fs from "node:fs";
import path from "node:path";
import { chromium } from "@playwright/test";
import { launchOptions, mounted } from "../../tests/support/browser.js";
import { serve } from "../../tests/support/server.js";

/** @type {import("@playwright/test").BrowserContextOptions[]} */
const VISITORS = [
  { viewport: { width: 1440, height: 900 }, locale: "en-US" },
  {
    viewport: { width: 1920, height: 1200 },
    locale: "ru-RU",
    colorScheme: "dark",
    reducedMotion: "reduce",
  },
  { viewport: { width: 390, height: 844 }, locale: "ru-RU", hasTouch: true, deviceScaleFactor: 2 },
];

/** Such a visit is watched for 15 minutes of the flow, as a slow connection would show it. */
const FAST = "speed=1000";

/** What is opened through each of the entrances that `public/head-start.js` tells apart. */
function entrances() {
  /** @type {(option: string) => string[]} */
  const bundled = (option) =>
    fs.readdirSync(`public/${option}s`).map((file) => `?${option}=${path.parse(file).name}`);
  return {
    plain: [...VISITORS.map(() => "?"), `?${FAST}`],
    scenario: [
      ...bundled("scenario").flatMap((address) => [address, `${address}&${FAST}`]),
      "?panels=controls&autoplay=0&start=60&locked=1",
    ],
    lesson: bundled("lesson"),
  };
}

/** Put before the glue, which both the page and its worker run. */
const KEEP_INSTANCE = `{
  const instantiate = WebAssembly.instantiate;
  WebAssembly.instantiate = async (...args) => (self.instance = await instantiate(...args));
}`;
const MARKED = `[...new Uint8Array(instance.exports.ran.buffer).entries()].flatMap(([at, ran]) => ran ? at : [])`;

/** Runs in the app's frame. A visit is watched for its first second. */
const WATCH = `self.watched = new Promise((resolve) =>
  addEventListener("headroom:ready", () => setTimeout(resolve, 1000)))`;

/**
 * @param {import("@playwright/test").Page} page
 * @param {import("@playwright/test").Frame} frame the app's
 * @returns {Promise<number[]>}
 */
async function functionsRun(page, frame) {
  await mounted(frame);
  // The pointer often rests over the canvas.
  await frame.locator(".stage canvas").first().hover({ force: true });
  await frame.evaluate("watched");
  // A page that is being left may not fetch, so what it does then must be there from the start.
  for (const leaving of ["beforeunload", "visibilitychange", "pagehide"]) {
    await frame.evaluate((type) => dispatchEvent(new Event(type)), leaving);
  }
  const marks = [frame.evaluate(MARKED), ...page.workers().map((it) => it.evaluate(MARKED))];
  return /** @type {number[]} */ ((await Promise.all(marks)).flat());
}

/**
 * @param {string} folder the site
 * @param {Buffer} instrumented stands in for every early module
 * @returns {Promise<Map<string, Set<number>>>} by entrance. Each includes the plain one's.
 */
export async function profile(folder, instrumented) {
  const site = await serve(folder);
  site.pages["app/page.js"] =
    KEEP_INSTANCE + fs.readFileSync(path.join(folder, "app/page.js"), "utf8");
  for (const name in entrances()) site.pages[`app/${name}-early.wasm`] = instrumented;
  const browser = await chromium.launch(launchOptions);
  const found = new Map();
  try {
    for (const [entrance, addresses] of Object.entries(entrances())) {
      const ran = new Set(found.get("plain"));
      for (const [turn, address] of addresses.entries()) {
        const page = await browser.newPage(VISITORS[turn % VISITORS.length]);
        page.setDefaultTimeout(120_000);
        await page.route("**/*-rest.bin", () => {});
        await page.addInitScript(WATCH);
        page.on("pageerror", (error) => console.error(error));
        const framed = entrance !== "plain" && turn % 4 === 0;
        site.pages["host.html"] = `<iframe src="./${address}" width="100%" height="560"></iframe>`;
        await page.goto(site.url + (framed ? "host.html" : address));
        const frame = page.frames()[Number(framed)];
        if (address.includes(FAST)) {
          await frame
            .getByRole("timer")
            .filter({ hasNotText: /^00:(0|1[0-4])/ })
            .waitFor();
        }
        for (const index of await functionsRun(page, frame)) ran.add(index);
        await page.close();
      }
      found.set(entrance, ran);
    }
  } finally {
    await browser.close();
    await site.close();
  }
  return found;
}

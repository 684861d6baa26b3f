// Other people's pages, for Headroom to be embedded in.

import fs from "node:fs";
import { expect, serve, started, test as base } from "./index.js";

/** @typedef {import("@playwright/test").Frame} Frame */

/** `host` is another site than Headroom's. It serves its `pages`, and `node_modules` for libraries. */
export const test = base.extend(
  /** @type {import("@playwright/test").Fixtures<{ host: import("./server.js").Server }>} */ ({
    host: async ({}, use) => {
      const host = await serve("node_modules");
      host.url = host.url.replace("127.0.0.1", "localhost");
      await use(host);
      await host.close();
    },
  }),
);

export const html = (/** @type {string} */ body) =>
  `<!doctype html><html lang="en"><meta charset="utf-8"><title>Host</title><body>${body}`;

/**
 * The example of that name in the guide, pointed at the site under test.
 * @param {string} name
 * @param {string} site
 */
export function example(name, site = "") {
  const guide = fs.readFileSync("docs/embedding.md", "utf8");
  const code = guide.match(new RegExp(`^\`\`\`\\w+ ${name}\n(.*?)\n\`\`\``, "ms"))?.[1];
  if (!code) throw new Error(`The guide has no example named ${name}`);
  return code.replaceAll("https://example.org/headroom/", site);
}

/**
 * The app in a page's frame, once it has started.
 * @param {import("@playwright/test").Page} page
 */
export async function embedded(page, index = 0) {
  const element = await page.locator("iframe").nth(index).elementHandle();
  const frame = /** @type {Frame} */ (await element?.contentFrame());
  await started(frame);
  return frame;
}

/** The simulated clock, as the engine reports it. */
export const clockOf = (/** @type {Frame | import("@playwright/test").Page} */ app) =>
  app.evaluate(async () => (await headroom.status()).processGroupStatus.statsLastRefreshed);

/** @param {Frame | import("@playwright/test").Page} app */
export async function expectPlaying(app) {
  const before = await clockOf(app);
  await expect.poll(() => clockOf(app)).not.toBe(before);
}

/** @param {Frame} app */
export async function expectStill(app) {
  const moved = async () => {
    const before = await clockOf(app);
    await app.waitForTimeout(400);
    return before !== (await clockOf(app));
  };
  await expect.poll(moved).toBe(false);
}

/** @param {import("@playwright/test").Page} page */
export async function openEmbedTab(page) {
  await page.getByRole("button", { name: "Share" }).click();
  await page.getByRole("tab", { name: "Embed" }).click();
  return page.getByRole("dialog");
}

/**
 * Presses a button, and saves and returns the file that it gives.
 * @param {import("@playwright/test").Page} page
 * @param {string} button
 * @param {string} path
 */
export async function download(page, button, path) {
  const arrived = page.waitForEvent("download");
  await page.getByRole("button", { name: button }).click();
  await (await arrived).saveAs(path);
  return fs.readFileSync(path);
}

/**
 * Keeps the answer to some requests back until the returned function is called.
 * @param {import("@playwright/test").Page} page
 * @param {string} pattern
 */
export async function holdBack(page, pattern) {
  let release = () => {};
  const released = new Promise((resolve) => (release = () => resolve(undefined)));
  await page.route(pattern, (route) => released.then(() => route.continue()));
  return release;
}

// What every browser test imports. A test fails on a console error, an uncaught exception
// or a request that leaves this machine.

import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { test as base, expect } from "@playwright/test";
import { siteFolder, started } from "./browser.js";
import { serve } from "./server.js";

export { expect, serve, siteFolder, started };

/**
 * @typedef {object} Fixtures
 * @property {(suffix?: string) => Promise<void>} open opens the editor, or what the suffix asks for
 * @property {string[]} faults the errors and outside requests so far
 * @property {(pattern: RegExp) => void} allowError lets console errors that match pass
 * @typedef {import("@playwright/test").PlaywrightTestArgs & import("@playwright/test").PlaywrightTestOptions} TestArgs
 * @typedef {import("@playwright/test").PlaywrightWorkerArgs & import("@playwright/test").PlaywrightWorkerOptions} WorkerArgs
 */

/** @type {import("@playwright/test").Fixtures<Fixtures, { site: import("./server.js").Server }, TestArgs, WorkerArgs>} */
const fixtures = {
  site: [
    async ({}, use) => {
      const site = await serve(siteFolder);
      await use(site);
      await site.close();
    },
    { scope: "worker" },
  ],

  baseURL: ({ site }, use) => use(site.url),

  open: ({ page, site }, use) =>
    use(async (suffix = "?view=nifi") => {
      await page.goto(site.url + suffix);
      await started(page);
    }),

  faults: async ({ context }, use) => {
    /** @type {string[]} */
    const faults = [];
    context.on("weberror", (error) => faults.push(String(error.error())));
    context.on("console", (line) => line.type() === "error" && faults.push(line.text()));
    context.on("request", (request) => {
      const { protocol, hostname } = new URL(request.url());
      if (protocol.startsWith("http") && !["127.0.0.1", "localhost"].includes(hostname)) {
        faults.push(`An outside request: ${request.url()}`);
      }
    });
    await use(faults);
  },

  allowError: [
    async ({ faults }, use) => {
      /** @type {RegExp[]} */
      const allowed = [];
      await use((pattern) => allowed.push(pattern));
      expect(faults.filter((fault) => !allowed.some((it) => it.test(fault)))).toEqual([]);
    },
    { auto: true },
  ],
};

export const test = base.extend(fixtures);

/**
 * The value of an environment variable. Skips the test without it.
 * @param {string} variable
 */
export function needs(variable) {
  const value = process.env[variable] ?? "";
  if (!value) console.log(`Skipped without ${variable}`);
  test.skip(!value, `${variable} is not set`);
  return value;
}

/**
 * A path among the recordings and other people's flows. Skips the test without
 * `HEADROOM_SHARED`, and fails it if the path holds nothing.
 * @param {string} name
 */
export function shared(name) {
  const place = path.join(needs("HEADROOM_SHARED"), name);
  expect(fs.statSync(place).isFile() || fs.readdirSync(place).length > 0, place).toBe(true);
  return place;
}

/**
 * Checks the page as it stands against WCAG 2.2 AA, with axe-core.
 * @param {import("@playwright/test").Page} page
 */
export async function expectAccessible(page) {
  const source = createRequire(import.meta.url).resolve("axe-core/axe.min.js");
  await page.evaluate(fs.readFileSync(source, "utf8"));
  const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  /** @type {import("axe-core").AxeResults} */
  const { violations } = await page.evaluate(
    `axe.run(${JSON.stringify({ runOnly: tags, iframes: false, preload: false })})`,
  );
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`),
  );
  expect(found).toEqual([]);
}

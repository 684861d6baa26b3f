// What the parts of the benchmark share: builds, a browser, medians and tables.

import { execFileSync } from "node:child_process";
import { chromium } from "@playwright/test";
import { buildSync } from "esbuild";
import { launchOptions, started } from "../tests/support/browser.js";
import { serve } from "../tests/support/server.js";

/** @typedef {import("@playwright/test").Page} Page */

/** One run of everything, at the smaller sizes: it shows that the parts work, and no more. */
export const quick = process.argv.includes("--quick");
export const RUNS = quick ? 1 : 5;

const built = new Set();

/** Runs a Cargo command once, unless the last builds are to be used. */
export function cargo(/** @type {string} */ line) {
  if (built.has(line) || process.argv.includes("--no-build")) return;
  execFileSync("cargo", line.split(" "), { stdio: ["ignore", 2, 2] });
  built.add(line);
}

/** The folder of the release site, built if need be. */
export function releaseSite() {
  cargo("xtask build --release");
  return process.env.HEADROOM_SITE ?? "dist";
}

/**
 * Lends a blank page of a browser of its own, so that no measurement inherits another's heap.
 * @template T
 * @param {(page: Page) => Promise<T>} work
 */
export async function withPage(work) {
  const browser = await chromium.launch(launchOptions);
  try {
    const viewport = { width: 1600, height: 900 };
    const page = await browser.newPage({ viewport, locale: "en-US", serviceWorkers: "block" });
    page.setDefaultTimeout(120_000);
    return await work(page);
  } finally {
    await browser.close();
  }
}

/**
 * Lends the release site, open and paused.
 * @template T
 * @param {(page: Page) => Promise<T>} work
 * @param {string} [options] more of the URL's query
 */
export async function withApp(work, options = "") {
  const site = await serve(releaseSite());
  try {
    return await withPage(async (page) => {
      await page.goto(`${site.url}?autoplay=0&${options}`);
      await started(page);
      return work(page);
    });
  } finally {
    await site.close();
  }
}

/**
 * Lends a blank page, and the address of a host page whose element `sim` is paused.
 * @template T
 * @param {(page: Page, url: string) => Promise<T>} work
 */
export async function withHost(work) {
  const site = await serve(releaseSite());
  site.pages["host.html"] =
    `<script src="headroom-sim.js"></script><headroom-sim id="sim" autoplay="0">`;
  return withPage((page) => work(page, `${site.url}host.html`)).finally(site.close);
}

/**
 * Lends a page that has run a production bundle of a file in `peers/`.
 * @template T
 * @param {string} name
 * @param {(page: Page) => Promise<T>} work
 */
export function withPeer(name, work) {
  const { outputFiles } = buildSync({
    entryPoints: [`benches/peers/${name}.js`],
    define: { "process.env.NODE_ENV": '"production"' },
    bundle: true,
    minify: true,
    write: false,
    outdir: "peer",
  });
  return withPage(async (page) => {
    for (const { path, text } of outputFiles) {
      await (path.endsWith(".css")
        ? page.addStyleTag({ content: text })
        : page.addScriptTag({ content: text }));
    }
    return work(page);
  });
}

/** @type {(values: number[], share: number) => number} */
export const quantile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];

export const median = (/** @type {number[]} */ values) => quantile(values, 0.5);

/**
 * Runs each contender in turn, several times over, so that a busy spell hits all alike.
 * @template T
 * @param {Record<string, () => T | Promise<T>>} contenders
 * @returns {Promise<Record<string, T[]>>}
 */
export async function interleave(contenders, runs = RUNS) {
  /** @type {Record<string, T[]>} */
  const results = {};
  for (let run = 0; run < runs; run++) {
    for (const [name, measure] of Object.entries(contenders)) {
      (results[name] ??= []).push(await measure());
    }
  }
  return results;
}

export const figure = (/** @type {number} */ value) =>
  value.toLocaleString("en-US", { maximumSignificantDigits: 3 });

/** Prints a Markdown table. The first row is its head. */
export function table(/** @type {(string | number)[][]} */ rows) {
  const cells = rows.map((row) => row.map((it) => (typeof it === "number" ? figure(it) : it)));
  cells.splice(
    1,
    0,
    cells[0].map(() => "---"),
  );
  console.log(`${cells.map((row) => `| ${row.join(" | ")} |`).join("\n")}\n`);
}

/** @type {(claim: string, measured: string, met: boolean) => void} */
export function target(claim, measured, met) {
  console.log(`- ${met ? "Met" : "MISSED"}: ${claim}. Measured: ${measured}.`);
}

// What the page costs: to stand still, and as flows and runs grow.

import { execFileSync } from "node:child_process";
import { setTimeout as delay } from "node:timers/promises";
import { serve } from "../tests/support/server.js";
import { grid } from "./flows.js";
import {
  figure,
  interleave,
  median,
  quick,
  releaseSite,
  table,
  target,
  withApp,
  withPage,
} from "./harness.js";

/** @typedef {import("./harness.js").Page} Page */

const MINUTE = 60_000;
const DAY = 1440 * MINUTE;

/** The processes that run the page and its workers. */
async function renderers(/** @type {Page} */ page) {
  const session = await page.context().browser()?.newBrowserCDPSession();
  const { processInfo = [] } = (await session?.send("SystemInfo.getProcessInfo")) ?? {};
  return processInfo.filter((it) => it.type === "renderer");
}

/** Of the busiest of them, which is the app's. The others draw blank tabs and Chromium's own parts. */
const cpuSeconds = async (/** @type {Page} */ page) =>
  Math.max(...(await renderers(page)).map((it) => it.cpuTime));

/** Resident megabytes of the tab's process, Chromium's own included. */
export async function megabytes(/** @type {Page} */ page) {
  const ids = (await renderers(page)).map((it) => it.id).join(",");
  const sizes = execFileSync("ps", ["-o", "rss=", "-p", ids], { encoding: "utf8" });
  return Math.max(...sizes.trim().split(/\s+/).map(Number)) / 1024;
}

/** The share of a core that the tab takes, once it has had as long again to come to rest. */
async function percentOfCore(/** @type {Page} */ page) {
  const seconds = quick ? 2 : 10;
  // Lets the diagnosis, and the browser's own compiling, come to an end.
  await delay(seconds * 1000);
  const before = await cpuSeconds(page);
  await delay(seconds * 1000);
  return (((await cpuSeconds(page)) - before) / seconds) * 100;
}

const paused = () =>
  withApp(async (page) => {
    await page.evaluate(() => headroom.seek(600_000));
    return percentOfCore(page);
  });

/** A tab that Playwright drives always counts as visible, so this one is opened past it. */
async function playingThenHidden() {
  const site = await serve(releaseSite());
  return withPage(async (blank) => {
    const session = await blank.context().browser()?.newBrowserCDPSession();
    await session?.send("Target.createTarget", { url: site.url });
    const playing = await percentOfCore(blank);
    await session?.send("Target.createTarget", { url: "about:blank" });
    return [playing, await percentOfCore(blank)];
  }).finally(site.close);
}

export async function idle() {
  const [still, [playing, hidden]] = [await paused(), await playingThenHidden()];
  table([
    ["The tab", "% of a core"],
    ["Playing", playing],
    ["Playing, behind another tab", hidden],
    ["Paused", still],
  ]);
  const most = Math.max(still, hidden);
  target("no CPU use while paused or hidden (under 0.5%)", `${figure(most)}%`, most < 0.5);
}

/** @type {(flow: object, millis: number) => Promise<{ millis: number, megabytes: number }>} */
const costOf = (flow, millis) =>
  withApp(async (page) => {
    await page.evaluate(() => headroom.status());
    const [before, started] = [await megabytes(page), performance.now()];
    await page.evaluate((text) => headroom.load(text), JSON.stringify(flow));
    await page.evaluate((to) => headroom.seek(to), millis);
    return { millis: performance.now() - started, megabytes: (await megabytes(page)) - before };
  }, "panels=none");

export async function scaling() {
  const [size, span] = quick ? [50, 10 * MINUTE] : [500, 30 * MINUTE];
  /** @type {(frequency: string) => object} */
  const sampled = (snapshotFrequency) => {
    const flow = grid(size);
    return { ...flow, settings: { ...flow.settings, snapshotFrequency } };
  };
  const runs = await interleave(
    {
      [`${size} processors, ${span / MINUTE} minutes`]: () => costOf(sampled("1 min"), span),
      "Ten times the components": () => costOf(grid(10 * size), span),
      "Ten times the simulated time": () => costOf(sampled("1 min"), 10 * span),
      "Ten times the snapshots": () => costOf(sampled("6 secs"), span),
    },
    quick ? 1 : 3,
  );
  const [base, ...grown] = Object.entries(runs).map(([name, costs]) => ({
    name,
    millis: median(costs.map((it) => it.millis)),
    megabytes: median(costs.map((it) => it.megabytes)),
  }));
  table([
    ["Open and run", "ms", "MB added"],
    ...[base, ...grown].map((it) => [it.name, it.millis, it.megabytes]),
  ]);
  for (const { name, millis, megabytes } of grown) {
    const [time, memory] = [millis / base.millis, megabytes / base.megabytes];
    const measured = `${figure(time)}x the time, ${figure(memory)}x the memory`;
    target(`${name.toLowerCase()} costs at most 12x`, measured, Math.max(time, memory) <= 12);
  }
}

export const week = () =>
  withApp(async (page) => {
    await page.evaluate((text) => headroom.load(text), JSON.stringify(grid(quick ? 10 : 100)));
    const rows = [];
    for (let day = 1; day <= (quick ? 7 : 21); day++) {
      const started = performance.now();
      await page.evaluate((to) => headroom.seek(to), day * DAY);
      rows.push([day, (performance.now() - started) / 1000, await megabytes(page)]);
    }
    table([["Day", "Seconds taken", "MB, whole tab"], ...rows]);
    const peak = Math.max(...rows.map((row) => row[2]));
    target("a simulated week and more under 512 MB", `${figure(peak)} MB`, peak < 512);
  });

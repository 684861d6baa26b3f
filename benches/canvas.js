// Frames while a live flow, fitted to the screen, is panned and zoomed on every frame.

import { grid } from "./flows.js";
import {
  figure,
  interleave,
  median,
  quantile,
  quick,
  table,
  target,
  withApp,
  withPeer,
} from "./harness.js";

/** @typedef {{ gaps: number[], longestTask: number }} Frames */

/**
 * Turns the wheel to and fro under a circling pointer, which both zooms and shifts the view.
 * @param {import("./harness.js").Page} page
 * @param {string} surface
 * @returns {Promise<Frames>}
 */
const moveCamera = (page, surface) =>
  page
    .locator(surface)
    .first()
    .evaluate(
      async (element, millis) => {
        let longestTask = 0;
        new PerformanceObserver((tasks) => {
          for (const task of tasks.getEntries()) longestTask = Math.max(longestTask, task.duration);
        }).observe({ type: "longtask" });

        const gaps = [];
        const first = await new Promise(requestAnimationFrame);
        for (let last = first; last - first < millis || gaps.length < 7;) {
          const turn = gaps.length;
          const [clientX, clientY] = [
            800 + 400 * Math.cos(turn / 5),
            450 + 250 * Math.sin(turn / 5),
          ];
          const deltaY = turn % 10 < 5 ? 10 : -10;
          const wheel = { clientX, clientY, deltaY, bubbles: true, cancelable: true, view: window };
          // Real input comes between frames.
          await new Promise((resolve) => setTimeout(resolve));
          element.dispatchEvent(new WheelEvent("wheel", wheel));
          const now = await new Promise(requestAnimationFrame);
          gaps.push(now - last);
          last = now;
        }
        return { gaps, longestTask };
      },
      quick ? 1000 : 5000,
    );

/** @type {(processors: number, speed: number, view?: string) => Promise<Frames>} */
const inHeadroom = (processors, speed, view = "nifi") =>
  withApp(async (page) => {
    await page.evaluate((flow) => headroom.load(flow), JSON.stringify(grid(processors)));
    // The pipes view fits itself.
    if (view === "nifi") await page.getByRole("button", { name: "Fit to the screen" }).click();
    await page.evaluate((it) => headroom.seek(60_000).then(() => headroom.setSpeed(it)), speed);
    await page.evaluate(() => headroom.play());
    return moveCamera(page, ".stage canvas");
  }, `panels=none&view=${view}`);

/** @type {(processors: number) => Promise<Frames>} */
const inReactFlow = (processors) =>
  withPeer("react-flow", async (page) => {
    await page.evaluate(`showFlow(${JSON.stringify(grid(processors))})`);
    await page.locator(".react-flow__edge").last().waitFor({ state: "attached" });
    return moveCamera(page, ".react-flow__pane");
  });

export async function canvas() {
  const [small, large] = quick ? [100, 500] : [1000, 5000];
  const cases = {
    [`Headroom, ${large}`]: () => inHeadroom(large, 1),
    [`Headroom, ${large}, as pipes`]: () => inHeadroom(large, 1, "pipes"),
    [`React Flow, ${large}`]: () => inReactFlow(large),
    [`Headroom, ${small}`]: () => inHeadroom(small, 1),
    [`Headroom, ${small}, at full speed`]: () => inHeadroom(small, Infinity),
    [`React Flow, ${small}`]: () => inReactFlow(small),
  };
  const rows = Object.entries(await interleave(cases, quick ? 1 : 3)).map(([name, runs]) => ({
    name,
    median: median(runs.map((run) => median(run.gaps))),
    p95: median(runs.map((run) => quantile(run.gaps, 0.95))),
    task: Math.max(...runs.map((run) => run.longestTask)),
  }));
  table([
    ["Processors", "Median frame, ms", "p95, ms", "Longest task over 50 ms"],
    ...rows.map((row) => [row.name, row.median, row.p95, row.task || "none"]),
  ]);

  const [nifi, pipes, theirs, , fast] = rows;
  const ratio = theirs.median / Math.max(nifi.median, pipes.median);
  const p95 = Math.max(nifi.p95, pipes.p95);
  target("a median frame 1/50 of React Flow's, in both views", `1/${figure(ratio)}`, ratio >= 50);
  target("p95 within 33 ms, or two frames", `${figure(p95)} ms`, p95 < 33.5);
  target("60 frames a second at full speed", `${figure(1000 / fast.median)}`, fast.median < 17);
  target("no task over 50 ms at full speed", fast.task ? `${fast.task} ms` : "none", !fast.task);
}

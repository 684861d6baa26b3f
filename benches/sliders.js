// How soon a queue's whole curve follows a slider.

import fs from "node:fs";
import { seek, select } from "../tests/support/app.js";
import { started } from "../tests/support/browser.js";
import { load, read } from "../tests/support/lesson.js";
import { serve } from "../tests/support/server.js";
import {
  figure,
  median,
  quantile,
  quick,
  releaseSite,
  table,
  target,
  withPage,
} from "./harness.js";

const MOVES = quick ? 4 : 20;

/**
 * Milliseconds from each move of one drag to the last redraw that it causes. A move that leaves
 * the curve as it was is left out, as is the first, which may also open the chart.
 * @param {import("@playwright/test").Locator} slider
 */
function drag(slider) {
  return slider.evaluate(async (/** @type {HTMLInputElement} */ input, moves) => {
    const QUIET = 400;
    const deck = /** @type {Element} */ (document.querySelector(".deck"));
    let drawn = 0;
    const observer = new MutationObserver((changes) => {
      const inPlot = changes.some((it) => it.target.parentElement?.matches(".chart-plot"));
      if (inPlot) requestAnimationFrame(() => (drawn = performance.now()));
    });
    observer.observe(deck, { subtree: true, childList: true });
    const times = [];
    input.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
    for (let move = 0; move <= moves; move++) {
      const began = performance.now();
      input.value = String(Math.round((Number(input.max) * move) / moves));
      input.dispatchEvent(new Event("input", { bubbles: true }));
      while (performance.now() - Math.max(began, drawn) < (drawn > began ? QUIET : 4 * QUIET)) {
        await new Promise((resolve) => setTimeout(resolve, 50));
      }
      if (move > 0 && drawn > began) times.push(drawn - began);
    }
    input.dispatchEvent(new PointerEvent("pointerup", { bubbles: true }));
    observer.disconnect();
    return times;
  }, MOVES);
}

export async function sliders() {
  const lessons = fs.readdirSync("public/lessons").filter((it) => it.endsWith(".json"));
  const site = await serve(releaseSite());
  /** @type {Record<string, number[]>} */
  const times = {};
  await withPage(async (page) => {
    await page.goto(site.url);
    await started(page);
    await page.evaluate("headroom.pause()");
    await seek(page, 10);
    for (const name of ["Orders arrive", "Database writes"]) {
      times[`A first visit: ${name}`] = await drag(page.getByRole("slider", { name }));
    }
    for (const file of lessons.slice(0, quick ? 1 : undefined)) {
      const name = file.replace(".json", "");
      const flow = { ...read(name), lesson: undefined };
      await load(page, flow);
      await select(page, flow.connections[0].id);
      times[name] = await drag(page.getByRole("slider", { name: /Object Threshold/ }));
    }
  }).finally(() => site.close());

  table([
    ["Flow", "Redraws", "Median, ms", "95%, ms"],
    ...Object.entries(times).map(([name, it]) => [name, it.length, median(it), quantile(it, 0.95)]),
  ]);
  const slow = quantile(Object.values(times).flat(), 0.95);
  target("95% of redraws come within 50 ms", `${figure(slow)} ms`, slow <= 50);
}

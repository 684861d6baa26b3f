// Runs the named parts of the benchmark, or all of them, and prints Markdown.

import os from "node:os";
import { canvas } from "./canvas.js";
import { marking } from "./class.js";
import { featuresInCli, featuresInElement, featuresInPage, formats } from "./features.js";
import { figures } from "./figures.js";
import { large } from "./large.js";
import { forecasts } from "./forecasts.js";
import { firstVisit } from "./first-visit.js";
import { lineNative, lineWasm } from "./line.js";
import { refresh } from "./refresh.js";
import { idle, scaling, week } from "./page.js";
import { seek } from "./seek.js";
import { sliders } from "./sliders.js";
import { check, sweeps } from "./trials.js";

/** @type {Record<string, [about: string, run: () => Promise<void>]>} */
const PARTS = {
  "line-native": ["The reference line, natively, beside simrs", lineNative],
  "line-wasm": ["The reference line in Chromium, beside simjs", lineWasm],
  canvas: ["Panning and zooming a live flow, beside React Flow", canvas],
  refresh: ["One refresh of one connection's forecasts, in WASM", refresh],
  forecasts: ["FlowBalance beside NiFi's model, on recorded queues", forecasts],
  "first-visit": ["From a first request to a moving canvas", firstVisit],
  sliders: ["From a slider's move to the redrawn curve", sliders],
  figures: ["Six figures in an article", figures],
  idle: ["A paused page, and a hidden one", idle],
  scaling: ["Ten times the components, time and snapshots", scaling],
  seek: ["Seeking in a simulated day", seek],
  week: ["Memory over three simulated weeks", week],
  ...large,
  check: ["Fixes and headroom for a large flow and a busy one", check],
  sweep: ["A sweep on 2,000 processors", sweeps],
  "features-page": ["Each feature in the page", featuresInPage],
  "features-element": ["Each call of the element", featuresInElement],
  "features-cli": ["Each command", featuresInCli],
  class: ["Marking a class of two hundred", marking],
  formats: ["Opening real files of each format", formats],
};

const names = process.argv.slice(2).filter((word) => !["--quick", "--no-build"].includes(word));
const named = (/** @type {string} */ name) =>
  Object.keys(PARTS).filter((it) => it.startsWith(name));
if (names.some((name) => named(name).length === 0)) {
  console.log("cargo xtask bench [PART or its first letters...] [--quick] [--no-build]");
  for (const [name, [about]] of Object.entries(PARTS)) console.log(`  ${name.padEnd(18)}${about}`);
  process.exit(names[0] === "list" ? 0 : 2);
}

console.log(`${os.availableParallelism()} cores of ${os.cpus()[0]?.model}`);
for (const name of names.length ? names.flatMap(named) : Object.keys(PARTS)) {
  const [about, run] = PARTS[name];
  console.log(`\n## ${about}\n`);
  await run().catch((error) => {
    console.error(error);
    process.exitCode = 1;
  });
}

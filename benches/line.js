// The reference line: a source and ten stages, of which the eighth is too slow, for 200 seconds.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { cargo, figure, interleave, median, table, target, withApp, withPeer } from "./harness.js";

/** @typedef {{ hops: number, longestQueue: number, millis: number }} Outcome */

const SECONDS = 200;
/** Six stages pass 200,000 items, the seventh 10,000 more than the eighth, and three 180,000. */
const EXPECTED_HOPS = 1_930_000;

/** @type {(engine: string) => Outcome} */
const natively = (engine) =>
  JSON.parse(execFileSync("target/peers/release/headroom-bench", [engine], { encoding: "utf8" }));

/** The second of two runs, so that the browser has compiled both engines fully. */
const warmed = (/** @type {() => Promise<Outcome>} */ run) => run().then(run);

/** @param {{ line: string, seconds: number }} input */
async function runInPage({ line, seconds }) {
  await headroom.load(line);
  const started = performance.now();
  await headroom.seek(seconds * 1000);
  const millis = performance.now() - started;
  const { aggregateSnapshot } = (await headroom.status()).processGroupStatus;
  const queues = aggregateSnapshot.connectionStatusSnapshots.map(
    (it) => it.connectionStatusSnapshot,
  );
  const hops = queues.reduce((sum, queue) => sum + queue.flowFilesOut, 0);
  return { hops, longestQueue: Math.max(...queues.map((it) => it.flowFilesQueued)), millis };
}

/** Through the shipped page: worker, checkpoints, frames and all. */
function inPage() {
  const input = { line: fs.readFileSync("benches/line.json", "utf8"), seconds: SECONDS };
  return withApp((page) => warmed(() => page.evaluate(runInPage, input)), "panels=none");
}

const inSimjs = () =>
  withPeer("simjs-line", (page) => warmed(() => page.evaluate(`runLine(${SECONDS})`)));

/**
 * @param {Record<string, () => Outcome | Promise<Outcome>>} engines Headroom, then its peer
 * @param {number} factor how many times the peer's speed Headroom should reach
 */
async function compare(engines, factor) {
  const rows = Object.entries(await interleave(engines)).map(([name, runs]) => {
    const { hops, longestQueue } = runs[0];
    if (Math.abs(hops / EXPECTED_HOPS - 1) > 0.01 || longestQueue < 9_900) {
      throw new Error(`${name} ran another line: ${hops} hops, longest queue ${longestQueue}`);
    }
    const millis = median(runs.map((run) => run.millis));
    return { name, hops, millis, speed: (hops / millis) * 1000 };
  });
  table([
    ["Engine", "Hops", "Median ms", "Hops a second"],
    ...rows.map((row) => [row.name, row.hops.toLocaleString("en-US"), row.millis, row.speed]),
  ]);
  const ratio = rows[0].speed / rows[1].speed;
  target(`at least ${factor}x ${rows[1].name}`, `${figure(ratio)}x`, ratio >= factor);
}

export function lineNative() {
  cargo("build --release --manifest-path benches/native/Cargo.toml --target-dir target/peers");
  return compare(
    { "Headroom, native": () => natively("headroom"), simrs: () => natively("simrs") },
    2,
  );
}

export const lineWasm = () => compare({ "Headroom, in the page": inPage, simjs: inSimjs }, 10);

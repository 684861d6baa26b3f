// FlowBalance beside NiFi's own model, on the traces and by the scorer in `HEADROOM_SHARED`.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { cargo, quick, table, target } from "./harness.js";

/** @typedef {Record<"maePct" | "f1" | "availability" | "coverage", number>} Score */
/** @typedef {{ file: string, thresholds: { count: number, bytes: number } }} Trace */
/** @typedef {{ name: string, traffic?: string, dropped: number }} TraceSet */

const WORK = "target/forecasts";
/** No constant was chosen on these. Single seeds differ by up to 0.1 in the share of the error. */
const SEEDS = Array.from({ length: quick ? 1 : 20 }, (_, at) => 101 + at);

/** @type {TraceSet[]} */
const SETS = [
  // Real histories begin mid-run, so the first snapshots are dropped.
  { name: "Unseen traffic, from mid-run", traffic: "traffic-unseen", dropped: 2 },
  { name: "Tuning traffic", traffic: "traffic", dropped: 0 },
  { name: "Synthetic", dropped: 0 },
];

const readJson = (/** @type {string} */ file) => JSON.parse(fs.readFileSync(file, "utf8"));

function python(/** @type {string[]} */ ...args) {
  const env = { ...process.env, PYTHONPATH: `${WORK}/python` };
  return execFileSync("python3", ["-B", ...args], { env, encoding: "utf8" });
}

/** The folder of one seed's traces. They are made once, since that takes longer than the rest. */
function traces(
  /** @type {string} */ source,
  /** @type {TraceSet} */ { traffic },
  /** @type {number} */ seed,
) {
  const folder = `${WORK}/${traffic ?? "synthetic"}-${seed}`;
  const script = traffic
    ? [`${source}/make_real_traces.py`, "--traffic", `${source}/${traffic}`]
    : [`${source}/make_traces.py`];
  if (!fs.existsSync(`${folder}/index.json`)) {
    python(...script, "--seed", `${seed}`, "--out", folder);
  }
  return folder;
}

/** Writes the histories as the models get them, and returns the arguments of each `predict`. */
function questions(/** @type {string} */ folder, /** @type {number} */ dropped) {
  /** @type {Record<string, string[]>} */
  const byThresholds = {};
  fs.mkdirSync(`${folder}/given`, { recursive: true });
  /** @type {Trace[]} */
  const all = readJson(`${folder}/index.json`).traces;
  for (const { file, thresholds } of all) {
    const history = readJson(`${folder}/${file}`);
    history.statusHistory.aggregateSnapshots.splice(0, dropped);
    fs.writeFileSync(`${folder}/given/${file}`, JSON.stringify(history));
    const options = [`--count=${thresholds.count}`, `--size=${thresholds.bytes} B`];
    (byThresholds[options.join()] ??= options).push(`${folder}/given/${file}`);
  }
  return Object.values(byThresholds);
}

/** @type {(source: string, folder: string, calls: string[][]) => Score} */
function score(source, folder, calls) {
  const answers = calls.map((args) =>
    execFileSync("target/release/headroom", ["predict", "--every", "--json", ...args], {
      maxBuffer: 2 ** 30,
    }),
  );
  fs.writeFileSync(`${WORK}/answers.jsonl`, answers.join("\n"));
  const args = [`${folder}/index.json`, `${WORK}/answers.jsonl`, "--json"];
  return JSON.parse(python(`${source}/score.py`, ...args)).overall;
}

const mean = (/** @type {number[]} */ values) => values.reduce((a, b) => a + b) / values.length;

/** The mean, and then the range. */
function summary(/** @type {number[]} */ values) {
  const figures = [mean(values), Math.min(...values), Math.max(...values)];
  const [middle, low, high] = figures.map((it) => it.toFixed(3));
  return low === high ? middle : `${middle} (${low}–${high})`;
}

export async function forecasts() {
  const shared = process.env.HEADROOM_SHARED;
  if (!shared) return console.log("Skipped without HEADROOM_SHARED.");
  const source = path.join(shared, "forecast");
  cargo("build --release -p headroom-cli");
  if (!fs.existsSync(`${WORK}/python/numpy`)) {
    python("-m", "pip", "install", "--quiet", "--target", `${WORK}/python`, "numpy");
  }

  const results = SETS.map((set) =>
    SEEDS.map((seed) => {
      const folder = traces(source, set, seed);
      const calls = questions(folder, set.dropped);
      const [ours, nifi] = ["--model=FlowBalance", "--exact-nifi"].map((model) =>
        score(
          source,
          folder,
          calls.map((args) => [model, ...args]),
        ),
      );
      return { ...ours, share: ours.maePct / nifi.maePct, nifiF1: nifi.f1 };
    }),
  );
  /** @type {[string, keyof (typeof results)[0][0]][]} */
  const rows = [
    ["Mean error, as a share of NiFi's", "share"],
    ["F1 of the ten-minute warning", "f1"],
    ["NiFi's F1", "nifiF1"],
    ["Availability", "availability"],
    ["Coverage of the 80% interval", "coverage"],
  ];
  table([
    ["FlowBalance", ...SETS.map((set) => set.name)],
    ...rows.map(([name, key]) => [
      name,
      ...results.map((seeds) => summary(seeds.map((it) => it[key]))),
    ]),
  ]);
  const share = mean(results[0].map((it) => it.share));
  target("0.60 of NiFi's error on unseen traffic", share.toFixed(3), share <= 0.6);
}

// How long each feature takes for a user of the page, of the element and of the command.

import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { zipSync } from "fflate";
import { enter } from "../tests/support/app.js";
import { fragment } from "../tests/support/link.js";
import { grid, queueHistory } from "./flows.js";
import { cargo, interleave, median, quick, table, withApp, withHost } from "./harness.js";

/** @typedef {import("./harness.js").Page} Page */
/** @typedef {Page | import("@playwright/test").FrameLocator} Place where the app is */
/** @typedef {Record<string, () => unknown>} Steps in the order in which they are taken */

const SIZES = quick ? [20] : [20, 2000];
export const SCRATCH = "target/bench";
/** The queue before the first line's slow step. */
const JAMMED = "c7";
/** The sizes whose capture has been made. */
const captured = new Set();

/** @param {Steps} steps */
export async function time(steps) {
  /** @type {Record<string, number>} */
  const millis = {};
  for (const [name, step] of Object.entries(steps)) {
    const started = performance.now();
    await step();
    millis[name] = performance.now() - started;
  }
  return millis;
}

/** @param {(processors: number) => Promise<Record<string, number>>} measure */
async function bySize(measure) {
  const cases = SIZES.map((size) => [`${size} processors, ms`, () => measure(size)]);
  /** @type {Record<string, Record<string, number>[]>} */
  const results = await interleave(Object.fromEntries(cases), quick ? 1 : 3);
  const columns = Object.values(results);
  const row = (/** @type {string} */ name) =>
    columns.map((runs) => median(runs.map((it) => it[name])));
  table([
    ["Step", ...Object.keys(results)],
    ...Object.keys(columns[0][0]).map((name) => [name, ...row(name)]),
  ]);
}

/**
 * What the page and the element both offer.
 * @param {Page} page
 * @param {Place} place
 * @param {string} target code for `window.headroom` or the element
 * @param {number} processors
 * @returns {Steps}
 */
function calls(page, place, target, processors) {
  const call = (/** @type {string} */ code) => () =>
    page.evaluate(`${target}.${code}.then(() => {})`);
  return {
    "Open a scenario": call(`load(${JSON.stringify(JSON.stringify(grid(processors)))})`),
    // The diagnosis begins when a flow opens, so any step before it would hide its time.
    "Diagnosis, with its first fix tried": async () => {
      await presser(place)("Diagnosis", "tab");
      await place.locator(".diagnosis .fixes button:enabled").first().waitFor();
    },
    "The other fixes, and the headroom": () =>
      place.locator(".diagnosis:not([aria-busy=true])").getByText("of its load").waitFor(),
    "Run 20 minutes": call("seek(20 * 60_000)"),
    "Seek back 7 minutes": call("seek(13 * 60_000)"),
    "Status reply": call("status()"),
    "A connection's forecast": call(`statistics("${JAMMED}")`),
    "A connection's history": call(`history("${JAMMED}")`),
    "Apply a fix": () => place.locator(".fixes button").first().click().then(call("pause()")),
  };
}

/** @type {(place: Place) => (name: string, role?: "button" | "tab" | "menuitem") => Promise<void>} */
const presser =
  (place) =>
  (name, role = "button") =>
    place.getByRole(role, { name, exact: true }).first().click();

/** Runs the sweep that the dialog proposes. */
export async function sweep(/** @type {Page} */ page) {
  const press = presser(page);
  await press("What if", "tab");
  await press("Sweep a setting");
  await press("Run the sweep");
  await page.getByText("Runs done:").waitFor({ timeout: 600_000 });
}

/** The grid as a definition of NiFi's, zipped with its status after six minutes. Returns the path. */
function capture(/** @type {number} */ processors) {
  const file = (/** @type {string} */ name) => `${SCRATCH}/capture-${processors}${name}`;
  if (!captured.has(processors)) {
    cargo("build --release -p headroom-cli");
    fs.mkdirSync(SCRATCH, { recursive: true });
    fs.writeFileSync(file(".scenario.json"), JSON.stringify(grid(processors)));
    const definition = cli("export", file(".scenario.json"), "--to", "nifi");
    fs.writeFileSync(file(".json"), definition);
    const machine = ["--threads", `${processors}`, "--cores", `${processors}`];
    const status = cli("run", file(".json"), "--for", "6 mins", "--json", ...machine);
    fs.writeFileSync(file(".zip"), zipSync({ "flow.json": definition, "status.json": status }));
    captured.add(processors);
  }
  return file(".zip");
}

/**
 * Hands a file to the page, and returns the step that opens it.
 * @type {(page: Page, target: string, file: string) => Promise<() => unknown>}
 */
async function loader(page, target, file) {
  const base64 = fs.readFileSync(file, "base64");
  await page.evaluate(
    `void (self.flow = Uint8Array.from(atob("${base64}"), (it) => it.charCodeAt(0)))`,
  );
  return () => page.evaluate(`${target}.load(flow)`);
}

/** @type {(page: Page, place: Place, target: string, processors: number) => Promise<Steps>} */
async function calibration(page, place, target, processors) {
  return {
    "Open a capture, and fit to it": await loader(page, target, capture(processors)),
    "Its diagnosis, to the end": () =>
      place.locator(".diagnosis:not([aria-busy=true]) .seen").first().waitFor(),
  };
}

/** @type {(page: Page, processors: number) => Steps} */
function gestures(page, processors) {
  const press = presser(page);
  const settled = () => page.evaluate("headroom.pause()");
  const download = (/** @type {() => Promise<unknown>} */ start) =>
    Promise.all([page.waitForEvent("download").then((it) => it.path()), start()]);
  const exported = (/** @type {string} */ item) =>
    press("Export").then(() => press(item, "menuitem"));
  const close = () => page.keyboard.press("Escape");
  return {
    Undo: () => page.keyboard.press("Control+z").then(settled),
    "Sweep a setting": () => sweep(page).then(close),
    "Find a queue and change its threshold": async () => {
      // On a large flow, only a search reaches a queue that is not near the selection.
      await page.locator(".canvas-surface").press("Control+f");
      await page.getByRole("dialog").getByRole("combobox").fill(JAMMED);
      await page.keyboard.press("Enter");
      await press("Settings", "tab");
      await enter(page, /Object Threshold/, "500");
      await settled();
    },
    "Make a link": () => press("Share").then(() => page.getByRole("dialog").waitFor()),
    "Preview an embed": () => press("Embed", "tab"),
    "Export one HTML file": () => download(() => press("One HTML file")),
    "Export SCORM": () => download(() => press("SCORM 1.2 package")).then(close),
    "Export the scenario": () => download(() => exported("Headroom scenario")),
    "Export SVG": () => download(() => exported("Canvas as SVG")),
    "Export PNG": () => download(() => exported("Canvas as PNG")),
    "Export for NiFi": () =>
      download(() => exported("For NiFi…").then(() => press("Download the definition"))),
    "Open a link at 13 minutes": async () => {
      const link = page.url().split("?")[0] + fragment(grid(processors), { seconds: 13 * 60 });
      await page.goto("about:blank");
      await page.goto(link);
      await settled();
    },
  };
}

export const featuresInPage = () =>
  bySize((processors) =>
    withApp(async (page) => {
      await page.evaluate("headroom.status().then(() => {})");
      return {
        ...(await time({
          ...calls(page, page, "headroom", processors),
          ...gestures(page, processors),
        })),
        ...(await time(await calibration(page, page, "headroom", processors))),
      };
    }),
  );

export const featuresInElement = () =>
  bySize((processors) =>
    withHost(async (page, url) => {
      const [frame, settled] = [page.frameLocator("iframe"), () => page.evaluate("sim.pause()")];
      return {
        ...(await time({
          Start: () => page.goto(url).then(settled),
          ...calls(page, frame, "sim", processors),
        })),
        ...(await time(await calibration(page, frame, "sim", processors))),
      };
    }),
  );

/** Runs the command, and returns what it printed. A finding is no failure. */
export function cli(/** @type {string[]} */ ...args) {
  const { status, stdout, stderr } = spawnSync("target/release/headroom", args, {
    maxBuffer: 2 ** 30,
  });
  if (status !== 0 && status !== 1) throw new Error(`headroom ${args.join(" ")}: ${stderr}`);
  return stdout;
}

export function featuresInCli() {
  cargo("build --release -p headroom-cli");
  fs.mkdirSync(SCRATCH, { recursive: true });
  const [scenario, definition] = [`${SCRATCH}/scenario.json`, `${SCRATCH}/definition.json`];
  const [history, lesson] = [`${SCRATCH}/history.csv`, `${SCRATCH}/lesson.json`];
  const { lesson: steps, ...start } = JSON.parse(
    fs.readFileSync("public/lessons/on-call.json", "utf8"),
  );
  fs.writeFileSync(lesson, JSON.stringify({ ...start, lesson: { ...steps, attempt: { start } } }));
  return bySize((processors) => {
    fs.writeFileSync(scenario, JSON.stringify(grid(processors)));
    fs.writeFileSync(history, queueHistory(10 * processors));
    const predict = ["predict", history, "--count", "10000", "--size", "1 GB", "--every", "--json"];
    const zip = capture(processors);
    return time({
      "run, 20 minutes": () => cli("run", scenario, "--for", "20 mins", "--json"),
      "check, with fixes and headroom": () => cli("check", scenario, "--json"),
      "export a capture --to scenario": () => cli("export", zip, "--to", "scenario"),
      "check a capture": () => cli("check", zip, "--json"),
      "fix a capture": () => cli("fix", zip),
      "export --to svg": () => cli("export", scenario, "--to", "svg"),
      "export --to nifi": () =>
        fs.writeFileSync(definition, cli("export", scenario, "--to", "nifi")),
      "export that --to scenario": () => cli("export", definition, "--to", "scenario"),
      "predict --every, ten snapshots a processor": () => cli(...predict),
      "The same with FlowBalance": () => cli(...predict, "--model", "FlowBalance"),
      "grade, the last lesson": () => cli("grade", lesson, "--json"),
    });
  });
}

/** The smallest and the largest real file of each of NiFi's flow formats. */
export async function formats() {
  const shared = process.env.HEADROOM_SHARED;
  if (!shared) return console.log("Skipped without HEADROOM_SHARED.");
  cargo("build --release -p headroom-cli");
  /** @type {{ file: string, format: string, expected?: { processors?: number } }[]} */
  const index = JSON.parse(fs.readFileSync(path.join(shared, "corpus/index.json"), "utf8"));
  const flows = index
    .filter((it) => it.file.startsWith("flows/") && it.expected?.processors)
    .map((it) => ({ ...it, processors: it.expected?.processors ?? 0 }))
    .sort((a, b) => a.processors - b.processors);
  const chosen = [...new Set(flows.map((it) => it.format))].flatMap((format) => {
    const all = flows.filter((it) => it.format === format);
    return all.filter((_, at) => at === 0 || at === all.length - 1);
  });

  /** @type {(page: Page, host: Page) => Promise<(string | number)[][]>} */
  const measure = async (page, host) => {
    const rows = [];
    for (const { file, format, processors } of chosen) {
      const place = path.join(shared, "corpus", file);
      const steps = {
        page: await loader(page, "headroom", place),
        element: await loader(host, "sim", place),
        command: () => cli("run", place, "--for", "1 sec", "--json"),
      };
      const { runs } = await interleave({ runs: () => time(steps) });
      const millis = Object.keys(steps).map((name) => median(runs.map((it) => it[name])));
      rows.push([format, processors, ...millis]);
    }
    return rows;
  };
  const rows = await withApp((page) =>
    withHost((host, url) => host.goto(url).then(() => measure(page, host))),
  );
  table([["Format", "Processors", "Page, ms", "Element, ms", "Command, ms"], ...rows]);
}

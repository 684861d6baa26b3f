// Marking a class of two hundred, in which no two learners have handed in the same run.

import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { cargo, figure, median, quick, table, target, withApp } from "./harness.js";

const LEARNERS = quick ? 10 : 200;
const FOLDER = "target/bench/class";
const LESSON = "target/bench/class-lesson.json";

/**
 * Writes a lesson of the course with one more control, and hand-ins that each set it otherwise.
 * @param {string} name
 */
function handIn(name) {
  const { lesson, ...start } = JSON.parse(fs.readFileSync(`public/lessons/${name}.json`, "utf8"));
  const [queue, field] = [start.connections[0].id, "sizeThreshold"];
  (lesson.steps.at(-1).controls ??= []).push({ target: queue, field });
  fs.rmSync(FOLDER, { recursive: true, force: true });
  fs.mkdirSync(FOLDER, { recursive: true });
  fs.writeFileSync(LESSON, JSON.stringify({ ...start, lesson }));
  return Array.from({ length: LEARNERS }, (_, at) => {
    const [flow, value, last] = [structuredClone(start), `${800 + at} MB`, lesson.steps.length];
    const change = {
      at: lesson.handover ?? "0 sec",
      target: queue,
      action: { set: { field, value } },
    };
    if (lesson.handover) {
      const script = (flow.script ??= []);
      const later = script.findIndex(
        (/** @type {any} */ it) => seconds(it.at) > seconds(change.at),
      );
      script.splice(later < 0 ? script.length : later, 0, change);
    } else flow.connections[0][field] = value;
    const progress = { step: last, reached: last };
    const attempt = { start, learner: `Learner ${at}`, changes: [change], progress };
    const path = `${FOLDER}/${at}.json`;
    fs.writeFileSync(path, JSON.stringify({ ...flow, lesson: { ...lesson, attempt } }));
    return path;
  });
}

/** Of a period as the lessons write it. */
const seconds = (/** @type {string} */ period) =>
  parseFloat(period) * (/min/.test(period) ? 60 : /h/.test(period) ? 3600 : 1);

function inCommand() {
  const started = performance.now();
  const args = ["grade", FOLDER, "--lesson", LESSON, "--json"];
  const { stdout, stderr } = spawnSync("target/release/headroom", args, { maxBuffer: 2 ** 30 });
  const taken = (performance.now() - started) / 1000;
  const marked = JSON.parse(`${stdout}`).handIns.filter((/** @type {any} */ it) => !it.refused);
  if (marked.length !== LEARNERS) throw new Error(`${marked.length} were replayed. ${stderr}`);
  return taken;
}

/** @param {string[]} files */
const inPage = (files) =>
  withApp(async (page) => {
    await page.getByRole("button", { name: "Lessons", exact: true }).click();
    await page.getByRole("button", { name: "Class results" }).click();
    await page.locator("#class-lesson-picker").setInputFiles(LESSON);
    const started = performance.now();
    await page.locator("#file-picker").setInputFiles(files);
    await page
      .locator(".class-values")
      .nth(LEARNERS - 1)
      .waitFor({ state: "attached" });
    return (performance.now() - started) / 1000;
  });

export async function marking() {
  cargo("build --release -p headroom-cli");
  const files = fs.readdirSync("public/lessons").filter((it) => it.endsWith(".json"));
  /** @type {[string, number][]} */
  const times = files.map((file) => {
    const name = file.replace(".json", "");
    handIn(name);
    return [name, median(Array.from({ length: quick ? 1 : 3 }, inCommand))];
  });
  table([["Lesson", "headroom grade, s"], ...times]);
  const [name, slowest] = times.reduce((a, b) => (b[1] > a[1] ? b : a));
  const page = await inPage(handIn(name));
  const claim = `${LEARNERS} hand-ins of the slowest lesson are marked within 10 s`;
  target(`${claim} by the command`, `${figure(slowest)} s for ${name}`, slowest <= 10);
  target(`${claim} in the page`, `${figure(page)} s`, page <= 10);
}

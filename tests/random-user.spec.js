// A user who presses, types, drags and opens files at random. The long run:
//   HEADROOM_ACTIONS=10000 HEADROOM_SEED=2 cargo xtask e2e random-user --release

import fs from "node:fs";
import { strToU8, zipSync } from "fflate";
import { fixture } from "./support/files.js";
import { expect, started, test } from "./support/index.js";
import { shortAttempt, shortLesson } from "./support/lesson.js";
import { fragment } from "./support/link.js";
import { generator } from "./support/random.js";

const ACTIONS = Number(process.env.HEADROOM_ACTIONS ?? 200);
const SEED = Number(process.env.HEADROOM_SEED ?? 1);
const ACTIONS_BETWEEN_CHECKS = 100;

const TEXTS = [
  ...["", "0", "1", "2", "7", "32", "0.5", "1000", "-1", "1,5", "1e308", "99999999999999999999"],
  ...[
    "0 sec",
    "1 ns",
    "5 ms",
    "30 sec",
    "5 mins",
    "365000 days",
    "0 B",
    "1 KB",
    "2.5 GB",
    "900 TB",
  ],
  ...["00:03:00", "0 0/5 * * * ?", "0,5\n60,50", "Merge", "<b>\"=A1'</b> {$x}", "Очередь 🚰"],
];
const KEYS = [
  ...["Tab", "Enter", "Escape", "Space", "Delete", "Home", "End", "Shift+F10"],
  ...["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Shift+ArrowDown"],
  ...["z", "z", "y", "a", "c", "x", "v", "d", "g", "f"].map((letter) => `Control+${letter}`),
];

const bytesOf = (name) => fs.readFileSync(fixture(name));
const json = (value) => strToU8(JSON.stringify(value));
const CAPTURE = { "flow.json": bytesOf("orders.json"), "s.json": bytesOf("orders.status.json") };
const HAND_INS = {
  "anna.json": json(shortAttempt("Anna", 1, ["500"])),
  "ben.txt": strToU8(fragment(shortAttempt("Ben", 0, ["900"]))),
};
const ASSIGNMENT = shortLesson("set");
ASSIGNMENT.lesson.handout = "assignment";
delete ASSIGNMENT.lesson.steps[0].question.answer;
/** What may be picked together, by name. */
const PICKS = [
  CAPTURE,
  { "capture.zip": zipSync(CAPTURE) },
  { "status.json": CAPTURE["s.json"] },
  HAND_INS,
  { "class.zip": zipSync(HAND_INS) },
  { "anna.json": HAND_INS["anna.json"] },
  { "assignment.txt": strToU8(fragment(ASSIGNMENT)) },
  { "history.csv": bytesOf("percent.csv") },
];

/** Hands files to the picker, one time in five cut short, and waits until the page has read them. */
async function openFiles(page, files, random) {
  const share = random() < 0.2 ? random() : 1;
  const given = Object.entries(files).map(([name, bytes]) => ({
    name,
    mimeType: "application/octet-stream",
    buffer: Buffer.from(bytes.subarray(0, bytes.length * share)),
  }));
  await page.locator("#file-picker").setInputFiles(given);
  const progress = page.locator(".file-progress");
  // A small file may be read before its progress is seen.
  await progress.waitFor({ timeout: 500 }).catch(() => {});
  await expect(progress).toBeHidden();
  return `open ${share} of ${Object.keys(files)}`;
}

/** Runs in the page. Brings one of the controls that can be used now into view, and says where it is. */
function chooseControl([area, draw]) {
  const regions = [".header", ".transport", ".stage", ".inspector", ".inspector", ".lesson"];
  const within =
    document.querySelector(".menu, dialog[open]") ??
    document.querySelector(regions[Math.floor(area * regions.length)]) ??
    document.querySelector(".app");
  const controls = [...within.querySelectorAll("button, input, select, textarea, [role=slider]")];
  const usable = controls.filter((it) => !it.disabled && it.checkVisibility());
  const control = usable[Math.floor(draw * usable.length)];
  if (!control) return null;
  control.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = control.getBoundingClientRect();
  const typed = control.matches("textarea, [type=text], [type=search]") && !control.readOnly;
  if (control.matches("select")) {
    control.selectedIndex = Math.floor((draw * 1000) % control.length);
    control.dispatchEvent(new Event("change", { bubbles: true }));
    return null;
  }
  const name = control.labels?.[0]?.innerText || control.title || control.innerText;
  return { x: x + width * (0.1 + ((draw * 1000) % 0.8)), y: y + height / 2, typed, name };
}

/** Runs in the page. A place on the canvas, more often on something than not. */
function choosePlace([draw, across, down]) {
  const things = document.querySelectorAll(".stage [data-id]");
  const thing = things[Math.floor(draw * things.length * 1.4)] ?? document.querySelector(".stage");
  const { x, y, width, height } = thing.getBoundingClientRect();
  const clamp = (value, most) => Math.min(Math.max(value, 1), most - 1);
  return [clamp(x + width * across, innerWidth), clamp(y + height * down, innerHeight)];
}

async function act(page, random) {
  const pick = (list) => list[Math.floor(random() * list.length)];
  const place = (centre) =>
    page.evaluate(choosePlace, [random(), centre ? 0.5 : random(), centre ? 0.5 : random()]);
  const kind = random();

  if (kind < 0.05) return openFiles(page, pick(PICKS), random);
  if (kind < 0.57) {
    const control = await page.evaluate(chooseControl, [random(), random()]);
    if (!control) return "choose";
    await page.mouse.click(control.x, control.y);
    if (!control.typed) return `press ${control.name}`;
    const text = pick(TEXTS);
    await page.keyboard.press("Control+a");
    await page.keyboard.insertText(text);
    await page.keyboard.press(pick(["Enter", "Enter", "Tab"]));
    return `type ${text} into ${control.name}`;
  }
  if (kind < 0.72) {
    const key = pick(KEYS);
    await page.keyboard.press(key);
    return key;
  }
  if (kind < 0.89) {
    const how = pick([{}, {}, {}, { clickCount: 2 }, { button: "right" }]);
    await page.mouse.click(...(await place()), how);
    return `click the canvas ${JSON.stringify(how)}`;
  }
  await page.mouse.move(...(await place(random() < 0.5)));
  if (kind < 0.98) {
    await page.mouse.down();
    await page.mouse.move(...(await place()), { steps: 2 });
    await page.mouse.up();
    return "drag";
  }
  await page.mouse.wheel(0, pick([-300, 300]));
  return "wheel";
}

/** The ids and names of all that the engine runs. */
async function contents(page) {
  await page.evaluate(() => headroom.pause());
  const status = JSON.stringify(await page.evaluate(() => headroom.status()));
  return status.match(/"(id|name)":"(\\.|[^"\\])*"/g);
}

test(`a random user breaks nothing in ${ACTIONS} actions`, async ({ page, open }) => {
  test.setTimeout(60_000 + ACTIONS * 500);
  const [random, log] = [generator(SEED), []];
  page.on("filechooser", () => {});
  page.on("popup", (popup) => popup.close());
  page.on("dialog", (dialog) => dialog.accept());
  page.on("console", (line) => {
    if (line.type() === "error") console.log(line.text(), "\nafter", log.slice(-12));
  });
  await open();
  let reloads = 0;

  for (let done = 1; done <= ACTIONS; done++) {
    log.push(await act(page, random));
    if (done % ACTIONS_BETWEEN_CHECKS > 0) continue;

    // Work that the page has saved under this tab must come back whole after a reload.
    for (const key of ["Escape", "Escape", "Escape"]) await page.keyboard.press(key);
    const before = await contents(page);
    expect(before.length).toBeGreaterThan(0);
    // The replay of a learner's hand-in is never stored.
    const isReplay = await page.getByText(/^(Replay, read-only|Повтор, только просмотр)/).count();
    if (!isReplay && (await page.evaluate(() => history.state))) {
      reloads += 1;
      await page.reload();
      await started(page);
      expect(await contents(page), `after ${done}: ${log.slice(-12)}`).toEqual(before);
    }
  }
  const controls = new Set(log.filter((it) => /^(press|type)/.test(it))).size;
  console.log(`Seed ${SEED}: ${controls} different presses and entries, ${reloads} reloads`);
  expect(controls).toBeGreaterThan(20);
});

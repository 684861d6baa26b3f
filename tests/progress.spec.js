// A learner's progress and verdicts stay right, whatever else they open or type.

import fs from "node:fs";
import { download, openEmbedTab, test } from "./support/hosts.js";
import { expect, expectAccessible, started } from "./support/index.js";
import {
  enter,
  finishShort,
  load,
  panel,
  press,
  run,
  shortAttempt,
  shortLesson,
} from "./support/lesson.js";
import { fragment } from "./support/link.js";

const kept = (page) => page.evaluate(() => localStorage["headroom-lesson-short"]);
const banner = (page) => page.locator(".lesson-banner");
const heading = (page) => panel(page).getByRole("heading", { level: 3 });

test("neither someone's link nor an older tab replaces my progress", async ({
  page,
  open,
  context,
}) => {
  await open(fragment(shortLesson()));
  await expect(heading(page)).toHaveText("Guess");
  const older = await context.newPage();
  await older.goto(page.url());
  await expect(heading(older)).toHaveText("Guess");
  await panel(page).locator(".choice", { hasText: "It stays" }).click();
  await press(page, "Next");
  await expect.poll(() => kept(page)).toContain('"step":1');
  const mine = await kept(page);

  await panel(older).locator(".choice", { hasText: "It grows" }).click();
  await press(older, "Next");
  await expect(banner(older)).toContainText("gone on in another tab");
  expect(await kept(older)).toBe(mine);

  await open(fragment(shortAttempt("Ben", 1, ["500"])));
  await expect(banner(page)).toContainText("kept apart");
  await press(page, "Back");
  await press(page, "Finish");
  await expect(panel(page)).toContainText("100%");
  await expectAccessible(page);
  await press(page, "Start over");
  await press(page, "Skip");
  expect(await kept(page)).toBe(mine);
  expect(await page.evaluate(() => localStorage["headroom-score-short"])).toBeUndefined();

  await banner(page).getByRole("button", { name: "Go to my progress" }).click();
  await expect(banner(page)).toHaveCount(0);
  await enter(panel(page), /Object Threshold/, "700");
  await expect.poll(() => kept(page)).toContain('"700"');
  await page.reload();
  await expect(panel(page).getByRole("textbox")).toHaveValue("700");
  await expect(banner(page)).toHaveCount(0);
});

test("a reload comes back to what was opened and not yet touched", async ({ page, open }) => {
  const survives = async (name) => {
    await expect(page.locator(".header")).toContainText(name);
    await page.reload();
    await started(page);
    await expect(page.locator(".header")).toContainText(name);
  };
  await open("?autoplay=0");
  await page.getByRole("button", { name: "Lessons", exact: true }).click();
  await page.getByRole("button", { name: /^3\. Pressure/ }).click();
  await survives("Pressure travels upstream");
  await page.getByRole("button", { name: "Open", exact: true }).click();
  const example = page.getByRole("menuitem").last();
  const name = await example.innerText();
  await example.click();
  await survives(name);
  await load(page, shortLesson());
  await survives("A short lesson");
});

test("a refused value is not checked, and ends the last verdict", async ({ page, open }) => {
  await open(fragment(shortLesson()));
  await press(page, "Skip");
  await enter(panel(page), /Object Threshold/, "500");
  await run(page, "Run and check");
  await expect(panel(page)).toContainText("Goal met");
  await enter(panel(page), /Object Threshold/, "5");
  await expect(panel(page)).not.toContainText("Goal met");
  await press(page, "Run and check");
  await expect(panel(page).getByRole("textbox")).toBeFocused();
  await expect(page.getByRole("timer")).toHaveText("00:02:00");
  await expect(panel(page)).not.toContainText("Goal met");
});

test("a start after a check counts at the next", async ({ page, open }) => {
  const flow = shortLesson();
  flow.components.find((it) => it.id === "upload").state = "stopped";
  const step = (until) => ({
    controls: [{ target: "upload", touch: "state", live: true }],
    goal: { until, checks: [{ gauge: "delivered", min: "100" }] },
  });
  flow.lesson.steps = [step("1 min"), step("5 mins")];
  await open(fragment(flow));
  await run(page, "Run and check");
  await expect(panel(page)).toContainText("Not yet");
  await press(page, "Start");
  await run(page, "Run and check");
  await expect(panel(page)).toContainText("Goal met");
});

test("a quiz that is answered all wrong is failed", async ({ page, open }) => {
  const flow = shortLesson();
  flow.lesson.steps.pop();
  await open(fragment(flow));
  await panel(page).locator(".choice", { hasText: "It stays" }).click();
  const finished = page.evaluateHandle(() => {
    const all = [];
    addEventListener("headroom:finished", ({ detail }) => all.push([detail.score, detail.passed]));
    return all;
  });
  await press(page, "Finish");
  await expect(panel(page)).toContainText("Fewer than half");
  expect(await (await finished).jsonValue()).toEqual([[0, false]]);
});

test("an exported file has a way back from exploring, and a way to hand in", async ({
  page,
  open,
}, info) => {
  await open(fragment(shortLesson()));
  await openEmbedTab(page);
  await download(page, "One HTML file", info.outputPath("lesson.html"));
  await page.goto(`file://${info.outputPath("lesson.html")}`);
  await finishShort(page, "500");
  await press(page, "Lesson menu");
  await page.getByRole("menuitem", { name: "Explore this flow freely" }).click();
  await expect(panel(page)).toHaveCount(0);
  await page.reload();
  await banner(page).getByRole("button", { name: "Back to the lesson" }).click();
  await expect(panel(page)).toContainText("100%");

  await press(page, "Hand in");
  await expect(panel(page).getByRole("textbox", { name: "Your name" })).toBeFocused();
  await panel(page).getByRole("textbox", { name: "Your name" }).fill("Anna Lee");
  await press(page, "Hand in");
  // It does not tell the trainer where the learner keeps their files.
  await expect(page.getByRole("textbox", { name: "Link" })).toHaveValue(/^#run\//);
  await expectAccessible(page);
  const file = await download(page, "Download the file", info.outputPath("work.json"));
  expect(JSON.parse(file).lesson.attempt.learner).toBe("Anna Lee");
});

test("progress on an earlier edition opens that one, until the learner starts over", async ({
  page,
  open,
}) => {
  const title = (file, step) =>
    JSON.parse(fs.readFileSync(`public/lessons/${file}.json`, "utf8")).lesson.steps[step].title.en;
  // As format version 1 kept it.
  const bookmark = JSON.stringify([{ step: 2, reached: 2, answers: [null, 1] }, []]);
  await open("?autoplay=0");
  await page.evaluate((it) => localStorage.setItem("headroom-lesson-fast-and-slow", it), bookmark);
  await open("?lesson=fast-and-slow");
  await expect(heading(page)).toHaveText(title("earlier/fast-and-slow.0", 2));
  await page.reload();
  await expect(heading(page)).toHaveText(title("earlier/fast-and-slow.0", 2));

  await panel(page).locator("[aria-haspopup]").first().click();
  await page.getByRole("menuitem", { name: "Start over" }).click();
  await expect(heading(page)).toHaveText(title("fast-and-slow", 0));
  const stored = await page.evaluate(() => localStorage["headroom-lesson-fast-and-slow"]);
  expect(JSON.parse(stored)[2].edition).toBe(1);
});

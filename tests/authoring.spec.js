import fs from "node:fs";
import { expect, expectAccessible, started, test } from "./support/index.js";
import { enter, load, panel, press, read, run } from "./support/lesson.js";
import { shareLink } from "./time-helpers.js";

test("a lesson is written without code, previewed and shared", async ({ page, open, browser }) => {
  await open("?autoplay=0");
  await load(page, { ...read("fast-and-slow"), lesson: undefined });
  await page.getByRole("button", { name: "Lessons" }).click();
  await page.getByRole("button", { name: "Write a lesson" }).click();
  const form = panel(page);
  await enter(form, "Lesson title", "Short queues");
  await enter(form, "Text", "Photos arrive **twice as fast** as they leave.");
  await page.locator('.canvas-twin [data-id="queue"]').click();
  await press(page, "Highlight the selection");

  await press(page, "Add a question");
  await expect(form).toContainText("Step 1: the question needs");
  await enter(form, "Question", "Does the queue grow?");
  const choices = form.getByRole("textbox", { name: "Choice" });
  await choices.nth(0).fill("No");
  await choices.nth(1).fill("Yes");
  await form.getByRole("checkbox", { name: "This is the right answer" }).nth(1).check();

  await press(page, "Add a step");
  await expect(form.getByRole("textbox", { name: "Step title" })).toBeInViewport();
  await form.getByLabel("Allow").selectOption({ label: "Back Pressure Object Threshold" });
  await expect(form.getByLabel("Allow").locator("option:checked")).toHaveText(/^Choose for/);
  await enter(form, "At most", "5000");
  await press(page, "Add a goal");
  await expect(form.getByRole("textbox", { name: "What to achieve" })).toBeInViewport();
  await enter(form, "What to achieve", "At most 500 queued.");
  await enter(form, "Length of the run", "2 mins");
  await form.getByRole("combobox", { name: "Of" }).selectOption("queue");
  await enter(form, "At most", "500");
  // Ten more a second for two minutes.
  await expect(form.locator(".lesson-check")).toContainText(/1,(19\d|20\d) \(needed: at most 500/);
  await expect(form.locator(".lesson-flaw .note")).toHaveCount(0);
  await expectAccessible(page);

  await press(page, "Preview");
  await enter(form, /Object Threshold/, "400");
  await run(page, "Run and check");
  await expect(form).toContainText("Goal met");
  // What is shared from a preview is the lesson, without the solution that was just tried.
  const link = await shareLink(page);
  await press(page, "Back to editing");
  await expect(form.locator(".lesson-check.failed")).toBeVisible();

  const learner = await browser.newPage();
  await learner.goto(link);
  await started(learner);
  await expect(panel(learner).getByRole("heading", { name: "Short queues" })).toBeVisible();
  await expect(panel(learner).locator("strong")).toHaveText("twice as fast");
  await press(learner, "Yes");
  await expect(panel(learner)).toContainText("Right.");
  await learner.close();

  const saved = page.waitForEvent("download");
  await page.getByRole("button", { name: "Save" }).click();
  expect((await saved).suggestedFilename()).toBe("Short-queues.headroom.json");

  await page.reload();
  await expect(form.getByRole("textbox", { name: "Lesson title" })).toHaveValue("Short queues");
});

test("the guide's lesson can be solved in a locked embed", async ({ page, open }) => {
  const [, snippet] = fs.readFileSync("docs/authoring.md", "utf8").match(/```json\n([^`]+)```/);
  await open("?embed&locked&autoplay=0");
  await load(page, { ...read("fast-and-slow"), lesson: JSON.parse(snippet) });
  await enter(panel(page), /Object Threshold/, "400");
  await run(page, "Run and check");
  await expect(panel(page)).toContainText("Goal met");
  await press(page, "Finish");
  await expect(panel(page).locator(".lesson-score")).toHaveText("100%");
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
});

test("controls that are left to the inspector are listed where there is none", async ({
  page,
  open,
}) => {
  await open("?embed&lesson=on-call&panels=controls");
  await press(page, "Skip");
  await expect(panel(page).getByRole("textbox", { name: "Concurrent Tasks" })).toHaveCount(4);
});

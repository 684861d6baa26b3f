// What a first visit shows. The last queue gains 1,000 FlowFiles a minute and is full at 10,000.

import { queues, seek } from "./support/app.js";
import { expect, expectAccessible, test } from "./support/index.js";

const BAR = '[data-id="to-write"] [data-bar="count"]';

test("with no click, a queue fills within 20 seconds and the story leads to the course", async ({
  page,
  open,
}) => {
  await page.addInitScript((bar) => {
    window.seen = [];
    const note = (what) => {
      if (!window.seen.some((it) => it.what === what)) {
        window.seen.push({ what, at: performance.now() });
      }
    };
    new MutationObserver(() => {
      const percent = document.querySelector(bar)?.dataset.percent;
      if (percent) note(percent <= 60 ? "green" : percent <= 85 ? "yellow" : "red");
      for (const id of ["convert", "read"]) {
        if (document.querySelector(`[data-id="${id}"][data-state="held"]`)) note(`${id} held`);
      }
    }).observe(document, { subtree: true, attributeFilter: ["data-percent", "data-state"] });
  }, BAR);
  await open("");

  const caption = page.locator(".story [data-line=now]");
  const course = page.getByRole("button", { name: "Start the course" });
  await expect(caption).toContainText("Watch it fill");
  await expect(page.getByRole("button", { name: "Pipes" })).toHaveAttribute("aria-pressed", "true");
  await expect(page.locator(".inspector")).toHaveCount(0);
  await expect(caption).toContainText("This is back pressure", { timeout: 30_000 });
  await expect(course).toBeHidden();
  await expect(caption).toContainText("reached the source", { timeout: 30_000 });
  await page.waitForFunction(() => window.seen.length === 5);
  const seen = await page.evaluate(() => window.seen);
  expect(seen.map((it) => it.what)).toEqual([
    "green",
    "yellow",
    "red",
    "convert held",
    "read held",
  ]);
  // Playback keeps to the wall clock, so this is a check of the scenario and its speed.
  expect(seen[3].at).toBeLessThan(20_000);
  expect(seen[4].at - seen[3].at, "time to read").toBeGreaterThan(8_000);
  // A line that is still fading in has less contrast.
  await page.emulateMedia({ reducedMotion: "reduce" });
  await expectAccessible(page);
  await course.click();
  await expect(page.locator(".lesson")).toContainText("Fast producer, slow consumer");
});

test("on a phone there are a few controls, and the editor is behind Edit", async ({
  page,
  open,
}) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await open("");
  await page.getByRole("button", { name: "Pause" }).click();
  expect(await page.getByRole("button").count()).toBeLessThanOrEqual(8);
  await expect(page.getByText("Lessons", { exact: true })).toBeInViewport({ ratio: 0.9 });

  // 40 arrive and 30 are written, so 600 a minute stay.
  await page.getByRole("textbox", { name: "Database writes" }).fill("30");
  await page.keyboard.press("Enter");
  await page.getByRole("slider", { name: "Orders arrive" }).fill("35");
  await expect(page.getByRole("textbox", { name: "Orders arrive" })).toHaveValue("40");
  await seek(page, 5);
  expect((await queues(page))["to-write"].flowFilesQueued / 3_000).toBeCloseTo(1, 1);

  await page.getByRole("button", { name: "Edit" }).click();
  await expect(page.getByRole("button", { name: "Undo" })).toBeEnabled();
  await expect(page.locator(".story")).toHaveCount(0);
});

test("a low phone shows the whole flow, from the source to the database", async ({
  page,
  open,
}) => {
  await page.setViewportSize({ width: 390, height: 664 });
  await open("?lang=ru");
  for (const id of ["read", "to-convert", "convert", "to-write", "write"]) {
    await expect(page.locator(`.canvas-twin [data-id="${id}"]`)).toBeInViewport({ ratio: 0.99 });
  }
});

test("the tooltip's time to back pressure turns out right", async ({ page, open }) => {
  await open("?autoplay=0");
  await page.locator(BAR).hover();
  for (const minute of [3, 5, 7, 9]) {
    await seek(page, minute);
    const tooltip = page.getByRole("tooltip");
    await expect(tooltip).toContainText(`${minute * 10}% full`);
    const [, minutes = 0, seconds = 0] = (await tooltip.innerText()).match(
      /time to back pressure: (?:(\d+) min)? ?(?:(\d+) s)?/i,
    );
    expect(minute + Number(minutes) + seconds / 60).toBeCloseTo(10, 1);
  }
  await seek(page, 9.9);
  expect((await queues(page))["to-write"].flowFilesQueued).toBeLessThan(10_000);
  await seek(page, 10.1);
  await expect(page.locator('[data-id="to-write"]')).toHaveAttribute("data-state", "full");
});

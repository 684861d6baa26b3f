// Sliders, the curve that they redraw, the central chart, and a lesson's way to ask for them.

import { queues, seek, select } from "./support/app.js";
import { expect, expectAccessible, test } from "./support/index.js";
import { load, panel, press, read } from "./support/lesson.js";

/** @typedef {import("@playwright/test").Page} Page */

/**
 * What the curve says at the end of its run.
 * @type {(page: Page, series: string) => Promise<number>}
 */
async function atEnd(page, series) {
  const plot = page.locator(".curve .chart-plot");
  // By event, since the mouse may be holding a slider.
  const { x = 0, width = 0 } = (await plot.boundingBox()) ?? {};
  await plot.dispatchEvent("pointermove", { clientX: x + width - 6 });
  const row = plot.locator(".facts > div").filter({ hasText: series }).locator("dd");
  return Number((await row.allInnerTexts())[0]?.replaceAll(",", ""));
}

test("a drag redraws the future over the curve from before, as one change", async ({
  page,
  open,
}) => {
  await open("?autoplay=0");
  await seek(page, 1);
  await select(page, "to-write");
  await expect(page.locator(".inspector .chart")).toContainText("Threshold");
  const typed = page.getByRole("textbox", { name: /Object Threshold/ });
  const slider = page.getByRole("slider", { name: /Object Threshold/ });
  await page.evaluate("headroom.setSpeed(1)");
  await page.evaluate("headroom.play()");
  await slider.hover();
  const { x = 0, y = 0, width = 0 } = (await slider.boundingBox()) ?? {};
  await page.mouse.down();
  for (const share of [0.45, 0.4, 0.33]) {
    const before = await typed.inputValue();
    await page.mouse.move(x + share * width, y + 16);
    await expect(typed).not.toHaveValue(before);
  }
  // The queue ends full, at whatever its threshold is.
  const threshold = Number(await typed.inputValue());
  expect(threshold).toBeLessThan(5_000);
  await expect.poll(async () => (await atEnd(page, "To come")) / threshold).toBeCloseTo(1, 1);
  expect((await atEnd(page, "Before the change")) / 10_000).toBeCloseTo(1, 1);
  await page.mouse.up();
  await expect(page.locator(".timeline-mark")).toHaveText("");
  await expectAccessible(page);

  const undo = page.getByRole("button", { name: "Undo" });
  await undo.click();
  await expect(typed).toHaveValue("10000");
  await expect(undo).toBeDisabled();
});

test("the chart takes the centre, with the score against its threshold", async ({ page, open }) => {
  await open("?autoplay=0");
  await seek(page, 6);
  await select(page, "to-write");
  await page.getByRole("button", { name: "Chart", exact: true }).click();
  const centre = page.getByRole("region", { name: "Forecast chart" });
  // Steady growth lies on a line.
  await expect(centre.locator(".score")).toHaveText(/rSquared (1|0\.99\d*) passes ≥ 0\.9/);
  await expect(page.getByRole("listbox")).toBeHidden();
  await expectAccessible(page);
  await page.getByRole("button", { name: "NiFi", exact: true }).click();
  await expect(centre).toHaveCount(0);
});

test("a step chooses its view, and on a phone shows its slider with the curve", async ({
  page,
  open,
}) => {
  const flow = read("fast-and-slow");
  const text = { en: "A long story. ".repeat(100) };
  const control = { target: "queue", field: "objectThreshold", slider: "100..1000" };
  flow.lesson.steps = [
    { view: "chart", queue: "queue", text },
    { view: "nifi", select: "upload", text },
    { view: "pipes", queue: "queue", controls: [control], runTo: "5 mins", text },
  ];
  await open("?autoplay=0");
  await load(page, flow);
  await expect(page.locator(".centre")).toBeVisible();
  await expect(page.locator(".inspector")).toBeHidden();
  await press(page, "Next");
  await expect(page.locator(".inspector")).toContainText("PutS3Object");
  await expect(page.locator(".centre")).toHaveCount(0);
  await press(page, "Next");

  await page.setViewportSize({ width: 390, height: 844 });
  const slider = panel(page).getByRole("slider");
  for (const part of [slider, page.locator(".curve"), page.locator('[data-id="queue"]')]) {
    await expect(part).toBeInViewport({ ratio: 0.95 });
  }
  await slider.press("Home");
  await expect.poll(async () => Math.abs((await atEnd(page, "To come")) - 100)).toBeLessThan(6);
  await seek(page, 5);
  expect((await queues(page)).queue.flowFilesQueued).toBeLessThan(106);
});

test("processors are named in the reader's language", async ({ page, open }) => {
  await open("?scenario=slow-database&lang=ru&autoplay=0");
  await select(page, "write");
  await expect(page.locator(".inspector h2")).toHaveText("Запись в базу");
  await expect(page.getByRole("option", { name: /^Запись в базу/ })).toHaveCount(1);
});

test("an open inspector leaves a small screen its timeline", async ({ page, open }) => {
  await page.setViewportSize({ width: 358, height: 480 });
  await open("?autoplay=0&embed=1");
  await page.locator(".sheet-toggle button").click();
  await expect(page.getByRole("slider", { name: "Timeline" })).toBeInViewport({ ratio: 1 });
  expect((await page.locator(".tab-body").boundingBox())?.height).toBeGreaterThan(240);
});

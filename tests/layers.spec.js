// What NiFi has, what was measured and what the user changed, as the page keeps them apart.

import fs from "node:fs";
import path from "node:path";
import { clock, enter, seek, select } from "./support/app.js";
import { item } from "./support/canvas.js";
import { choose, fixture, pick } from "./support/files.js";
import { expect, shared, started, test } from "./support/index.js";

/** @typedef {import("@playwright/test").Page} Page */

const SLOW = { timeout: 30_000 };

/**
 * What Export › For NiFi says.
 * @param {Page} page
 */
async function exported(page) {
  await choose(page, "Export", "For NiFi");
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText("cannot replace it");
  const lists = await dialog.getByRole("textbox").all();
  const said = lists.length ? await lists[0].inputValue() : "";
  await page.keyboard.press("Escape");
  return said;
}

/** @param {Page} page */
const undo = (page) => page.getByRole("button", { name: /^Undo/ });

/** @param {Page} page */
const marks = (page) => page.locator(".timeline-marks button");

test("a tried fix outlives a reload, and a newer reply shows the fault", async ({ page, open }) => {
  const file = (name) => path.join(shared("nifi/observed/plants/filling"), name);
  await open("?autoplay=0");
  await pick(page, file("flow.json"), file("status-06min.json"));
  const finding = page.locator(".finding.error[data-code=slow-step]");
  await expect(page.locator(".diagnosis")).toHaveAttribute("aria-busy", "false", SLOW);
  await finding.getByRole("button", { name: "Try it" }).first().dblclick();
  await expect(finding).toBeHidden(SLOW);
  await undo(page).click();
  await expect(finding).toBeVisible(SLOW);
  await page.getByRole("button", { name: /^Redo/ }).click();

  await page.reload();
  await started(page);
  expect(await exported(page)).toMatch(/^[^\n]*enrich: Concurrent Tasks from 1 to 2$/);

  await pick(page, file("status-21min.json"));
  await expect(page.getByRole("dialog")).toContainText("One change that you tried here was set");
  await expect(finding).toBeVisible(SLOW);
  await page.getByRole("dialog").getByRole("button", { name: "Apply again" }).click();
  expect(await exported(page)).toContain("Concurrent Tasks from 1 to 2");
});

test("a reply and settings that are undone leave nothing behind", async ({ page, open }, info) => {
  const properties = info.outputPath("nifi.properties");
  fs.writeFileSync(properties, "nifi.queue.swap.threshold=5000\n");
  await open("?autoplay=0");
  await pick(page, fixture("orders.json"));
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Orders");
  await pick(page, properties);
  await expect(undo(page)).toBeEnabled();
  await pick(page, fixture("orders.status.json"));
  await expect(page.getByRole("dialog")).toContainText("Found 6 of 7");
  await page.keyboard.press("Escape");
  expect(await exported(page)).toBe("");

  await undo(page).click();
  await undo(page).click();
  expect(await exported(page)).toBe("");
  await choose(page, "Open", "Real rates");
  await expect(page.getByRole("dialog").getByRole("textbox").first()).toBeVisible();
  await expect(page.getByRole("dialog")).not.toContainText("Found 6 of 7");
});

test("a corrected figure stays under Assumptions, as entered", async ({ page, open }) => {
  await open("?autoplay=0");
  await pick(page, fixture("orders.json"));
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Orders");
  const time = page.getByRole("dialog").getByRole("textbox", { name: "Time for a FlowFile" });
  await choose(page, "Open", "Assumptions");
  await time.fill("2 sec");
  await time.press("Enter");
  await page.keyboard.press("Escape");
  await choose(page, "Open", "Assumptions");
  await expect(time).toHaveValue("2 sec");
  await expect(page.getByRole("dialog").getByRole("table")).toContainText("entered");
});

test("a new flow waits at the start", async ({ page, open }) => {
  await open();
  await expect.poll(() => clock(page)).toBeGreaterThan(0);
  await choose(page, "Open", "New flow");
  await expect(page.getByRole("button", { name: /^Play/ })).toBeVisible();
  expect(await clock(page)).toBe(0);
});

test("values typed at one paused moment leave one entry or none", async ({ page, open }) => {
  await open("?autoplay=0");
  await seek(page, 2);
  await select(page, "write");
  await page.getByRole("tab", { name: "Settings" }).click();
  for (const [tasks, entries] of [
    ["2", 1],
    ["3", 1],
    ["1", 0],
  ]) {
    await enter(page, /^Concurrent Tasks/, tasks);
    await expect(marks(page)).toHaveCount(entries);
  }
});

test("a held key is one step of undo", async ({ page, open }) => {
  await open("?autoplay=0");
  await select(page, "write");
  const place = () => item(page, "write").boundingBox();
  const before = await place();
  await page.keyboard.down("Control");
  for (let repeat = 0; repeat < 6; repeat++) await page.keyboard.down("ArrowRight");
  await page.keyboard.up("ArrowRight");
  await page.keyboard.up("Control");
  await expect.poll(place).not.toEqual(before);
  await undo(page).click();
  await expect(undo(page)).toBeDisabled();
});

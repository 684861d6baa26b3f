// The diagnosis tab, its marks on the canvas, and trying a fix.

import fs from "node:fs";
import { queues, seek, select } from "./support/app.js";
import { expectApart, item, pointOf } from "./support/canvas.js";
import { expect, test } from "./support/index.js";

const SLOW = { timeout: 60_000 };

test("names the slow step, and one click tries the fix", async ({ page, open }) => {
  await open("?scenario=slow-database&autoplay=0");
  const finding = page.locator(".finding[data-code=slow-step]");
  await expect(finding.getByRole("heading").first()).toContainText(
    "“Write to database” is too slow",
    SLOW,
  );
  // 50 a second arrive, and one task takes 30 ms over each.
  await expect(finding).toContainText("It passes 33.3/s and would need 50/s.");
  await expect(page.locator(".diagnosis")).toHaveAttribute("aria-busy", "false", SLOW);
  await expect(finding).toContainText("It only buys time: the queue fills 1 h 30 min later.");
  await expect(page.getByRole("row", { name: /→ Write to database/ })).toContainText("10 min");

  await seek(page, 12);
  expect((await queues(page))["to-write"].percentUseCount).toBe(100);
  await finding.getByRole("button", { name: "Try it" }).first().click();
  await expect(page.getByText("No faults found")).toBeVisible(SLOW);
  await page.evaluate("headroom.pause()");
  await seek(page, 40);
  expect((await queues(page))["to-write"].flowFilesQueued).toBeLessThan(100);
  await page.getByRole("tab", { name: "What if" }).click();
  await expect(page.locator(".inspector")).toContainText("Before");
});

test("neither the notice of a fix nor the rail's tip covers what it is about", async ({
  page,
  open,
}) => {
  await page.setViewportSize({ width: 1024, height: 700 });
  await open("?autoplay=0&start=720");
  await expect(page.locator(".diagnosis")).toHaveAttribute("aria-busy", "false", SLOW);
  await page.getByRole("button", { name: "Try it" }).first().click();
  await expectApart(page.locator(".notices .note"), item(page, "write"));

  await page.evaluate("headroom.pause()");
  const mark = page.locator(".timeline-mark");
  const { x, y } = await pointOf(mark, 0.5, 1.4);
  await page.mouse.move(x, y);
  await expectApart(page.locator(".timeline-rail .timeline-tip"), mark);
});

test("a fix goes after the timed change that would undo it", async ({ page, open }) => {
  const flow = JSON.parse(fs.readFileSync("public/scenarios/slow-database.json", "utf8"));
  flow.script = [{ at: "2 mins", target: "convert", action: { state: "STOPPED" } }];
  await open("?autoplay=0");
  await page.evaluate((text) => headroom.load(text), JSON.stringify(flow));
  await page.evaluate("headroom.pause().then(() => headroom.seek(0))");
  await select(page, "convert");
  await page.getByRole("button", { name: "See the diagnosis" }).click(SLOW);
  const finding = page.locator(".finding[data-code=stopped-step]");
  await finding.getByRole("button", { name: "Try it" }).first().click(SLOW);
  await expect(page.getByText("Applied at 00:02:00")).toBeVisible();
  await expect(page.locator(".finding[data-code=slow-step]")).toBeVisible(SLOW);
  await expect(finding).toBeHidden();
});

test("a new merge is added by one click, and undone by one", async ({ page, open }) => {
  await open("?scenario=slow-database&autoplay=0");
  const flow = JSON.parse(fs.readFileSync("public/scenarios/slow-database.json", "utf8"));
  const write = flow.components.find((/** @type {{ id: string }} */ it) => it.id === "write");
  write.processor.workload.recordTime = "0.1 ms";
  await page.evaluate((text) => headroom.load(text), JSON.stringify(flow));
  const fix = page.locator(".fixes li", { hasText: "Add a MergeRecord" });
  await fix.getByRole("button", { name: "Try it" }).click(SLOW);
  await expect(page.getByText("No faults found")).toBeVisible(SLOW);
  expect(Object.keys(await queues(page))).toHaveLength(flow.connections.length + 1);
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(fix).toBeVisible(SLOW);
});

test("loss before a listener has a fix that ends it", async ({ page, open }) => {
  await open("?scenario=lag-and-loss&autoplay=0");
  const finding = page.locator(".finding[data-code=data-lost]");
  await expect(page.locator(".diagnosis")).toHaveAttribute("aria-busy", "false", SLOW);
  // The outage of 8 minutes brings 9,600 messages, and the buffer holds 1,000.
  const fix = finding.getByRole("listitem").first();
  await expect(fix).toContainText("Threshold to 10,000 (now 2,000).It works: no messages are lost");
  await fix.getByRole("button", { name: "Try it" }).click();
  await expect(page.getByText("No faults found")).toBeVisible(SLOW);
});

test("namesakes are told apart, and a queue leads on to its ends", async ({ page, open }) => {
  const flow = JSON.parse(fs.readFileSync("public/scenarios/slow-database.json", "utf8"));
  for (const part of flow.components) part.name = "Step";
  await open("?autoplay=0");
  await page.evaluate((text) => headroom.load(text), JSON.stringify(flow));
  await page.evaluate("headroom.pause()");
  const links = page.getByRole("group", { name: "When queues fill" }).getByRole("button");
  await expect(links).toHaveText(["Step #2 → Step #3", "Step #1 → Step #2"], SLOW);

  await links.first().click();
  await seek(page, 9);
  await expect(page.locator(".doing")).toContainText("Close to back pressure");
  await page.locator(".ends").getByRole("button", { name: "Step #3" }).click();
  await expect(page.locator(".inspector h2")).toHaveText("Step #3");
});

test("a finding shows on the group around it, and its link leads inside", async ({
  page,
  open,
}) => {
  const flow = JSON.parse(fs.readFileSync("public/scenarios/slow-database.json", "utf8"));
  flow.groups.push({ id: "inner", name: "Loading", parent: flow.groups[0].id });
  for (const part of [...flow.components, ...flow.connections]) part.group = "inner";
  flow.components.at(-1).state = "STOPPED";
  await open("?autoplay=0&lang=ru");
  await page.evaluate((text) => headroom.load(text), JSON.stringify(flow));

  const finding = page.locator(".finding[data-code=stopped-step]");
  await expect(finding).toContainText("Шаг «Запись в базу» остановлен", SLOW);
  await expect(page.getByRole("option", { name: /^Loading;.*нашла здесь ошибку/ })).toBeAttached();
  await finding.getByRole("button", { name: "Запись в базу", exact: true }).click();
  await expect(page.locator(".inspector h2")).toHaveText("Запись в базу");
  await expect(page.locator(".canvas-twin > [data-kind=PROCESSOR]")).toHaveCount(3);
});

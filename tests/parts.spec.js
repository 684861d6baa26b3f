// The parts of the module that are fetched on demand: when they come, and when they do not.

import { expectPlaying, holdBack, test } from "./support/hosts.js";
import { expect } from "./support/index.js";

const partsOf = (site) => site.served.flatMap((it) => it.match(/split_(\w+)\.wasm/)?.[1] ?? []);

test("a first visit fetches no part, and Russian only when it is chosen", async ({
  page,
  open,
  site,
}) => {
  site.served.length = 0;
  await open("");
  await expectPlaying(page);
  expect(partsOf(site)).toEqual([]);

  await open("?lang=ru");
  await expect(page.locator("html")).toHaveAttribute("lang", "ru");
  await expectPlaying(page);
  expect(partsOf(site)).toEqual(["russian"]);
});

test("the flow runs while a part is slow to come", async ({ page, open }) => {
  const release = await holdBack(page, "**/split_inspector.wasm");
  await open();
  await expectPlaying(page);
  await expect(page.locator(".inspector").getByRole("progressbar")).toBeVisible();
  release();
  await expect(page.getByRole("tab", { name: "Diagnosis" })).toBeVisible();
});

test("Escape gives up a dialog that is still on its way", async ({ page, open }) => {
  const release = await holdBack(page, "**/split_tools.wasm");
  await open("?autoplay=0");
  await page.getByRole("button", { name: "Share" }).click();
  await expect(page.locator("body")).toHaveAttribute("data-awaiting");
  await page.locator(".canvas-surface").press("Escape");
  release();
  await expect(page.locator("body")).not.toHaveAttribute("data-awaiting");
  await page.getByRole("button", { name: "Lessons" }).click();
  await expect(page.getByRole("dialog", { name: "Lessons" })).toBeVisible();
});

test("a panel or a dialog whose part did not come can be tried again", async ({
  page,
  open,
  allowError,
}) => {
  allowError(/Failed to (load|fetch)/);
  await page.route(/split_(lesson|tools)\.wasm/, (route) => route.abort());
  await open("?lesson=soft-limit");
  const pane = page.locator(".lesson-pane");
  await expect(pane).toContainText("Check the connection");
  await page.getByRole("button", { name: "Share" }).click();
  await expect(page.locator(".notices")).toContainText("Check the connection");

  await page.unrouteAll();
  await pane.getByRole("button", { name: "Try again" }).click();
  await expect(pane.getByRole("button", { name: "Lesson menu" })).toBeVisible();
  await page.getByRole("button", { name: "Share" }).click();
  await expect(page.getByRole("dialog")).toBeVisible();
});

test("without its Russian the page runs in English, and says why", async ({
  page,
  open,
  allowError,
}) => {
  allowError(/Failed to (load|fetch)/);
  await page.route("**/split_russian.wasm", (route) => route.abort());
  await open("?lang=ru");
  await expectPlaying(page);
  await expect(page.locator("html")).toHaveAttribute("lang", "en");
  await expect(page.locator(".notices")).toContainText("Check the connection");
});

test("a worker whose part did not come gets it at the next call", async ({
  page,
  open,
  allowError,
}) => {
  allowError(/Failed to (load|fetch)/);
  await open("?autoplay=0");
  await page.route("**/split_files.wasm", (route) => route.abort(), { times: 1 });
  const flow = JSON.stringify({ flowContents: { identifier: "root", name: "Bare" } });
  const load = () => page.evaluate((it) => headroom.load(it), flow);
  await expect(load()).rejects.toThrow("Check the connection");
  await load();
  await expect(page.locator(".flow-name")).toHaveText("Bare");
});

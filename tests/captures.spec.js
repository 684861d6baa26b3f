import fs from "node:fs";
import path from "node:path";
import { enter, queues, select } from "./support/app.js";
import { drop, fixture } from "./support/files.js";
import { expect, expectAccessible, shared, test } from "./support/index.js";

/** @typedef {import("@playwright/test").Page} Page */

/** A folder with a definition, a status and a bulletin that quotes data. */
function capture() {
  const folder = test.info().outputPath("today");
  fs.mkdirSync(path.join(folder, "more"), { recursive: true });
  fs.copyFileSync(fixture("orders.json"), path.join(folder, "flow.json"));
  fs.copyFileSync(fixture("orders.status.json"), path.join(folder, "more/status.json"));
  const bulletin = { sourceName: "Store", level: "ERROR", message: "Bad row <b>SECRET</b>" };
  const board = { bulletinBoard: { bulletins: [{ id: 1, bulletin }] } };
  fs.writeFileSync(path.join(folder, "bulletins.json"), JSON.stringify(board));
  fs.writeFileSync(path.join(folder, ".DS_Store"), "\0");
  return folder;
}

/** @param {Page} page */
async function openExport(page) {
  await page.locator(".header").getByRole("button", { name: "Export", exact: true }).click();
  await page.getByRole("menuitem", { name: "For NiFi" }).click();
  return page.getByRole("dialog");
}

test("the diagnosis sets apart what NiFi shows from what a fix assumes", async ({ page, open }) => {
  await open("?autoplay=0");
  await drop(page, fixture("list-fetch.json"), fixture("list-fetch.status.json"));
  const finding = page.locator(".finding[data-code=slow-step]");
  await expect(finding.locator(".seen")).toContainText("holds 7,000", { timeout: 60_000 });
  await expect(page.locator(".diagnosis")).toHaveAttribute("aria-busy", "false", {
    timeout: 60_000,
  });
  await expect(finding.locator(".assumes").first()).toContainText("calls at once");
  await expect(finding).not.toContainText("It works:");
  await expectAccessible(page);
});

test("a dropped folder opens as a capture, whose bulletins are shown and not kept", async ({
  page,
  open,
}) => {
  await open("?autoplay=0");
  await drop(page, capture());
  await page.getByRole("button", { name: "Bulletins" }).click();
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText("Bad row <b>SECRET</b>");
  expect((await queues(page))["from-group"].flowFilesQueued).toBe(2400);
  expect(await page.evaluate("JSON.stringify([localStorage, sessionStorage])")).not.toContain(
    "SECRET",
  );

  const address = dialog.getByRole("textbox", { name: "NiFi's address" });
  await address.fill("https://nifi.example.org/nifi/#/process-groups/ab-12");
  await address.press("Enter");
  await dialog.getByRole("button", { name: "Without the command" }).click();
  await expect(dialog.getByRole("link").first()).toHaveAttribute(
    "href",
    "https://nifi.example.org/nifi-api/process-groups/ab-12/download?includeReferencedServices=true",
  );
  await expectAccessible(page);
});

test("a second capture shows a ceiling that the first could not", async ({ page, open }) => {
  const folder = shared("nifi/observed/works/server-bound");
  const dialog = page.getByRole("dialog");
  await open("?autoplay=0");
  await page.locator("#folder-picker").setInputFiles(path.join(folder, "06min"));
  await page.locator(".notices").getByRole("button", { name: "Real rates" }).click();
  await expect(dialog).toContainText("2 calls at once were seen, and no sign of a ceiling");
  await page.keyboard.press("Escape");
  await page.locator("#folder-picker").setInputFiles(path.join(folder, "12min"));
  await expect(dialog).toContainText("The other system serves 3 calls at once");
  await expect(dialog.getByRole("row", { name: /15:27:30/ })).toContainText(
    "Concurrent Tasks 2 → 4",
  );
  await expectAccessible(page);
});

test("the export changes one value of the original, and asks for it after a reload", async ({
  page,
  open,
}) => {
  const original = fs.readFileSync(fixture("orders.json"), "utf8");
  const expectOneChange = async () => {
    const download = page.waitForEvent("download");
    await page.getByRole("button", { name: "Download with the changes" }).click();
    const lines = fs.readFileSync(await (await download).path(), "utf8").split("\n");
    const changed = lines.filter((line, at) => line !== original.split("\n")[at]);
    expect(changed).toEqual([expect.stringContaining('"backPressureObjectThreshold": 777')]);
  };
  await open("?autoplay=0");
  await page.locator("#folder-picker").setInputFiles(capture());
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Orders");
  await select(page, "from-group");
  await enter(page, /^Back Pressure Object Threshold/, "777");
  await openExport(page);
  await expectOneChange();
  await expectAccessible(page);

  await page.reload();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Orders");
  const dialog = await openExport(page);
  await expect(dialog).toContainText("never stores the original file");
  await dialog.locator("input[type=file]").setInputFiles(fixture("orders.status.json"));
  await expect(dialog).toContainText("not a flow");
  await dialog.locator("input[type=file]").setInputFiles(fixture("orders.json"));
  await expectOneChange();
});

test("a table of several queues opens at the one that grows", async ({ page, open }) => {
  await open("?autoplay=0");
  await page.locator("#file-picker").setInputFiles(fixture("several-series.csv"));
  const queue = page.getByRole("dialog").getByRole("combobox", { name: "Queue" });
  await expect(queue.locator("option")).toHaveText(["raw", "good", "enriched"]);
  await expect(queue.locator("option:checked")).toHaveText("good");
});

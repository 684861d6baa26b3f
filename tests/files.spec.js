import fs from "node:fs";
import path from "node:path";
import { enter, queues, seek, select } from "./support/app.js";
import { choose, fixture, pick } from "./support/files.js";
import { expect, expectAccessible, shared, test } from "./support/index.js";

/** @typedef {import("@playwright/test").Page} Page */

/**
 * @param {Page} page
 * @param {"drop" | "paste"} gesture
 * @param {string} text
 */
function hand(page, gesture, text) {
  return page.evaluate(
    ([gesture, text]) => {
      const data = new DataTransfer();
      const init = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
      if (gesture === "drop") data.items.add(new File([text], "dropped.txt"));
      else data.setData("text/plain", text);
      const Kind = gesture === "drop" ? DragEvent : ClipboardEvent;
      document.body.dispatchEvent(new Kind(gesture, init));
    },
    [gesture, text],
  );
}

/** @param {Page} page */
const title = (page) => page.getByRole("heading", { level: 1 });

test("a drop or a paste opens a flow, and a broken one leaves it open", async ({ page, open }) => {
  await open("?autoplay=0");
  const template = fs.readFileSync(fixture("orders.template.xml"), "utf8");
  await hand(page, "drop", template);
  await expect(title(page)).toHaveText("Orders");
  await expect(page.locator('.stage [data-id="gen"]')).toHaveAttribute(
    "data-name",
    "Заказы <new> & old",
  );

  await hand(page, "paste", template.replace("<name>Orders", "<name>Pasted"));
  await expect(title(page)).toHaveText("Pasted");

  await hand(page, "drop", template.slice(0, 900));
  await expect(page.getByText(/dropped.txt was not opened. The file ends too early/)).toBeVisible();
  await expect(title(page)).toHaveText("Pasted");
});

test("a corrected assumption holds from the start, and reaches the export", async ({
  page,
  open,
}) => {
  await open("?autoplay=0");
  await pick(page, fixture("orders.json"));
  await page.getByRole("button", { name: "Import report" }).click();
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText("1.28.1");
  await expectAccessible(page);

  await dialog.getByRole("tab", { name: "Assumptions" }).click();
  const time = dialog.getByRole("textbox", { name: "Time for a FlowFile" });
  await time.fill("1 sec");
  await time.press("Enter");
  await expect(dialog.getByRole("table")).toContainText("entered");
  await expectAccessible(page);
  await page.keyboard.press("Escape");

  // Ten a second come in, and three tasks take three.
  await page.evaluate("headroom.pause()");
  await seek(page, 5);
  expect(Math.abs((await queues(page))["from-group"].flowFilesQueued - 2100)).toBeLessThan(30);

  await choose(page, "Export", "For NiFi");
  await expect(dialog).toContainText("No setting has been changed");
  const download = page.waitForEvent("download");
  await dialog.getByRole("button", { name: "Download" }).click();
  const definition = fs.readFileSync(await (await download).path(), "utf8");
  expect(definition).toContain('"OnTrigger Pause Time": "1 sec"');
  expect(definition).not.toContain("SECRET");
  expect(await page.evaluate("JSON.stringify([localStorage, sessionStorage])")).not.toContain(
    "SECRET",
  );
});

test("the export says when a change lies beyond the playhead", async ({ page, open }) => {
  await open("?autoplay=0");
  await pick(page, fixture("orders.json"));
  await expect(title(page)).toHaveText("Orders");
  await page.evaluate("headroom.pause()");
  await seek(page, 2);
  await select(page, "from-group");
  await enter(page, /^Back Pressure Object Threshold/, "777");
  await seek(page, 1);
  await choose(page, "Export", "For NiFi");
  await expect(page.getByRole("dialog")).toContainText(
    "Changes later on the timeline are left out",
  );
});

test("a status reply given with its flow opens on the diagnosis, and starts from now", async ({
  page,
  open,
}) => {
  await open("?autoplay=0");
  await pick(page, fixture("orders.status.json"), fixture("orders.json"));
  await expect(page.locator(".finding[data-code=slow-step]")).toBeVisible({ timeout: 30_000 });
  await page.locator(".notices").getByRole("button", { name: "Real rates" }).click();
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText("Found 6 of 7");
  await expect(dialog.getByRole("row", { name: /out → Store/ })).toContainText("2,400");
  await expect(dialog.getByRole("textbox").last()).toHaveValue(/^headroom capture /);
  await expectAccessible(page);
  expect((await queues(page))["from-group"].flowFilesQueued).toBe(2400);
});

test("a flow younger than five minutes is pointed out", async ({ page, open }) => {
  const folder = shared("nifi/observed");
  const add = async (...names) => {
    await pick(page, ...names.map((name) => path.join(folder, name)));
    await page.locator(".notices").getByRole("button", { name: "Real rates" }).click();
  };
  const warning = page.getByText("The flow had run for only about");
  await open("?autoplay=0");
  // This one had run for a minute and a half.
  await add("cases/healthy/flow.json", "cases/healthy/status.json");
  await expect(warning).toBeVisible();
  await page.keyboard.press("Escape");
  await add("plants/filling/flow.json", "plants/filling/status-06min.json");
  await expect(page.getByRole("dialog")).toContainText("Found 12 of 12");
  await expect(warning).toBeHidden();
});

test("on a phone the real rates fit in Russian, and each tab opens at its top", async ({
  page,
  open,
}) => {
  await page.setViewportSize({ width: 390, height: 600 });
  await open("?autoplay=0&lang=ru");
  await page
    .locator("#file-picker")
    .setInputFiles(["orders.json", "orders.status.json"].map(fixture));
  await page.locator(".notices").getByRole("button", { name: "Замеры" }).click();
  const dialog = page.getByRole("dialog");
  const table = dialog.locator(".table").last();
  await expect(table).toContainText(/2\s400/);
  expect(await table.evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
  const command = dialog.getByRole("textbox").last();
  expect(await command.evaluate((it) => it.scrollHeight - it.clientHeight)).toBeLessThan(2);

  await command.scrollIntoViewIfNeeded();
  await dialog.getByRole("tab").first().click();
  await expect(dialog.getByRole("heading", { name: "Прочитано" })).toBeInViewport();
});

test("a flow in which nothing runs offers to start it all", async ({ page, open }) => {
  await open("?autoplay=0");
  await hand(
    page,
    "drop",
    fs.readFileSync(fixture("orders.flow.xml"), "utf8").replaceAll("RUNNING", "STOPPED"),
  );
  await page.getByRole("button", { name: "Start all" }).click();
  await expect.poll(async () => (await queues(page))["from-group"].flowFilesOut).toBeGreaterThan(0);
});

test("a reply in which every source is stopped says so", async ({ page, open }, info) => {
  const reply = JSON.parse(fs.readFileSync(fixture("orders.status.json"), "utf8"), (_, it) =>
    it?.type === "GenerateFlowFile" ? { ...it, runStatus: "Stopped" } : it,
  );
  fs.writeFileSync(info.outputPath("status.json"), JSON.stringify(reply));
  await open("?autoplay=0");
  await pick(page, fixture("orders.json"), info.outputPath("status.json"));
  await expect(page.locator(".notices")).toContainText("Every source is stopped");
  await expect(page.locator(".finding[data-code=nothing-runs]")).toBeVisible({ timeout: 30_000 });
});

test("every flow of the corpus opens and runs", async ({ page, open }) => {
  const folder = shared("corpus/flows");
  test.slow();
  await open("?autoplay=0");
  for (const name of fs.readdirSync(folder)) {
    const bytes = fs.readFileSync(path.join(folder, name)).toString("base64");
    await page.evaluate(`headroom.load(Uint8Array.fromBase64("${bytes}"))`);
    await seek(page, 1);
    await expect(page.getByRole("timer"), name).toContainText("00:01:00");
  }
});

test("the offer of an import's report goes by itself", async ({ page, open }) => {
  await page.clock.install();
  await open("?autoplay=0");
  await pick(page, fixture("orders.template.xml"));
  const offer = page.locator(".notices").getByRole("button", { name: /report/i });
  await expect(offer).toBeVisible();
  await page.clock.fastForward(21_000);
  await expect(offer).toBeHidden({ timeout: 1_000 });
});

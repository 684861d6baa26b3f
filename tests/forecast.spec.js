import fs from "node:fs";
import { enter, fact, seek, select } from "./support/app.js";
import { expect, expectAccessible, test } from "./support/index.js";

// In the first scenario, the queue `to-write` gains 1,000 FlowFiles a minute and fills at 10:00.

async function inspect(page, id = "to-write") {
  await select(page, id);
  await page.getByRole("tab", { name: "Forecast", exact: true }).click();
}

const verdict = (page) => page.locator(".forecast-verdict");
const dialog = (page) => page.getByRole("dialog");

async function setProperties(page, lines) {
  await page.getByRole("button", { name: "Analytics settings" }).click();
  await dialog(page).getByRole("textbox", { name: "nifi.properties" }).fill(lines);
  await dialog(page).getByRole("button", { name: "Apply" }).click();
  await expect(dialog(page)).toContainText("Settings changed");
  await page.keyboard.press("Escape");
}

/** The inspector and the bar's tooltip both give the reason. */
async function expectReason(page, minutes, title, detail) {
  await seek(page, minutes);
  await expect(verdict(page)).toContainText(title);
  await expect(verdict(page)).toContainText(detail);
  await page.mouse.move(0, 0);
  await page.locator('.stage [data-id="to-write"] [data-bar="count"]').hover();
  await expect(page.getByRole("tooltip")).toContainText(detail);
}

test("FlowBalance says that the next queue will hold the upper one back", async ({
  page,
  open,
}) => {
  await open("?autoplay=0");
  await inspect(page, "to-convert");
  await setProperties(page, "nifi.analytics.connection.model.implementation=FlowBalance");
  await seek(page, 6);
  await expect(verdict(page)).toContainText(/Back pressure expected in (9 min|8 min 5)/);
  await expect(verdict(page)).toContainText(
    /The next queue, .*Write to database.*, is expected to be full in (4 min|3 min 5).*held to (2,00|1,99)\d/,
  );
  await seek(page, 13);
  await expect(verdict(page)).toContainText(/The next queue, .*, is full\./);
});

test("a queue's life goes through warming up, emptied, draining, no input and full", async ({
  page,
  open,
}) => {
  await open("?autoplay=0");
  await inspect(page);
  await expectReason(page, 1.5, "Warming up", /1 of the 3 snapshots.*1 min 30 s to go/);

  await seek(page, 6.5);
  await page.getByRole("button", { name: "Empty queue" }).click();
  await expectReason(
    page,
    8,
    "Queue was emptied",
    /rSquared is 0\.\d+ and must be ≥ 0\.9.*in 3 min/,
  );
  await expectReason(page, 22, "Already full", "Speed up the destination");
  await expect(page.getByRole("tooltip")).toContainText("back pressure: now");

  await select(page, "convert");
  await page.getByRole("button", { name: "Stop", exact: true }).click();
  await inspect(page);
  await expectReason(page, 26.5, "Expected to drain", "a minute");
  await expectReason(page, 28, "No input", "NiFi counted none");
});

test("a merge makes the queue swing, and an idle queue is flat", async ({ page, open }) => {
  await open("?autoplay=0");
  const flow = JSON.parse(fs.readFileSync("public/scenarios/slow-database.json", "utf8"));
  const relationships = ["merged", "original", "failure"];
  flow.components.find(({ id }) => id === "write").processor = {
    type: "MergeContent",
    properties: { "Minimum Number of Entries": "7500", "Maximum Number of Entries": "7500" },
    relationships,
    autoTerminated: relationships,
    workload: { serviceTime: "0.01 ms" },
  };
  await page.evaluate((text) => headroom.load(text), JSON.stringify(flow));
  await inspect(page);
  await expectReason(page, 12, "Queue swings up and down", "Try FlowBalance");
  await inspect(page, "to-convert");
  await expect(verdict(page)).toContainText("No growth expected");
});

test("settings that cannot predict are called out, and are the reason given", async ({
  page,
  open,
}) => {
  await open("?autoplay=0");
  await inspect(page);
  await seek(page, 5);
  await setProperties(page, "analytics.connection.model.score.threshold=1.5");
  await expectReason(page, 5.25, "Score fails the threshold", "rSquared is 1 and must be ≥ 1.5");
  await setProperties(page, "analytics.connection.model.score.name=r2");
  await expectReason(page, 5.5, "Unknown score name", "rSquared");
  await setProperties(
    page,
    "analytics.connection.model.score.name=r-Squared\nanalytics.query.interval=2 mins",
  );
  await expectReason(page, 5.75, "Window too short", "holds only 2");

  await page.getByRole("button", { name: "Analytics settings" }).click();
  await expect(dialog(page)).toContainText("can never predict");
  await expect(dialog(page)).toContainText("only when it is spelt rSquared");
  await dialog(page)
    .getByRole("checkbox", { name: /^Predict back pressure/ })
    .uncheck();
  await page.keyboard.press("Escape");
  await expectReason(page, 6, "Analytics is off", "predict.enabled");
  await expect(page.evaluate(() => headroom.statistics("to-write"))).rejects.toThrow(
    /not be enabled/,
  );
  await page.getByRole("button", { name: "Turn prediction on" }).click();
  await expect(verdict(page)).toContainText("Window too short");
});

test("the form and the text stay in step, and a file's other keys are dropped", async ({
  page,
  open,
}) => {
  await open("?autoplay=0");
  await page.getByRole("tab", { name: "Forecasts" }).click();
  await page.getByRole("button", { name: "Analytics settings" }).click();
  const text = dialog(page).getByRole("textbox", { name: "nifi.properties" });
  const interval = dialog(page).getByRole("textbox", { name: /^Prediction interval/ });
  await interval.fill("7 min");
  await interval.press("Enter");
  await expect(text).toHaveValue(/^nifi\.analytics\.predict\.interval=7 mins$/m);

  await text.fill("analytics.query.interval=6 mins");
  await text.blur();
  await expect(dialog(page)).toContainText("Settings changed: 1");
  await text.fill("analytics.predict.interval=9 mins\nanalytics.query.interval=soon");
  await text.blur();
  await expect(dialog(page)).toContainText("Nothing was changed. Line 2, nifi.analytics.query");
  await expect(dialog(page)).not.toContainText("Settings changed");
  await expect(interval).toHaveValue("7 mins");
  await text.press("Escape");
  await page.getByRole("button", { name: "Analytics settings" }).click();

  const file = "nifi.security.keyPasswd=SECRET\r\nnifi.analytics.predict.interval=4 mins\r\n";
  await dialog(page)
    .locator("input[type=file]")
    .setInputFiles({ name: "nifi.properties", mimeType: "text/plain", buffer: Buffer.from(file) });
  await expect(interval).toHaveValue("4 mins");
  await expect(text).not.toHaveValue(/SECRET/);
  await expectAccessible(page);
});

test("the inspector shows the fit beside the true future, and exports its chart", async ({
  page,
  open,
}) => {
  await open("?autoplay=0");
  await seek(page, 5);
  await inspect(page);
  await expect(fact(page, "Predicted time to back pressure").first()).toHaveText(
    /^(5 min|4 min 59 s)/,
  );
  await expect(fact(page, "True time to back pressure")).toHaveText(/^(5 min|4 min 59 s)/);
  await expect(page.locator(".forecast-equation").first()).toContainText("+ 1,000·t");
  await page.locator(".chart-plot").first().hover();
  await expect(page.locator(".chart-values")).toContainText("True future");
  await expectAccessible(page);

  for (const [format, content] of [
    ["CSV", /"Snapshots",300,(499\d|500\d),/],
    ["SVG", /^<svg xmlns.*Training window/],
  ]) {
    const saved = page.waitForEvent("download");
    await page
      .getByRole("button", { name: `Save ${format}` })
      .first()
      .click();
    expect(fs.readFileSync(await (await saved).path(), "utf8")).toMatch(content);
  }

  await page.getByRole("button", { name: "As NiFi's JSON" }).click();
  await expect(page.getByRole("textbox", { name: "As NiFi's JSON" })).toHaveValue(
    /"predictedPercentCount": 80/,
  );
  const { statusHistory } = await page.evaluate(() => headroom.history("to-write"));
  expect(statusHistory.aggregateSnapshots).toHaveLength(5);

  // The model cannot know of a change that no snapshot has seen.
  await page.getByRole("tab", { name: "Status" }).click();
  await select(page, "write");
  await page.getByRole("tab", { name: "Settings" }).click();
  await enter(page, /^Concurrent Tasks/, "2");
  await inspect(page);
  await expect(verdict(page)).toContainText(/expected in (4|5) min.*The model is wrong/);
});

test("declared and hosted models can be chosen, and join the ranking", async ({ page, open }) => {
  await open("?autoplay=0");
  await page.evaluate(async () => {
    await headroom.registerModel("Plus 3000", async (batch) =>
      batch.map(({ current }) => ({ predictedCountAtNextInterval: current.queuedCount + 3000 })),
    );
    await headroom.registerModel("Broken", () => {
      throw new Error("no luck");
    });
  });
  await page.getByRole("tab", { name: "Forecasts" }).click();
  await page.getByRole("button", { name: "Analytics settings" }).click();
  await dialog(page).getByRole("button", { name: "Your own regressions" }).click();
  await dialog(page).getByRole("button", { name: "Add a regression" }).click();
  await dialog(page).getByLabel("Model", { exact: true }).selectOption("Plus 3000");
  await page.keyboard.press("Escape");

  await seek(page, 4);
  const { connectionStatistics } = await page.evaluate(() => headroom.statistics("to-write"));
  expect(connectionStatistics.aggregateSnapshot.predictedPercentCount).toBe(70);
  await expect(page.locator(".inspector tbody tr").first()).toContainText(
    /Write to database\s*40%\s*70%/,
  );

  await seek(page, 9);
  await page.getByRole("button", { name: "Model ranking" }).click();
  const row = (name) => dialog(page).getByRole("row", { name });
  await expect(row("Plus 3000")).toContainText(/0(\.0\d)?%\s*100%/);
  await expect(row(/^Regression 1/)).toContainText("67%");
  await expect(row("Broken")).toContainText(/30%\s*0%/);
  await expect(page.locator(".notices")).toContainText("no luck");
});

test("a real history opens under the same chart and ranking", async ({ page, open }) => {
  await open("?autoplay=0");
  await page.getByRole("tab", { name: "Forecasts" }).click();
  const offer = (text) =>
    page
      .locator(".forecast input[type=file]")
      .setInputFiles({ name: "queue.csv", mimeType: "text/csv", buffer: Buffer.from(text) });
  await offer("time;queued\n10:00;500\n10:01;1.000\n");
  await expect(page.locator(".notices")).toContainText("Line 3");

  const rows = Array.from({ length: 10 }, (_, minute) => `10:0${minute};${500 * minute}`);
  await offer(["time;queued", ...rows].join("\n"));
  await expect(dialog(page)).toContainText("Back pressure expected in 11 min");
  await dialog(page).getByRole("slider").fill("5");
  await expect(dialog(page)).toContainText("Back pressure expected in 15 min");
  await expect(dialog(page).getByRole("row", { name: "FlowBalance" })).toBeVisible();
  await expectAccessible(page);
});

test("a real history takes its thresholds from the open flow", async ({ page, open }) => {
  const flow = JSON.parse(fs.readFileSync("public/scenarios/slow-database.json", "utf8"));
  flow.connections.find(({ id }) => id === "to-write").objectThreshold = 2_000;
  await open("?autoplay=0");
  await page.evaluate((text) => headroom.load(text), JSON.stringify(flow));
  await seek(page, 8);
  await page.evaluate(async () =>
    headroom.load(JSON.stringify(await headroom.history("to-write"))),
  );
  await expect(dialog(page).getByRole("textbox", { name: "Object threshold" })).toHaveValue("2000");
  await expect(verdict(page)).toContainText("Already full");
});

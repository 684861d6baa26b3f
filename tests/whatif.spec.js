import { grid } from "../benches/flows.js";
import { expect, expectAccessible, started, test } from "./support/index.js";
import { clock, fragment, jam, press, queued, schedule, seek, shareLink } from "./time-helpers.js";

const still = (flow, seconds) => `?autoplay=0${fragment(flow, { seconds })}`;
const comparison = (page) => page.getByRole("group", { name: "Comparison" });

/** The figures of a table's row, as numbers. */
async function figures(table, name) {
  const cells = await table.getByRole("row", { name }).getByRole("cell").allInnerTexts();
  return cells.slice(1).map((text) => parseFloat(text.replaceAll(",", "")));
}

const near = (value, within) => expect.closeTo(value, -Math.log10(2 * within));

async function openSweep(page) {
  await page.getByRole("tab", { name: "What if" }).click();
  await press(page, "Sweep a setting");
}

test("a fix in the past is compared with the old future, also from a link", async ({
  page,
  open,
  browser,
}) => {
  await open(still(jam(), 600));
  await queued(page);
  await seek(page, 50);
  await schedule(
    page,
    { "What happens": "Change a setting", Where: "Writer", Setting: "Concurrent Tasks" },
    { "New value": "4" },
  );
  await press(page, "Compare");
  await expect(page.getByText("00:00:50 · Writer: Concurrent Tasks set to 4")).toBeVisible();
  await press(page, "Run to 00:10:00");
  await expect(page.getByText("From the start to 00:10:00.")).toBeVisible();

  // Of 6,000 arrivals the old run delivers 2,400 and queues 600. The new one peaks at 6 × 50.
  // An idle source yields, so a second of arrivals may be waiting for it.
  for (const [name, before, now, within] of [
    [/^Throughput/, 4, 10, 0.05],
    [/^Peak queue/, 600, 300, 3],
    [/^Lag/, 3000, 0, 11],
    [/^Lost/, 0, 0, 0.1],
  ]) {
    const row = (await figures(comparison(page), name)).slice(0, 2);
    expect(row).toEqual([near(before, within), near(now, within)]);
  }
  await expect(comparison(page)).toContainText(/Under back pressure8 min \d+ s0 s/);
  for (const name of ["FlowFiles queued", "Throughput", "Latency", "Lag"]) {
    await expect(page.getByRole("group", { name, exact: true })).toContainText("Before the change");
  }
  const chart = page.getByRole("group", { name: "FlowFiles queued" });
  await chart.hover();
  await expect(chart.getByRole("status")).toContainText(/This run\d+Before the change(599|600)/);
  await expectAccessible(page);
  const table = await comparison(page).innerText();

  const fresh = await browser.newPage({ viewport: page.viewportSize() });
  await fresh.goto(await shareLink(page));
  await started(fresh);
  await press(fresh, "Compare");
  await expect(comparison(fresh)).toHaveText(table, { useInnerText: true });
  await fresh.close();

  await page.reload();
  await press(page, "Compare");
  await expect(comparison(page)).toHaveText(table, { useInnerText: true });
  await press(page, "Stop comparing");
  await expect(comparison(page)).not.toContainText("Before");
  await expect(clock(page)).toHaveText("00:10:00");
});

test("the comparison names a queue that was reconnected", async ({ page, open }) => {
  await open("?autoplay=0");
  await seek(page, 120);
  await page.locator('.stage [data-id="to-convert"]').click({ button: "right" });
  await page.getByRole("menu").getByText("Change destination…").click();
  await page.getByRole("dialog").getByText("Write to database").click();
  await press(page, "Compare");
  await expect(page.locator(".differences")).toHaveText(
    /^Reconnected “Read orders → Convert to records” as “Read orders → Write to database”$/,
  );
});

test("a sweep finds how many tasks keep up, with the spread over seeds", async ({ page, open }) => {
  await open(still(jam({ random: true }), 200));
  await queued(page);
  await openSweep(page);
  await press(page, "Run the sweep");
  await expect(page.getByRole("dialog")).toContainText("Runs done: 18.");

  // A task takes four a second, until the ten that arrive are the limit.
  const results = page.getByRole("group", { name: "Results of the sweep" });
  for (const [tasks, rate] of [
    [1, 4],
    [2, 8],
    [3, 10],
    [6, 10],
  ]) {
    const [, median] = await figures(results, new RegExp(`^${tasks} `));
    expect(median).toEqual(near(rate, 0.3));
  }
  await page.getByLabel("Measure", { exact: true }).selectOption("Lag");
  const [lowest, median, highest] = await figures(results, /^1 /);
  expect([lowest < median, median < highest]).toEqual([true, true]);
  await expectAccessible(page);

  // The results go with the setting that they were about.
  const owner = page.getByLabel("Part of the flow");
  await owner.selectOption({ label: "Reader" });
  await expect(results).toBeHidden();
  await owner.selectOption({ label: "Writer" });
  await page.getByLabel("Setting", { exact: true }).selectOption({ label: "Concurrent Tasks" });
  await press(page, "Run the sweep");
  await expect(page.getByRole("dialog")).toContainText("Runs done: 18.");

  await results.getByRole("row", { name: /^3 / }).getByRole("button", { name: "Use" }).click();
  await expect(page.getByText("Writer: Concurrent Tasks 1 → 3")).toBeVisible();
  expect(await queued(page)).toBeLessThan(50);

  await seek(page, 400);
  await press(page, "Undo");
  await expect(comparison(page)).not.toContainText("Before");
});

for (const [threads, alone] of /** @type {const} */ ([
  [60, true],
  [6, false],
])) {
  test(`a sweep of one line in six runs ${alone ? "it alone" : "them all"} with ${threads} threads`, async ({
    page,
    open,
  }) => {
    await open("?autoplay=0");
    const flow = { ...grid(60), cluster: { nodes: [{ threads, cores: 60 }] } };
    await page.evaluate((text) => headroom.load(text), JSON.stringify(flow));
    await openSweep(page);
    await page.getByLabel("Part of the flow").selectOption("p7");
    await page.getByLabel("Setting", { exact: true }).selectOption({ label: "Concurrent Tasks" });
    await press(page, "Run the sweep");
    await expect(page.getByRole("dialog")).toContainText("Runs done: 18.", { timeout: 60_000 });
    await expect(page.getByText("Components in it: 10.")).toBeVisible({ visible: alone });
    // A line gets 2 a second. Six threads do about that much for each of four lines.
    const results = page.getByRole("group", { name: "Results of the sweep" });
    const [, median] = await figures(results, /^6 /);
    expect(median).toEqual(alone ? near(2, 0.1) : near(8, 2));
  });
}

test("a long sweep shows its progress and can be cancelled", async ({ page, open }) => {
  await open(still(jam({ random: true })));
  await openSweep(page);
  await page.getByLabel("To", { exact: true }).fill("0");
  await press(page, "Run the sweep");
  await expect(page.getByRole("dialog")).toContainText("The least is 1.");

  await page.getByLabel("To", { exact: true }).fill("6");
  await page.getByLabel("Length of each run").fill("100 days");
  // Once the diagnosis has ended, only the engine of playback is left.
  await expect.poll(() => page.workers().length).toBe(1);
  await press(page, "Run the sweep");
  await expect(page.locator(".sweep-progress")).toContainText("%");
  await expect.poll(() => page.workers().length).toBeGreaterThan(1);
  const working = page.workers().length;
  await press(page, "Cancel");
  await expect(page.getByRole("dialog")).toContainText("Stopped after 0 of 18 runs.");
  await expect.poll(() => page.workers().length).toBeLessThan(working);
  await expect.poll(() => page.workers().length).toBe(1);
});

test("a comparison outlives its worker", async ({ page, open, allowError }) => {
  allowError(/out of memory/);
  await open(still(jam(), 600));
  await queued(page);
  await seek(page, 50);
  await page.evaluate(() => headroom.set("writer", "concurrentTasks", "4"));
  await press(page, "Compare");
  await page.workers()[0].evaluate(() => {
    self.onmessage = () => {
      throw new Error("out of memory");
    };
  });
  await seek(page, 600);
  await expect.poll(() => figures(comparison(page), /^Peak queue/)).toContain(600);
});

// Each scenario does what its caption says. The figures are worked out from its rates.

import fs from "node:fs";
import { fact, queues, seek, select } from "./support/app.js";
import { expect, test } from "./support/index.js";

const stories = {
  async "slow-database"(page) {
    await seek(page, 20);
    const { "to-write": last, "to-convert": first } = await queues(page);
    expect([first.percentUseCount, last.percentUseCount]).toEqual([100, 100]);
    expect(last.flowFilesOut).toBe(300 / 0.03);
  },

  async "locked-loop"(page) {
    // The database has been back since minute 7.
    await seek(page, 15);
    const { "to-retry": there, "back-to-write": back } = await queues(page);
    expect([there.flowFilesQueued, back.flowFilesQueued]).toEqual([1000, 1000]);
    expect([there.flowFilesOut, back.flowFilesOut]).toEqual([0, 0]);
  },

  async "starved-merge"(page) {
    await seek(page, 15);
    const { "to-merge": input, "to-upload": output } = await queues(page);
    expect(input.percentUseCount).toBe(100);
    expect(input.flowFileAvailability).toBe("ACTIVE_QUEUE_EMPTY");
    expect(output.flowFilesIn).toBe(0);
  },

  async "slow-node"(page) {
    // The slow node is full from 08:20, and the node that reads from 16:40.
    const caption = page.locator(".caption [data-line=now]");
    await seek(page, 12);
    await select(page, "to-convert");
    await expect(page.locator(".doing")).toContainText(/One node is full.*still schedules/);
    await expect(caption).toContainText("Three nodes take turns");
    await seek(page, 17);
    await expect(caption).toContainText("the whole cluster drops");

    // The slow node takes 50 ms a FlowFile, and each of the three gets as many as it does.
    await seek(page, 40);
    expect((await queues(page))["to-convert"].flowFilesOut / 300).toBeCloseTo(3 * 20, -0.5);
  },

  async "lag-and-loss"(page) {
    // Eight minutes at 20 a second, less the queue's 2,000 and the buffer's 1,000.
    await seek(page, 20);
    await page.getByRole("tab", { name: "Totals" }).click();
    await expect(fact(page, "Lost")).toHaveText(/^6,6\d\d$/);
    expect((await queues(page))["from-kafka"].flowFilesQueued).toBeLessThan(50);
  },

  async throttle(page) {
    await seek(page, 20);
    const { "to-throttle": input } = await queues(page);
    expect(input.percentUseCount).toBe(100);
    expect(input.flowFilesOut).toBe(5 * 600);
  },
};

for (const file of fs.readdirSync("public/scenarios")) {
  const name = file.replace(".json", "");
  test(`the scenario ${name} tells its story`, async ({ page, open }) => {
    await open(`?scenario=${name}&autoplay=0`);
    await expect(page.locator(".caption [data-line=now]")).toHaveText(/^[^-]{20}/);
    await stories[name](page);
  });
}

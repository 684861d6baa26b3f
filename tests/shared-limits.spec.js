import { enter, fact, select } from "./support/app.js";
import { expect, expectAccessible, test } from "./support/index.js";
import { choose, fragment, jam, press, queued, seek } from "./time-helpers.js";

const inspector = (page) => page.locator(".inspector");
const tab = (page, name) => page.getByRole("tab", { name }).click();

/** Gives the writer four tasks and a new server that takes two calls at once: eight a second. */
async function addServer(page, open) {
  await open(`?autoplay=0&view=nifi${fragment(jam())}`);
  await select(page, "writer");
  await tab(page, "Settings");
  await enter(page, "Concurrent Tasks", "4");
  await tab(page, "Workload");
  await inspector(page).getByLabel("Server", { exact: true }).selectOption({ label: "New…" });
  await enter(page, "Calls served at once", "2");
}

test("a server holds the tasks back, has an outage, and can be deleted", async ({ page, open }) => {
  await addServer(page, open);
  await seek(page, 100);
  expect(Math.abs((await queued(page)) - 200)).toBeLessThan(15);
  await tab(page, "Status");
  await expect(inspector(page)).toContainText("Waiting for the server");

  await inspector(page).getByRole("button", { name: "Server", exact: true }).click();
  await expect(inspector(page)).toContainText("Tasks wait for the server");
  await expect(inspector(page)).toContainText("2 of 2, 2 waiting");
  await expectAccessible(page);

  await tab(page, "Settings");
  await enter(page, "Longest wait", "1 sec");
  await tab(page, "Status");
  await expect(fact(page, "Failed by waiting too long")).toHaveText("0");
  await choose(page, "Incident", "Outage");
  await seek(page, 200);
  await expect(inspector(page)).toContainText("It is out");
  await expect(fact(page, "Failed by waiting too long")).not.toHaveText("0");

  await inspector(page).getByRole("button", { name: "Delete" }).click();
  await expect.poll(() => queued(page)).toBeLessThan(15);
  await press(page, "Undo");
  await expect.poll(() => queued(page)).toBeGreaterThan(200);
});

test("a sweep finds how many calls the server must take", async ({ page, open }) => {
  await addServer(page, open);
  await seek(page, 200);
  await select(page, "writer");
  // The first Escape may go to a tooltip or to the inspector, and leave the selection.
  await expect(async () => {
    await page.keyboard.press("Escape");
    await expect(page.getByRole("tab", { name: "What if" })).toBeVisible({ timeout: 500 });
  }).toPass({ timeout: 5_000 });
  await tab(page, "What if");
  await press(page, "Sweep a setting");
  await page.getByLabel("Part of the flow").selectOption({ label: "Server" });
  await press(page, "Run the sweep");
  const results = page.getByRole("group", { name: "Results of the sweep" });
  await expect(results.getByRole("row", { name: /^1 / })).toContainText(/4(\.0+)?\b/);
  await expect(results.getByRole("row", { name: /^4 / })).toContainText(/10|9\.9/);
});

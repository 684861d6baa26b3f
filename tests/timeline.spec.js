import { expect, expectAccessible, test } from "./support/index.js";
import {
  choose,
  clock,
  fragment,
  jam,
  marks,
  placeOf,
  press,
  queued,
  rail,
  schedule,
  seek,
} from "./time-helpers.js";

const stop = (at) => ({ at, target: "writer", action: { state: "STOPPED" } });
const still = (flow, seconds) => `?autoplay=0${fragment(flow, { seconds })}`;

/** A FlowFile or two are always between the outside and the queue. */
async function expectQueued(page, count) {
  await expect.poll(async () => Math.abs((await queued(page)) - count)).toBeLessThanOrEqual(2);
}

test("the playhead is dragged ahead and back, and the flow follows", async ({ page, open }) => {
  await open(still(jam()));
  await page.mouse.move(...(await placeOf(page, 0)));
  await page.mouse.down();
  await page.mouse.move(...(await placeOf(page, 300)), { steps: 5 });
  await expectQueued(page, 600);
  await page.mouse.move(...(await placeOf(page, 50)), { steps: 5 });
  await page.mouse.up();
  const seconds = Number(await rail(page).getAttribute("aria-valuenow"));
  expect(Math.abs(seconds - 50)).toBeLessThanOrEqual(2);
  await expectQueued(page, 6 * seconds);

  // The queue's filling is marked, and a press near the mark lands on it.
  await expect(page.locator(".timeline-fill")).toHaveCount(1);
  await page.mouse.click(...(await placeOf(page, 103)));
  await expect(clock(page)).toHaveText(/00:01:(39|40)/);
  await page.mouse.move(...(await placeOf(page, 102)));
  await expect(rail(page)).toContainText("Queue filled: Reader → Writer");
});

test("keys move the playhead by steps and from mark to mark", async ({ page, open }) => {
  await open(still(jam({ script: [stop("4 mins")] })));
  await rail(page).focus();
  for (const [key, time] of [
    ["ArrowRight", "00:00:05"],
    ["PageUp", "00:04:00"],
    ["Shift+ArrowRight", "00:06:00"],
    ["Home", "00:00:00"],
    ["End", "00:06:00"],
    ["ArrowLeft", "00:05:55"],
    ["PageDown", "00:04:00"],
  ]) {
    await page.keyboard.press(key);
    await expect(clock(page)).toHaveText(time);
    await queued(page);
  }
});

test("one press runs until the queue fills", async ({ page, open }) => {
  await open(still(jam()));
  await press(page, "Run until the next queue fills");
  await expect(clock(page)).toHaveText(/00:01:(39|40)/);
  expect(await queued(page)).toBe(600);
});

test("a typed moment is reached, however far, and a vague one is refused", async ({
  page,
  open,
}) => {
  await open(still(jam({ rate: 0.01 })));
  await choose(page, "Timeline options", "Go to a moment");
  const time = page.getByLabel("Time", { exact: true });
  await time.fill("5:30");
  await time.press("Enter");
  await expect(page.getByRole("dialog")).toContainText("Write it as 00:05:30");
  await time.fill("2 d 03:00:00");
  await time.press("Enter");
  await expect(clock(page)).toHaveText("2 d 03:00:00");

  await choose(page, "Timeline options", "Show 10 min");
  const ends = ["aria-valuemin", "aria-valuemax"].map((it) => rail(page).getAttribute(it));
  const [from, to] = (await Promise.all(ends)).map(Number);
  expect([to - from, from < 51 * 3600, to > 51 * 3600]).toEqual([600, true, true]);
});

test("an incident is scheduled, edited and removed", async ({ page, open }) => {
  await open(still(jam(), 40));
  await schedule(
    page,
    { "What happens": "Burst of arrivals" },
    { Time: "10 sec", "How many times": "3", "For how long": "10 sec" },
  );
  await expect(marks(page)).toHaveAccessibleName(
    "00:00:10 · 3× as much arrives at Reader, for 10 s",
  );
  await expectQueued(page, 6 * 40 + 20 * 10);

  await marks(page).click();
  await page.getByRole("menuitem", { name: "Move or edit" }).click();
  await page.getByLabel("For how long").fill("5 sec");
  await expectAccessible(page);
  await press(page, "Apply");
  await expectQueued(page, 6 * 40 + 20 * 5);

  await marks(page).click();
  await page.getByRole("menuitem", { name: "Remove" }).click();
  await expect(marks(page)).toHaveCount(0);
  await expectQueued(page, 6 * 40);
});

test("a mark is moved by pointer or key, and a drag is one step of undo", async ({
  page,
  open,
}) => {
  await open(still(jam({ script: [stop("5 mins")] }), 60));
  await marks(page).hover();
  await page.mouse.down();
  await page.mouse.move((await placeOf(page, 32))[0], 500, { steps: 8 });
  await page.mouse.up();
  await expect(marks(page)).toHaveAccessibleName(/^00:00:3[1-4] · Stop Writer/);
  await expect(page.getByRole("menu")).toBeHidden();

  await page.keyboard.press("ArrowLeft");
  await expect(marks(page)).toHaveAccessibleName("00:00:30 · Stop Writer");
  await expectQueued(page, 6 * 30 + 10 * 30);

  await page.keyboard.press("Control+z");
  await page.keyboard.press("Control+z");
  await expect(marks(page)).toHaveAccessibleName("00:05:00 · Stop Writer");
  await page.keyboard.press("Delete");
  await expect(marks(page)).toHaveCount(0);
  await expect(rail(page)).toBeFocused();
});

test("a change during a run is recorded at its time", async ({ page, open }) => {
  await open(still(jam()));
  await press(page, "Run until the next queue fills");
  await page.getByRole("heading", { name: "Reader → Writer" }).waitFor();
  await seek(page, 200);
  await page.getByRole("tab", { name: "Settings" }).click();
  await page.getByLabel("Back Pressure Object Threshold").fill("700");
  await page.keyboard.press("Enter");
  await expect(marks(page)).toHaveAccessibleName(/^00:03:20 · .*Object Threshold set to 700$/);
  await seek(page, 300);
  await expectQueued(page, 700);
  await seek(page, 150);
  await expectQueued(page, 600);
});

test("entries that crowd share a mark, which lists them", async ({ page, open }) => {
  const empty = { at: "62 sec", target: "queue", action: "empty" };
  await open(still(jam({ script: [stop("1 min"), empty] })));
  await press(page, "00:01:00 · 2 incidents and edits");
  await expectAccessible(page);
  const row = page.getByRole("row", { name: /Stop Writer/ });
  await row.getByRole("button", { name: "Remove" }).click();
  await press(page, "00:01:02");
  await expect(clock(page)).toHaveText("00:01:02");
  await expect(marks(page)).toHaveAccessibleName("00:01:02 · Empty Reader → Writer");
});

test("a locked page can be rewound but its script not changed", async ({ page, open }) => {
  await open(`?locked=1&autoplay=0${fragment(jam({ script: [stop("5 mins")] }))}`);
  await marks(page).press("Delete");
  await marks(page).click();
  await expect(page.getByRole("menuitem", { name: "Remove" })).toBeDisabled();
  await page.getByRole("menuitem", { name: /Stop Writer/ }).click();
  await expect(clock(page)).toHaveText("00:05:00");
  await expect(page.getByRole("button", { name: "Schedule an incident" })).toHaveCount(0);
});

test("the clock waits for the incident dialog, which refuses what is no time", async ({
  page,
  open,
}) => {
  await open("?speed=300");
  await expect(clock(page)).not.toHaveText("00:00:00");
  await press(page, "Schedule an incident");
  const dialog = page.getByRole("dialog");
  const [time, length] = [dialog.getByLabel("Time"), dialog.getByLabel("For how long")];
  const offered = await time.inputValue();
  await time.fill("00:99:99");
  await length.fill("0");
  await expect(dialog.locator("[aria-invalid=true]")).toHaveCount(2);
  await time.fill(offered);
  await length.fill("1e3 sec");
  await page.waitForTimeout(500);
  const held = await clock(page).innerText();
  expect(held <= offered, `${held} is not past ${offered}`).toBe(true);

  await press(page, "Schedule");
  await expect(marks(page)).toHaveAccessibleName(new RegExp(`^${offered}`));
  await expect(clock(page)).not.toHaveText(held);
});

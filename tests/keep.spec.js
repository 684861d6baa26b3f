import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { expect, expectAccessible, started, test } from "./support/index.js";
import {
  choose,
  clock,
  fragment,
  jam,
  marks,
  press,
  queued,
  seek,
  shareLink,
  stopWriter,
  title,
  unpack,
} from "./time-helpers.js";

const still = (flow) => `?autoplay=0${fragment(flow)}`;
const stored = (page) => page.evaluate(() => localStorage.length + sessionStorage.length);
const status = (page) => page.evaluate(() => headroom.status());
const notices = (page) => page.locator(".notices");
const goTo = (page, hash) => page.evaluate((hash) => (location.hash = hash), hash);

async function download(page, button) {
  const [file] = await Promise.all([page.waitForEvent("download"), button.click()]);
  return { name: file.suggestedFilename(), text: fs.readFileSync(await file.path(), "utf8") };
}

test("a fresh browser shows the same figures from a link", async ({ page, open, browser }) => {
  await open(still(jam({ random: true })));
  await stopWriter(page, "70 sec");
  await seek(page, 83.25);
  await press(page, "Share");
  await expect(page.getByRole("dialog")).toContainText("The names of components");
  await expectAccessible(page);
  await page.keyboard.press("Escape");

  const fresh = await browser.newPage();
  await fresh.goto(await shareLink(page));
  await started(fresh);
  expect(await status(fresh)).toEqual(await status(page));
  await expect(clock(fresh)).toHaveText("00:01:23");
  await expect(fresh.getByRole("button", { name: "Play", exact: true })).toBeVisible();
  await fresh.close();
});

test("a saved file opens as the same run", async ({ page, open }) => {
  await open(still(jam({ name: "Orders / Заказы: v2", random: true })));
  await stopWriter(page, "30 sec");
  await seek(page, 60);
  const before = await status(page);
  const file = await download(page, page.getByRole("button", { name: "Save", exact: true }));
  expect(file.name).toBe("Orders-Заказы-v2.headroom.json");

  await page.evaluate((text) => headroom.load(text), file.text);
  await expect(clock(page)).toHaveText("00:00:00");
  await seek(page, 60);
  expect(await status(page)).toEqual(before);
});

test("a flow too large for a link is offered as a file", async ({ page, open }) => {
  const label = () => ({
    id: randomUUID(),
    group: "root",
    position: { x: 900, y: 0 },
    width: 9,
    height: 9,
    text: randomUUID(),
  });
  await open(still({ ...jam(), labels: Array.from({ length: 800 }, label) }));
  await press(page, "Share");
  await expect(page.getByRole("dialog")).toContainText("too large for a link");
  const file = await download(page, page.getByRole("button", { name: "Save as a file" }));
  expect(JSON.parse(file.text).labels).toHaveLength(800);
});

test("a bad link says what is wrong and leaves the open flow alone", async ({ page, open }) => {
  await open(`?autoplay=0${fragment(jam()).slice(0, -20)}`);
  await expect(notices(page)).toContainText("This link is cut off");
  await goTo(page, fragment(jam(), { model: "0.0.1" }));
  await expect(notices(page)).toContainText("made with version 0.0.1");

  const dangling = jam({ name: "Other" });
  dangling.connections[0].destination = "gone";
  for (const [hash, message] of [
    ["#run/3/later", "saved by a newer Headroom"],
    ["#run/1/0.1.0/0/AAAAAAAA", "changed on its way"],
    [fragment(dangling), "“queue” refers to “gone”"],
  ]) {
    await goTo(page, hash);
    await expect(notices(page)).toContainText(message);
    await expect(title(page)).toHaveText("Jam");
  }
});

test("a damaged or a newer file says so and leaves the open flow alone", async ({ page, open }) => {
  await open(still(jam()));
  const text = JSON.stringify(jam({ name: "Other" }), null, 2);
  const line = text.split("\n").findIndex((it) => it.includes("1 GB")) + 1;
  for (const [damaged, message] of [
    [text.replace("1 GB", "1,5 GB"), new RegExp(`line ${line}, .*“1,5 GB” cannot be read`)],
    [text.slice(0, -30), /It ends too early/],
    [text.replace(/"headroom": \d+/, '"headroom": 3'), /saved by a newer Headroom/],
  ]) {
    await expect(page.evaluate((it) => headroom.load(it), damaged)).rejects.toThrow(message);
    await expect(title(page)).toHaveText("Jam");
  }
});

test("looking stores nothing, and nor does editing an embed", async ({ page, open }) => {
  await open();
  await seek(page, 100);
  await goTo(page, fragment(jam()));
  await expect(title(page)).toHaveText("Jam");
  await page.reload();
  await expect(title(page)).toHaveText("Jam");
  await open(`?embed=1&autoplay=0${fragment(jam())}`);
  await stopWriter(page, "30 sec");
  await page.reload();
  await started(page);
  await expect(marks(page)).toHaveCount(0);
  expect(await stored(page)).toBe(0);
});

test("work survives a reload at once, with its playhead", async ({ page, open }) => {
  await open(still(jam()));
  await stopWriter(page, "30 sec");
  await seek(page, 45);
  const before = await queued(page);
  await page.reload();
  await expect(marks(page)).toHaveAccessibleName("00:00:30 · Stop Writer");
  await expect(clock(page)).toHaveText("00:00:45");
  expect(await queued(page)).toBe(before);
  expect(await stored(page)).toBe(1);
});

test("work survives a crash, which gives the page no last word", async ({
  page,
  open,
  browser,
  site,
}) => {
  await open(still(jam()));
  await stopWriter(page, "30 sec");
  await expect.poll(() => stored(page)).toBe(1);

  // Another browser gets the disk as it is while the first still runs.
  const storageState = await page.context().storageState();
  const after = await browser.newPage({ storageState });
  await after.goto(`${site.url}?autoplay=0`);
  await press(after, "Return to it");
  await expect(marks(after)).toHaveAccessibleName("00:00:30 · Stop Writer");
  await after.close();
});

test("two tabs on the same work each keep their own", async ({ page, open, context, site }) => {
  await open(still(jam()));
  await stopWriter(page, "30 sec");
  await expect.poll(() => stored(page)).toBe(1);
  const second = await context.newPage();
  await second.goto(`${site.url}?autoplay=0`);
  await press(second, "Return to it");

  await stopWriter(second, "5 mins");
  await expect.poll(() => stored(page)).toBe(2);
  await stopWriter(page, "8 mins");
  for (const tab of [page, second]) await tab.reload();
  await expect(marks(page).last()).toHaveAccessibleName(/^00:08:00/);
  await expect(marks(second).last()).toHaveAccessibleName(/^00:05:00/);
  for (const tab of [page, second]) await expect(marks(tab)).toHaveCount(2);
  expect(await stored(page)).toBe(2);
});

test("a tab that only looked does not hide the last edit", async ({
  page,
  open,
  context,
  site,
}) => {
  await open(still(jam()));
  await stopWriter(page, "30 sec");
  await expect.poll(() => stored(page)).toBe(1);
  const returned = async () => {
    const tab = await context.newPage();
    await tab.goto(`${site.url}?autoplay=0`);
    await press(tab, "Return to it");
    return tab;
  };
  const second = await returned();
  await stopWriter(page, "8 mins");
  for (const tab of [page, second]) await tab.goto("about:blank");
  const third = await returned();
  await expect(marks(third)).toHaveCount(2);
  expect(await stored(third)).toBe(1);
});

test("what is being typed is saved with the rest", async ({ page, open }) => {
  await open(fragment(jam()));
  const name = page.getByLabel("Name", { exact: true });
  await page.getByRole("tab", { name: "Settings" }).click();
  await name.fill("Reloaded");
  await page.reload();
  await expect(title(page)).toHaveText("Reloaded");

  await page.getByRole("tab", { name: "Settings" }).click();
  await name.fill("Filed");
  const saved = page.waitForEvent("download");
  await page.keyboard.press("Control+s");
  expect(fs.readFileSync(await (await saved).path(), "utf8")).toContain('"Filed"');
  await page.locator(".inspector").getByLabel("Nodes").fill("many");
  await page.keyboard.press("Control+s");
  await expect(notices(page)).toContainText("earlier value");
});

test("a link or work at 00:00:00 waits there, and a reload keeps the speed", async ({
  page,
  open,
}) => {
  const speed = page.getByRole("combobox", { name: "Speed" });
  await open(`?speed=5${fragment(jam())}`);
  for (const label of ["300×", "30×"]) {
    await speed.selectOption({ label });
    await page.reload();
    await expect(speed.locator(":checked")).toHaveText(label);
    await status(page);
    await expect(page.getByRole("button", { name: "Play", exact: true })).toBeVisible();
    await expect(clock(page)).toHaveText("00:00:00");
    await stopWriter(page, "30 sec");
  }
});

test("opening a link or a file keeps the work that was open", async ({ page, open }) => {
  await open(still(jam()));
  await stopWriter(page, "30 sec");
  await goTo(page, fragment(jam({ name: "Linked" })));
  await expect(title(page)).toHaveText("Linked");
  await press(page, "Return to it");
  await expect(marks(page)).toHaveCount(1);

  await stopWriter(page, "5 mins");
  await page.evaluate((text) => headroom.load(text), JSON.stringify(jam({ name: "Filed" })));
  await choose(page, "Open", "Recent work");
  await expect(page.getByRole("dialog").getByRole("row")).toHaveText([/Flow/, /Filed/, /Jam/]);
  await expectAccessible(page);
  await press(page, "Jam");
  await expect(marks(page)).toHaveCount(2);

  await choose(page, "Open", "Recent work");
  await page.getByRole("button", { name: "Remove Jam" }).dblclick();
  expect(await stored(page)).toBe(1);
  await expect(page.getByRole("dialog").getByRole("button", { name: "Undo" })).toBeFocused();
  await page.keyboard.press("Enter");
  expect(await stored(page)).toBe(2);
  for (const name of ["Filed", "Jam"]) await press(page, `Remove ${name}`);
  await page.reload();
  await started(page);
  expect(await stored(page)).toBe(0);
});

test("with storage refused the app works, says so and still loses nothing", async ({
  page,
  open,
}) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("denied", "SecurityError");
    };
    Object.defineProperty(window, "localStorage", { get });
  });
  await open(still(jam()));
  await stopWriter(page, "30 sec");
  await expect(notices(page)).toContainText("cannot save your work");
  await goTo(page, fragment(jam({ name: "Linked" })));
  await press(page, "Not saved");
  await press(page, "Jam");
  await expect(marks(page)).toHaveCount(1);

  const asked = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  expect((await asked).type()).toBe("beforeunload");
  await (await asked).accept();
});

test("with storage full it says so, and saves once there is room", async ({ page, open }) => {
  await open(still(jam()));
  await page.evaluate(() => {
    for (let size = 1 << 22; size >= 1; size >>= 1) {
      try {
        localStorage.setItem(`filler-${size}`, "x".repeat(size));
      } catch {
        // A smaller one may still fit.
      }
    }
  });
  await stopWriter(page, "30 sec");
  await expect(notices(page)).toContainText("storage is full");
  await page.evaluate(() => localStorage.clear());
  await stopWriter(page, "5 mins");
  await expect(page.getByRole("button", { name: "Not saved" })).toBeHidden();
  await expect(notices(page)).not.toContainText("storage is full");
  expect(await stored(page)).toBe(1);
});

test("a link with a comparison holds no name that has since been changed", async ({
  page,
  open,
}) => {
  await open(`?autoplay=0${fragment(jam({ name: "Secret project" }), { seconds: 200 })}`);
  await queued(page);
  await stopWriter(page, "30 sec");
  await page.getByRole("tab", { name: "Settings" }).click();
  await page.getByLabel("Name", { exact: true }).fill("Example");
  await page.keyboard.press("Enter");
  const text = unpack(await shareLink(page));
  expect(text.split("\n")).toHaveLength(2);
  expect(text).not.toContain("Secret");
});

import { queues, seek } from "./support/app.js";
import { all, buildLine, choose, drag, item, load, pointOf } from "./support/canvas.js";
import { expect, expectAccessible, test } from "./support/index.js";

const canvas = (page) => page.getByLabel("Flow canvas");

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Opens a picker with a key, types, and takes the first choice. */
async function pick(page, key, search) {
  await expect(canvas(page)).toBeFocused();
  await press(page, key);
  await expect(page.getByRole("dialog").getByRole("combobox")).toBeFocused();
  await page.keyboard.type(search);
  await press(page, "Enter");
}

test("a flow is built, run and jammed by pointer alone", async ({ page, open }) => {
  await open("?autoplay=0");
  await load(page);
  await expect(page.getByText("This canvas is empty.")).toBeVisible();
  await buildLine(page, [
    "GenerateFlowFile",
    "UpdateAttribute",
    "ReplaceText",
    "CompressContent",
    "PutFile",
  ]);
  await choose(page, item(page, "PutFile"), "Stop");

  // GenerateFlowFile makes one FlowFile a minute, the first of them at once.
  await seek(page, 9.5);
  await expect(all(page, "connection").last()).toHaveAttribute("data-queued", "10");
  await choose(page, all(page, "connection").last(), "Empty queue");
  await expect(all(page, "connection").last()).toHaveAttribute("data-queued", "0");
});

test("a flow is built and run by keyboard alone", async ({ page, open }) => {
  await open("?autoplay=0");
  await load(page);
  while (!(await canvas(page).evaluate((it) => it === document.activeElement)))
    await press(page, "Tab");

  await pick(page, "p", "generateflow");
  await pick(page, "p", "replacetext");
  await pick(page, "p", "logattr");
  await expect(canvas(page)).toBeFocused();
  await press(page, "t", "Shift+S", "ArrowUp");
  await expect(page.getByRole("tooltip")).toContainText("failure");
  await pick(page, "c", "log");
  await expect(page.getByRole("checkbox", { name: "success" })).toBeFocused();
  await expectAccessible(page);
  await press(page, "Enter");
  await expect(canvas(page)).toBeFocused();
  await press(page, "ArrowUp", "t", "Home");
  await pick(page, "c", "replace");
  await expect(all(page, "connection")).toHaveCount(2);

  await expect(canvas(page)).toBeFocused();
  await press(page, "Space");
  await expect(all(page, "connection").last()).toHaveAttribute("data-queued", /^[1-9]/);
  await press(page, "End", "s");
  await expect(all(page, "connection").last()).toHaveAttribute("data-queued", "0");
});

test("a drag is one step of undo, and Escape gives one up", async ({ page, open }) => {
  await open("?autoplay=0");
  const left = async () => (await item(page, "convert").boundingBox()).x;
  const [start, grip] = [await left(), await pointOf(item(page, "convert"), 0.1, 0.8)];
  await drag(page, grip, { x: grip.x - 150, y: grip.y });
  expect(await left()).toBeLessThan(start - 140);
  await press(page, "Control+z");
  await expect.poll(left).toBe(start);

  await page.mouse.move(grip.x, grip.y);
  await page.mouse.down();
  await page.mouse.move(grip.x + 100, grip.y);
  await press(page, "Escape");
  await page.mouse.up();
  expect(await left()).toBe(start);
});

test("parts are dragged from the toolbar, copied, pasted and deleted", async ({ page, open }) => {
  await open("?autoplay=0");
  const place = await pointOf(canvas(page), 0.15, 0.5);
  await drag(page, await pointOf(page.getByRole("button", { name: "Add funnel" })), place);
  const dropped = await pointOf(all(page, "FUNNEL"));
  expect(Math.hypot(dropped.x - place.x, dropped.y - place.y)).toBeLessThan(8);

  await item(page, "read").click();
  await item(page, "convert").click({ modifiers: ["Shift"] });
  await press(page, "Control+c", "Control+v");
  await expect(all(page, "PROCESSOR")).toHaveCount(5);
  await expect(all(page, "connection")).toHaveCount(3);
  await press(page, "Control+a", "Delete");
  await expect(page.locator(".canvas-twin > *")).toHaveCount(0);
  await press(page, "Control+z");
  await expect(all(page, "PROCESSOR")).toHaveCount(5);
});

test("a copy is pasted from anywhere, in any tab, and never opened as a flow", async ({
  page,
  open,
  context,
  site,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await open("?autoplay=0");
  await item(page, "read").click();
  await press(page, "Control+c");
  await page.getByRole("tab", { name: "Settings" }).click();
  await press(page, "Control+v");
  await expect(all(page, "PROCESSOR")).toHaveCount(4);
  await press(page, "Control+z");
  await expect(all(page, "PROCESSOR")).toHaveCount(3);

  const other = await context.newPage();
  await other.goto(`${site.url}?autoplay=0`);
  await other.getByRole("button", { name: "Share" }).click();
  await expect(other.getByRole("dialog")).toBeVisible();
  await press(other, "Control+v", "Escape");
  await other.getByRole("tab", { name: "Totals" }).click();
  await press(other, "Control+v");
  await expect(all(other, "PROCESSOR")).toHaveCount(4);
});

test("Escape gives up a line, keeps a text, and returns to the canvas", async ({ page, open }) => {
  await open("?autoplay=0");
  await item(page, "read").dblclick();
  const name = page.getByRole("textbox", { name: "Name", exact: true });
  await name.fill("A slip");
  await press(page, "Escape");
  await expect(name).toHaveValue("Read orders");
  await press(page, "Escape");
  await expect(canvas(page)).toBeFocused();
  await expect(item(page, "read")).toHaveAttribute("aria-selected", "true");

  await page.getByRole("button", { name: "Lessons" }).click();
  await page.getByRole("button", { name: "Write a lesson" }).click();
  const text = page.getByRole("textbox", { name: "Text", exact: true });
  await text.fill("A long paragraph.\nAnd another.");
  await press(page, "Escape");
  await expect(text).toHaveValue("A long paragraph.\nAnd another.");
});

test("a grouped processor still runs, and is found by name", async ({ page, open }) => {
  await open("?autoplay=0");
  await choose(page, item(page, "convert"), "Group");
  await seek(page, 45);
  expect((await queues(page))["to-convert"].flowFilesQueued).toBeGreaterThan(4_000);
  await expect(all(page, "group")).toHaveAttribute("aria-label", /Full queues inside: 2/);

  await all(page, "group").dblclick();
  await expect(all(page, "INPUT_PORT")).toHaveCount(1);
  await page.getByRole("navigation", { name: "Process groups" }).getByRole("button").click();
  await pick(page, "/", "convert to");
  await expect(item(page, "convert")).toHaveAttribute("aria-selected", "true");
});

test("boxes are dropped into a group, moved out of it and ungrouped", async ({ page, open }) => {
  await open("?autoplay=0");
  const before = await item(page, "convert").boundingBox();
  await choose(page, item(page, "convert"), "Group");
  await choose(page, all(page, "group"), "Ungroup");
  expect(await item(page, "convert").boundingBox()).toEqual(before);
  await expect(page.locator(".canvas-twin > *")).toHaveCount(5);

  await press(page, "Control+g");
  await drag(page, await pointOf(item(page, "write"), 0.1, 0.8), await pointOf(all(page, "group")));
  await expect(all(page, "PROCESSOR")).toHaveCount(1);
  await choose(page, item(page, "read"), "Move into a group…");
  await page.getByRole("dialog").getByRole("option").click();
  await all(page, "group").dblclick();
  // With all three inside, no port is needed.
  await expect(page.locator(".canvas-twin > *")).toHaveCount(5);

  await choose(page, item(page, "write"), "Move to parent group");
  await expect(item(page, "write")).toHaveAttribute("aria-selected", "true");
  await expect(all(page, "group")).toHaveCount(1);
  await seek(page, 25);
  await expect(all(page, "connection")).toHaveAttribute("data-queued", /^1\d{4}$|^9\d{3}$/);
});

test("automatic layout puts a scattered line back in a column", async ({ page, open }) => {
  await open("?autoplay=0");
  await item(page, "convert").click();
  await press(page, "Control+Shift+ArrowRight", "Control+Shift+ArrowRight");
  const lefts = () =>
    all(page, "PROCESSOR").evaluateAll((boxes) => new Set(boxes.map((it) => it.style.left)).size);
  await expect.poll(lefts).toBe(2);
  await press(page, "a");
  await expect.poll(lefts).toBe(1);
});

test("a locked flow can be inspected but not changed", async ({ page, open }) => {
  await open("?autoplay=0&locked=1");
  await expect(page.getByRole("button", { name: "Add processor" })).toBeHidden();
  await item(page, "convert").click();
  await press(page, "Delete", "Shift+S", "f", "Control+d", "m");
  await expect(page.getByRole("menuitem")).toHaveText([/Configure/, /Copy/]);
  await expect(page.locator(".canvas-twin > *")).toHaveCount(5);
  await expect(item(page, "convert")).not.toHaveAttribute("data-state", "stopped");
});

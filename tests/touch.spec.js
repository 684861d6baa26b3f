// The gestures that `docs/editing.md` lists for a touch screen.

import { all, item, pointOf } from "./support/canvas.js";
import { fingersOn } from "./support/fingers.js";
import { embedded, example, html, test } from "./support/hosts.js";
import { expect } from "./support/index.js";
import { clock, fragment, jam, marks, placeOf } from "./time-helpers.js";

test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

const moved = (point, x, y) => ({ x: point.x + x, y: point.y + y });
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const placeOfItem = (page, id) => pointOf(item(page, id));
const span = async (page) =>
  distance(await placeOfItem(page, "read"), await placeOfItem(page, "write"));

async function tap(page, element) {
  const { x, y } = await pointOf(element);
  await page.touchscreen.tap(x, y);
}

for (const view of ["nifi", "pipes"]) {
  test(`in the ${view} view fingers pan, pinch, tap and hold`, async ({ page, open }) => {
    await open(`?autoplay=0&view=${view}`);
    const fingers = await fingersOn(page);
    const [start, before] = [await placeOfItem(page, "convert"), await span(page)];
    const isOff = async (point) => distance(await placeOfItem(page, "convert"), point);

    await fingers.pinch(start, 100, 150);
    await expect.poll(() => span(page)).toBeCloseTo(before * 1.5, -1);
    expect(await isOff(start)).toBeLessThan(5);

    // What is not selected pans, and is not moved.
    const panned = moved(start, 20, -40);
    await fingers.drag(start, panned);
    await expect.poll(() => isOff(panned)).toBeLessThan(5);
    expect(await span(page)).toBeCloseTo(before * 1.5, -1);

    await fingers.pinch(panned, 150, 100);
    await expect.poll(() => span(page)).toBeCloseTo(before, -1);
    expect(await page.evaluate(() => [visualViewport.scale, scrollY])).toEqual([1, 0]);

    await tap(page, item(page, "to-write").locator("[data-bar=count]"));
    await expect(page.getByRole("tooltip")).toContainText("Queue: 0% full");
    await expect(item(page, "to-write")).toHaveAttribute("aria-selected", "true");

    const menu = page.getByRole("menu");
    await fingers.hold(await placeOfItem(page, "convert"), () => expect(menu).toBeVisible());
    await expect(item(page, "convert")).toHaveAttribute("aria-selected", "true");
    // The menu is under the finger, whose lifting must choose nothing.
    await menu.getByRole("menuitem", { name: "Stop", exact: true }).tap();
    await expect(item(page, "convert")).toHaveAccessibleName(/Stopped/);
  });
}

test("a finger moves what is selected, connects it and opens it", async ({ page, open }) => {
  await open("?autoplay=0&view=nifi");
  const fingers = await fingersOn(page);
  await tap(page, item(page, "read"));
  await expect(item(page, "read")).toHaveAttribute("aria-selected", "true");
  await fingers.drag(await pointOf(item(page, "read"), 0.5, 1.1), await placeOfItem(page, "write"));
  await expect(all(page, "connection")).toHaveCount(3);
  await page.getByRole("button", { name: "Undo" }).tap();
  await expect(all(page, "connection")).toHaveCount(2);
  await page.getByRole("button", { name: "Fit to the screen" }).tap();

  await tap(page, item(page, "read"));
  await expect(item(page, "read")).toHaveAttribute("aria-selected", "true");
  const [from, other] = [await placeOfItem(page, "read"), await placeOfItem(page, "write")];
  await fingers.drag(from, moved(from, 50, 0));
  await expect.poll(async () => (await placeOfItem(page, "read")).x - from.x).toBeCloseTo(50, -1);
  expect(await placeOfItem(page, "write")).toEqual(other);

  await fingers.doubleTap(await placeOfItem(page, "convert"));
  await expect(page.locator(".inspector").getByLabel("Concurrent Tasks").first()).toBeInViewport();
});

test("a finger drags the playhead and a mark, and taps the mark", async ({ page, open }) => {
  const script = [{ at: "8 mins", target: "writer", action: { state: "STOPPED" } }];
  await open(`?autoplay=0${fragment(jam({ script }))}`);
  const fingers = await fingersOn(page);
  const moment = (seconds) => placeOf(page, seconds).then(([x, y]) => ({ x, y }));
  await fingers.drag(await moment(0), await moment(210));
  await expect(clock(page)).toHaveText(/00:03:[23]\d/);

  const mark = await pointOf(marks(page));
  await fingers.drag(mark, { ...mark, x: (await moment(330)).x });
  await expect(marks(page)).toHaveAccessibleName(/^00:05:[23]\d/);
  await marks(page).tap();
  await expect(page.getByRole("menuitem", { name: "Remove" })).toBeVisible();
});

test("a finger reads a chart, and its values stay when it lifts", async ({ page, open }) => {
  await open("?autoplay=0&view=nifi&start=300");
  await page.getByRole("button", { name: "Chart", exact: true }).tap();
  const plot = page.locator(".chart-plot").first();
  await expect(plot.locator("path").first()).toBeAttached();
  const [left, right] = [await pointOf(plot, 0.3), await pointOf(plot, 0.7)];
  const isOff = async ({ x }) => Math.abs((await pointOf(plot.locator(".chart-cursor"))).x - x);

  await page.touchscreen.tap(left.x, left.y);
  const time = plot.locator(".chart-values strong");
  const first = await time.innerText();
  await (await fingersOn(page)).drag(left, right);
  await expect.poll(() => isOff(right)).toBeLessThan(15);
  await expect(time).not.toHaveText(first);
});

test("in an embed one finger scrolls the page, and two zoom the flow", async ({
  page,
  site,
  host,
}) => {
  const fitted = '<meta name="viewport" content="width=device-width">';
  const filler = '<div style="height: 3000px"></div>';
  host.pages["index.html"] = html(fitted + example("iframe", site.url) + filler);
  await page.goto(host.url);
  const [app, fingers] = [await embedded(page), await fingersOn(page)];
  const [centre, before] = [await pointOf(app.locator(".canvas-surface")), await span(app)];

  await fingers.pinch(centre, 100, 150);
  await expect.poll(() => span(app)).toBeCloseTo(before * 1.5, -1);
  expect(await page.evaluate(() => [visualViewport.scale, scrollY])).toEqual([1, 0]);
  await fingers.drag(centre, moved(centre, 0, -120));
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(50);
});

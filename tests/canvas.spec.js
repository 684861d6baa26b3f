import fs from "node:fs";
import { seek } from "./support/app.js";
import { all, drag, item, load, pointOf } from "./support/canvas.js";
import { expect, expectAccessible, test } from "./support/index.js";

const [GREEN, YELLOW, RED, TRACK] = ["#31975b", "#ffcc00", "#ba554a", "#d8d8d8"];

const stopped = (id, x, y) => ({
  id,
  name: id,
  group: "root",
  position: { x, y },
  state: "STOPPED",
  processor: { type: "UpdateAttribute", relationships: ["success"] },
});

/** Queues side by side that hold so many of their 100 FlowFiles, and 100 less that of their 100 KB. */
function standingQueues(levels) {
  const at = (index) => [400 * (index % 2), 440 * Math.floor(index / 2)];
  return {
    components: levels.flatMap((level, index) => {
      const [x, y] = at(index);
      return [stopped(`from-${level}`, x, y), stopped(`to-${level}`, x, y + 248)];
    }),
    connections: levels.map((level) => ({
      id: `queue-${level}`,
      group: "root",
      source: `from-${level}`,
      destination: `to-${level}`,
      relationships: ["success"],
      objectThreshold: 100,
      sizeThreshold: "100 KB",
      backlog: { count: level, size: `${100 - level} KB` },
    })),
  };
}

/** The colour that is drawn at a point of the window. */
function pixel(page, point) {
  return page.locator(".canvas-surface canvas").evaluate((canvas, { x, y }) => {
    const box = canvas.getBoundingClientRect();
    const density = canvas.width / box.width;
    const [left, top] = [(x - box.x) * density, (y - box.y) * density].map(Math.floor);
    const { data } = canvas.getContext("2d").getImageData(left, top, 1, 1);
    return `#${[...data.slice(0, 3)].map((it) => it.toString(16).padStart(2, "0")).join("")}`;
  }, point);
}

const bar = (page, id, measure) => item(page, id).locator(`[data-bar=${measure}]`);

for (const density of [1, 2]) {
  test.describe(`at ${density} device pixels to a pixel`, () => {
    test.use({ deviceScaleFactor: density });

    test("a bar is green to 60%, yellow to 85% and red from 86%", async ({ page, open }) => {
      await open("?autoplay=0");
      const colours = { 60: GREEN, 61: YELLOW, 85: YELLOW, 86: RED };
      await load(page, standingQueues([60, 61, 85, 86]));
      for (const [level, colour] of Object.entries(colours)) {
        const along = async (measure, percent) =>
          pixel(page, await pointOf(bar(page, `queue-${level}`, measure), percent / 100));
        await expect.poll(() => along("count", 5)).toBe(colour);
        expect(await along("count", level - 2)).toBe(colour);
        expect(await along("count", +level + 2)).toBe(TRACK);
        expect(await along("size", 100 - level - 2)).toBe(GREEN);
        expect(await along("size", 100 - level + 2)).toBe(TRACK);
      }
    });
  });
}

test("a bar has a tooltip on hover and for the keyboard", async ({ page, open }) => {
  await open("?autoplay=0");
  await load(page, standingQueues([61]));
  const tooltip = page.getByRole("tooltip");
  await bar(page, "queue-61", "size").hover();
  await expect(tooltip).toContainText("Queue: 39% full (based on 100 KB Size Threshold)");
  await expect(tooltip).toContainText("Queue prediction is not configured.");
  await page.mouse.move(0, 0);
  await expect(tooltip).toBeHidden();

  await page.getByRole("listbox", { name: "Flow canvas" }).focus();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowDown");
  await expect(tooltip).toContainText("Queue: 61% full (based on 100 Object Threshold)");
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await expect(tooltip).toBeHidden();
});

test("the wheel zooms, the background pans, and Fit undoes both", async ({ page, open }) => {
  await open("?autoplay=0");
  const first = await item(page, "read").boundingBox();
  await page.mouse.move(first.x, first.y);
  await page.mouse.wheel(0, -100);
  await expect
    .poll(async () => (await item(page, "read").boundingBox()).width)
    .toBeGreaterThan(first.width * 1.1);
  await drag(page, { x: first.x - 100, y: first.y + 100 }, { x: first.x - 60, y: first.y + 130 });
  const moved = await item(page, "read").boundingBox();
  expect([moved.x - first.x, moved.y - first.y].map(Math.round)).toEqual([40, 30]);
  await expect(page.locator(".minimap")).toBeVisible();

  await page.getByRole("button", { name: "Fit to the screen" }).click();
  await expect(page.locator(".minimap")).toBeHidden();
  expect(await item(page, "read").boundingBox()).toEqual(first);
});

test("in an embed the wheel zooms only with Ctrl", async ({ page, open }) => {
  await open("?autoplay=0&embed=1");
  const width = async () => (await item(page, "read").boundingBox()).width;
  const before = await width();
  await item(page, "read").hover();
  await page.mouse.wheel(0, 100);
  await expect(page.getByText("Hold Ctrl and scroll to zoom")).toBeVisible();
  expect(await width()).toBe(before);
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, 100);
  await expect.poll(width).toBeLessThan(before);
});

test("nothing is drawn while the flow is paused and still", async ({ page, open }) => {
  await page.addInitScript(() => {
    const { fillRect } = CanvasRenderingContext2D.prototype;
    window.fills = 0;
    CanvasRenderingContext2D.prototype.fillRect = function (...rect) {
      window.fills += 1;
      fillRect.apply(this, rect);
    };
  });
  const fillsInTenFrames = () =>
    page.evaluate(async () => {
      const before = window.fills;
      for (let frame = 0; frame < 10; frame += 1) await new Promise(requestAnimationFrame);
      return window.fills - before;
    });
  await open();
  expect(await fillsInTenFrames()).toBeGreaterThan(0);
  await page.evaluate(() => headroom.pause());
  // The diagnosis has one mark to draw.
  await expect(page.getByText(/is too slow/).first()).toBeVisible();
  await expect.poll(fillsInTenFrames).toBe(0);
  expect(await fillsInTenFrames()).toBe(0);
});

test("the canvas exports as SVG and as PNG", async ({ page, open }) => {
  await open("?autoplay=0");
  await seek(page, 15);
  const exported = async (name) => {
    const download = page.waitForEvent("download");
    await page.getByRole("button", { name: "Actions", exact: true }).click();
    await page.getByRole("menuitem", { name }).click();
    return fs.readFileSync(await (await download).path());
  };
  const texts = await page.evaluate(
    (svg) =>
      [...new DOMParser().parseFromString(svg, "image/svg+xml").querySelectorAll("text")].map(
        (it) => it.textContent,
      ),
    String(await exported("Canvas as SVG")),
  );
  expect(texts).toEqual(
    expect.arrayContaining(["Write to database", "Held by back pressure", "Full"]),
  );

  // A column of boxes of 352 by 128 from y = 0, with margins of 32 and 40, at twice the size.
  const lowest = await item(page, "write").evaluate((it) => parseFloat(it.style.top));
  const png = await exported("Canvas as PNG");
  expect([png.toString("latin1", 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([
    "PNG",
    2 * (352 + 64),
    2 * (lowest + 128 + 80),
  ]);
});

test("the help for the keyboard shows after a key, and not after a click", async ({
  page,
  open,
}) => {
  await open("?autoplay=0");
  await all(page, "PROCESSOR")
    .first()
    .click({ position: { x: 60, y: 60 } });
  await expect(page.locator(".canvas-surface")).toBeFocused();
  await expect(page.locator(".canvas-keys")).toBeHidden();
  await page.keyboard.press("ArrowDown");
  await expect(page.locator(".canvas-keys")).toBeVisible();
});

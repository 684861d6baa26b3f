import fs from "node:fs";
import { all, item, load, pointOf } from "./support/canvas.js";
import { choose } from "./support/files.js";
import { expect, expectAccessible, test } from "./support/index.js";

// The first scenario at 00:12:00: the second queue has been full for two minutes.
const JAMMED = "?view=pipes&autoplay=0&start=720";

const view = (page, name) => page.getByRole("button", { name, exact: true });

async function press(page, element) {
  const { x, y } = await pointOf(element);
  await page.mouse.click(x, y);
}

test("a paused picture has its rates and NiFi's tooltips, and the switch keeps the selection", async ({
  page,
  open,
}) => {
  await open(JAMMED);
  await expect(item(page, "to-convert")).toHaveAccessibleName(/50\/s in, 33\/s out/);
  await expect(item(page, "convert")).toHaveAccessibleName(/1 task: Held back/);
  await expectAccessible(page);

  const bar = await pointOf(item(page, "to-write").locator("[data-bar=count]"));
  await page.mouse.move(bar.x, bar.y);
  await expect(page.getByRole("tooltip")).toContainText("100% full (based on 10,000 Object");

  await press(page, item(page, "to-write"));
  for (const name of ["NiFi", "Pipes"]) {
    await view(page, name).click();
    await expect(view(page, name)).toHaveAttribute("aria-pressed", "true");
    await expect(item(page, "to-write")).toHaveAttribute("aria-selected", "true");
    // Each view is fitted anew.
    for (const id of ["read", "write"])
      await expect(item(page, id)).toBeInViewport({ ratio: 0.99 });
  }

  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Export" }).click();
  await page.getByRole("menuitem", { name: "Canvas as SVG" }).click();
  expect(fs.readFileSync(await (await download).path(), "utf8")).toContain("Full: back pressure");
});

test("an imported flow opens as NiFi draws it", async ({ page, open }) => {
  await open("?autoplay=0");
  await view(page, "Pipes").click();
  await page.locator("#file-picker").setInputFiles("crates/nifi/tests/fixtures/orders.json");
  await expect(view(page, "NiFi")).toHaveAttribute("aria-pressed", "true");
});

test("it runs across a wide window and down a narrow one", async ({ page, open }) => {
  await open(JAMMED);
  const way = async () => {
    const [from, to] = [await pointOf(item(page, "read")), await pointOf(item(page, "write"))];
    return [Math.sign(Math.round(to.x - from.x)), Math.sign(Math.round(to.y - from.y))];
  };
  await expect.poll(way).toEqual([1, 0]);
  await page.setViewportSize({ width: 390, height: 1000 });
  await expect.poll(way).toEqual([0, 1]);
});

test("of a large flow it shows the jam, and then follows the selection", async ({ page, open }) => {
  await open("?view=pipes&autoplay=0");
  const components = Array.from({ length: 40 }, (_, at) => ({
    id: `p${at}`,
    name: `Step ${at}`,
    group: "root",
    position: { x: 0, y: 240 * at },
    state: "STOPPED",
    processor: { type: "UpdateAttribute", relationships: ["success"] },
  }));
  const connections = components.slice(1).map(({ id }, at) => ({
    id: `c${at}`,
    group: "root",
    source: `p${at}`,
    destination: id,
    relationships: ["success"],
    objectThreshold: 10,
    sizeThreshold: "1 GB",
    backlog: { count: at === 20 ? 10 : 1, size: "1 KB" },
  }));
  await load(page, { components, connections });
  await expect(item(page, "c20")).toHaveAttribute("data-state", "full");
  await expect(all(page, "PROCESSOR")).toHaveCount(6);

  await press(page, item(page, "p23"));
  await expect(item(page, "c24")).toHaveAttribute("data-queued", "1");
  await expect(item(page, "p23")).toHaveAttribute("aria-selected", "true");
});

test("a new flow opens where it can be built", async ({ page, open }) => {
  await open("?view=pipes&autoplay=0");
  await choose(page, "Open", "New flow");
  await expect(page.locator(".toolbar .part").first()).toBeVisible();
});

// The canvas in a user's verbs.

import { expect } from "@playwright/test";

/**
 * @typedef {import("@playwright/test").Page} Page
 * @typedef {import("@playwright/test").Locator} Locator
 * @typedef {{ x: number, y: number }} Point
 */

/**
 * Opens a flow of these parts, paused at its start.
 * @param {Page} page
 * @param {object} [parts] `components`, `connections` and so on, as in a scenario file
 */
export async function load(page, parts = {}) {
  const flow = {
    headroom: 1,
    seed: 1,
    startMillis: 0,
    groups: [{ id: "root", name: "Test" }],
    components: [],
    connections: [],
    ...parts,
  };
  await page.evaluate(`headroom.load(${JSON.stringify(JSON.stringify(flow))})`);
  await page.evaluate("headroom.pause().then(() => headroom.seek(0))");
}

/**
 * The boxes or connections of a kind, from the top down.
 * @param {Page} page
 * @param {string} kind `PROCESSOR`, `FUNNEL`, `INPUT_PORT`, `group`, `label`, `connection`
 */
export function all(page, kind) {
  return page.locator(`.canvas-twin > [data-kind="${kind}"]`);
}

/**
 * A box or a connection, by its id or its name.
 * @param {Page} page
 * @param {string} name
 */
export function item(page, name) {
  return page.locator(`.canvas-twin > :is([data-id="${name}"], [data-name="${name}"])`);
}

/**
 * A point of an element, as fractions of its width and height.
 * @param {Locator} element
 * @returns {Promise<Point>}
 */
export async function pointOf(element, across = 0.5, down = 0.5) {
  const box = await element.boundingBox();
  if (!box) throw new Error(`${element} is not on the page`);
  return { x: box.x + box.width * across, y: box.y + box.height * down };
}

/**
 * @param {Page} page
 * @param {Point} from
 * @param {Point} to
 */
export async function drag(page, from, to) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 3 });
  await page.mouse.up();
}

/**
 * Adds a processor below the selected one, and fits the flow to the screen.
 * @param {Page} page
 * @param {string} type
 */
export async function addProcessor(page, type) {
  await page.getByRole("button", { name: "Add processor" }).click();
  await page.getByRole("dialog").getByText(type, { exact: true }).click();
  await expect(item(page, type)).toBeVisible();
  await page.getByRole("button", { name: "Fit to the screen" }).click();
}

/**
 * Drags a connection from the middle of one box to another, and takes the relationship offered.
 * @param {Page} page
 * @param {string} from
 * @param {string} to
 */
export async function connect(page, from, to) {
  const before = await all(page, "connection").count();
  await drag(page, await pointOf(item(page, from)), await pointOf(item(page, to), 0.2, 0.7));
  const add = page.getByRole("dialog").getByRole("button", { name: "Add", exact: true });
  await expect(add.or(all(page, "connection").nth(before))).toBeVisible();
  if (await add.isVisible()) await add.click();
  await expect(all(page, "connection")).toHaveCount(before + 1);
}

/**
 * Chooses from the context menu of a box or a connection.
 * @param {Page} page
 * @param {Locator} target
 * @param {string} action
 */
export async function choose(page, target, action) {
  await target.click({ button: "right" });
  await page.getByRole("menuitem", { name: action, exact: true }).click();
}

/**
 * Builds a valid line of processors on an empty canvas, by pointer alone. Each is named after its type.
 * @param {Page} page
 * @param {string[]} types
 */
export async function buildLine(page, types) {
  for (const type of types) await addProcessor(page, type);
  for (const [at, type] of types.slice(1).entries()) await connect(page, types[at], type);
  for (const type of types) {
    const label = await item(page, type).getAttribute("aria-label");
    if (label?.includes("nor terminated")) {
      await choose(page, item(page, type), "Auto-terminate unused relationships");
    }
  }
}

/**
 * Waits until neither element covers any of the other.
 * @param {Locator} one
 * @param {Locator} other
 */
export async function expectApart(one, other) {
  const overlap = async () => {
    const [a, b] = [await one.boundingBox(), await other.boundingBox()];
    if (!a || !b) return "one is not shown";
    const across = a.x < b.x + b.width && b.x < a.x + a.width;
    return across && a.y < b.y + b.height && b.y < a.y + a.height;
  };
  await expect.poll(overlap).toBe(false);
}

// A lesson's panel in a learner's verbs.

import fs from "node:fs";

/**
 * @typedef {import("@playwright/test").Page} Page
 * @typedef {import("@playwright/test").Locator} Locator
 */

/** @param {string} name that of a lesson of the course */
export const read = (name) => JSON.parse(fs.readFileSync(`public/lessons/${name}.json`, "utf8"));

/** @param {Page} page */
export const panel = (page) => page.locator(".lesson");

/** @type {(page: Page, name: string | RegExp) => Locator} */
export const button = (page, name) => panel(page).getByRole("button", { name, exact: true });

/** @type {(page: Page, name: string | RegExp) => Promise<void>} */
export const press = (page, name) => button(page, name).click();

/** @type {(page: Page, flow: object) => Promise<void>} */
export const load = (page, flow) =>
  page.evaluate(`headroom.load(${JSON.stringify(JSON.stringify(flow))})`);

/** @type {(scope: Locator, name: string | RegExp, text: string) => Promise<void>} */
export async function enter(scope, name, text) {
  const field = scope.getByRole("textbox", { name }).last();
  await field.fill(text);
  await field.blur();
}

/**
 * Presses a button that plays, and turns the speed up so as not to wait for it.
 * @type {(page: Page, name: string | RegExp) => Promise<void>}
 */
export async function run(page, name) {
  await press(page, name);
  await page.evaluate("headroom.setSpeed(3600)");
}

// Handing files to the page.

import path from "node:path";

/** @typedef {import("@playwright/test").Page} Page */

/** @param {string} name */
export const fixture = (name) =>
  path.join(import.meta.dirname, "../../crates/nifi/tests/fixtures", name);

/**
 * @param {Page} page
 * @param {string} menu
 * @param {string} item
 */
export async function choose(page, menu, item) {
  await page.locator(".header").getByRole("button", { name: menu, exact: true }).click();
  await page.getByRole("menuitem", { name: item }).click();
}

/**
 * @param {Page} page
 * @param {string[]} files
 */
export async function pick(page, ...files) {
  const chooser = page.waitForEvent("filechooser");
  await choose(page, "Open", "Open a file");
  await (await chooser).setFiles(files);
}

/**
 * Only the browser itself can drop a folder.
 * @param {Page} page
 * @param {string[]} files
 */
export async function drop(page, ...files) {
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
    await browser.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
  }
}

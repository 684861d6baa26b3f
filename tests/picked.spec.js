// Files that hold something else: a link, or one flow in a zip.

import fs from "node:fs";
import { zipSync } from "fflate";
import { fixture } from "./support/files.js";
import { expect, test } from "./support/index.js";
import { clock, fragment, jam, queued, title } from "./time-helpers.js";

const pick = (page, name, content) =>
  page
    .locator("#file-picker")
    .setInputFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });

test("a link in a file waits at its playhead", async ({ page, open }) => {
  await open();
  await pick(page, "link.txt", `https://example.org/${fragment(jam(), { seconds: 50 })}\r\n`);
  await expect(title(page)).toHaveText("Jam");
  await expect(clock(page)).toHaveText("00:00:50");
  await expect(page.getByRole("button", { name: "Play", exact: true })).toBeVisible();
  expect(await queued(page)).toBeCloseTo(50 * 6, -1);
});

test("a zip of one flow opens as that flow", async ({ page, open }) => {
  await open("?autoplay=0");
  await pick(page, "a.zip", zipSync({ "a.xml": fs.readFileSync(fixture("orders.template.xml")) }));
  await expect(title(page)).toHaveText("Orders");
});

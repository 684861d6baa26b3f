// Files that hold something else: a link, or one flow in a zip.

import fs from "node:fs";
import { zipSync } from "fflate";
import { fixture } from "./support/files.js";
import { expect, started, test } from "./support/index.js";
import { shortLesson } from "./support/lesson.js";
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

test("a reload comes back to a link in a file, and not to the address's", async ({
  page,
  open,
}) => {
  await open(fragment(jam({ name: "In the address" })));
  const mail = `Look at this:\r\n<https://example.org/${fragment(jam(), { seconds: 50 })}>\r\nAnna`;
  await pick(page, "link.txt", mail);
  await expect(title(page)).toHaveText("Jam");
  await page.reload();
  await started(page);
  await expect(title(page)).toHaveText("Jam");
  await expect(clock(page)).toHaveText("00:00:50");

  await pick(page, "lesson.txt", fragment(shortLesson()));
  await expect(title(page)).toHaveText("A short lesson");
  await page.reload();
  await started(page);
  await expect(title(page)).toHaveText("A short lesson");
});

test("a zip of one flow opens as that flow", async ({ page, open }) => {
  await open("?autoplay=0");
  await pick(page, "a.zip", zipSync({ "a.xml": fs.readFileSync(fixture("orders.template.xml")) }));
  await expect(title(page)).toHaveText("Orders");
});

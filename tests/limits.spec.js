// What is too much ends in a message, and the page goes on answering.

import { gzipSync } from "node:zlib";
import { clock } from "./support/app.js";
import { load } from "./support/canvas.js";
import { expect, test } from "./support/index.js";
import { fragment, title } from "./time-helpers.js";

const MEGABYTE = 1 << 20;

test("a file past a limit is refused by that limit, and the open flow stays", async ({
  page,
  open,
}) => {
  await open("?autoplay=0");
  const before = await title(page).innerText();
  const entities = `<!ENTITY a "ha"><!ENTITY b "${"&a;".repeat(1000)}">`;
  const files = {
    "256 MB": Buffer.concat(Array(300).fill(gzipSync(Buffer.alloc(MEGABYTE, " ")))),
    "100 groups": `<flowController><rootGroup>${"<processGroup>".repeat(5000)}`,
    DOCTYPE: `<!DOCTYPE template [${entities}]><template><name>&b;</name></template>`,
  };
  for (const [limit, content] of Object.entries(files)) {
    const file = { name: "flow", mimeType: "", buffer: Buffer.from(content) };
    await page.locator("#file-picker").setInputFiles(file);
    await expect(page.locator(".notices")).toContainText(limit);
  }
  await expect(title(page)).toHaveText(before);
});

test("a link that unpacks past its limit is refused", async ({ page, open }) => {
  await open(`?autoplay=0${fragment({ headroom: 1, padding: " ".repeat(64 * MEGABYTE) })}`);
  await expect(page.locator(".notices")).toContainText("64 MB");
});

test("a seek that would take years through a loop of no time can be called off", async ({
  page,
  open,
}) => {
  const part = (id, y, more) => ({ id, group: "root", position: { x: 0, y }, ...more });
  const queue = (source, destination) => ({
    ...{ id: `${source}-${destination}`, group: "root", source, destination },
    ...{ objectThreshold: 0, sizeThreshold: "0 B" },
  });
  const schedule = { period: "1 day" };
  await open("?autoplay=0");
  await load(page, {
    settings: { boredYield: "0 sec" },
    components: [
      part("in", 0, {
        processor: { type: "GenerateFlowFile", relationships: ["success"], schedule },
      }),
      part("a", 300, { kind: "FUNNEL" }),
      part("b", 600, { kind: "FUNNEL" }),
    ],
    connections: [queue("in", "a"), queue("a", "b"), queue("b", "a")],
  });
  await page.evaluate(() => void headroom.seek(1e300));
  await expect.poll(() => clock(page)).toBeGreaterThan(0);
  await page.evaluate(() => headroom.seek(0));
  expect(await clock(page)).toBe(0);
  await expect(page.evaluate(() => headroom.seek(NaN))).rejects.toThrow("milliseconds");
  await expect(page.evaluate(() => headroom.setSpeed(NaN))).rejects.toThrow("above 0");
});

// A flow whose figures can be worked out by hand, and a user's verbs for the timeline.

import { inflateSync } from "node:zlib";
import { expect } from "./support/index.js";

export { fragment } from "./support/link.js";

/**
 * Ten FlowFiles arrive a second and each task of the writer takes four. With one task the queue
 * gains six a second, and its 600 places are full after 100 seconds.
 */
export function jam({ name = "Jam", script = [], random = false, rate = 10 } = {}) {
  const origins = { serviceTime: "entered", arrivals: "entered", size: "entered" };
  const processor = (id, name, y, processor) => ({
    id,
    name,
    group: "root",
    position: { x: 0, y },
    processor: { relationships: ["success"], ...processor },
  });
  return {
    headroom: 1,
    seed: 1,
    startMillis: 0,
    groups: [{ id: "root", name }],
    components: [
      processor("reader", "Reader", 0, {
        type: "Source",
        workload: { arrivals: { rate, random }, origins },
      }),
      processor("writer", "Writer", 300, {
        type: "Sink",
        autoTerminated: ["success"],
        workload: { serviceTime: "250 ms", origins },
      }),
    ],
    connections: [
      {
        id: "queue",
        group: "root",
        source: "reader",
        destination: "writer",
        relationships: ["success"],
        objectThreshold: 600,
        sizeThreshold: "1 GB",
      },
    ],
    script,
  };
}

/** The text that a link holds. */
export function unpack(link) {
  return inflateSync(Buffer.from(link.split("/").at(-1), "base64url")).toString();
}

export const clock = (page) => page.getByRole("timer");
export const rail = (page) => page.getByRole("slider", { name: "Timeline" });
export const marks = (page) => page.locator(".timeline-mark");
export const title = (page) => page.getByRole("heading", { level: 1 });
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const seek = (page, seconds) => page.evaluate((ms) => headroom.seek(ms), seconds * 1000);

export async function choose(page, menu, item) {
  await press(page, menu);
  await page.getByRole("menu").getByText(item, { exact: true }).click();
}

export async function queued(page) {
  const status = await page.evaluate(() => headroom.status());
  return status.processGroupStatus.aggregateSnapshot.flowFilesQueued;
}

/** Where a moment is on the rail, in the page. */
export async function placeOf(page, seconds) {
  const box = await rail(page).boundingBox();
  const length = Number(await rail(page).getAttribute("aria-valuemax"));
  return [box.x + (box.width * seconds) / length, box.y + 7];
}

/** Fills in the timeline's dialog: choices by their label, then text fields. */
export async function schedule(page, choices, fields) {
  await press(page, "Schedule an incident");
  const dialog = page.getByRole("dialog");
  for (const [name, label] of Object.entries(choices)) {
    await dialog.getByLabel(name, { exact: true }).selectOption({ label });
  }
  for (const [name, text] of Object.entries(fields)) {
    await dialog.getByLabel(name, { exact: true }).fill(text);
  }
  await press(page, "Schedule");
  await expect(dialog).toBeHidden();
}

export const stopWriter = (page, time) =>
  schedule(page, { "What happens": "Stop", Where: "Writer" }, { Time: time });

export async function shareLink(page) {
  await press(page, "Share");
  const link = await page.getByRole("textbox", { name: "Link", exact: true }).inputValue();
  await page.keyboard.press("Escape");
  return link;
}

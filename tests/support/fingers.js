// Fingers on a touch screen. Playwright itself only taps.

/** @typedef {import("./canvas.js").Point} Point */

const STEPS = [0.25, 0.5, 0.75, 1];

/** @param {import("@playwright/test").Page} page */
export async function fingersOn(page) {
  const session = await page.context().newCDPSession(page);
  /** @type {(type: "touchStart" | "touchMove" | "touchEnd", touchPoints: Point[]) => Promise<unknown>} */
  const touch = (type, touchPoints) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints });

  /** Moves each finger from its first point to its second. @param {[Point, Point][]} ways */
  async function swipe(...ways) {
    const at = (/** @type {number} */ share) =>
      ways.map(([a, b]) => ({ x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share }));
    await touch("touchStart", at(0));
    for (const share of STEPS) await touch("touchMove", at(share));
    // Lifted in motion it would be a fling, and the next tap would only stop that.
    await page.waitForTimeout(150);
    await touch("touchEnd", []);
  }

  return {
    /** @type {(from: Point, to: Point) => Promise<void>} */
    drag: (from, to) => swipe([from, to]),

    /** From one distance between two fingers to another. @type {(centre: Point, from: number, to: number) => Promise<void>} */
    pinch({ x, y }, from, to) {
      /** @type {(side: number) => [Point, Point]} */
      const way = (side) => [
        { x: x + side * from, y },
        { x: x + side * to, y },
      ];
      return swipe(way(-0.5), way(0.5));
    },

    /** The taps carry their times, so a busy machine cannot part them. @param {Point} point */
    async doubleTap(point) {
      const start = Date.now() / 1000;
      for (const step of [0, 1, 2, 3]) {
        await session.send("Input.dispatchTouchEvent", {
          type: step % 2 ? "touchEnd" : "touchStart",
          touchPoints: step % 2 ? [] : [point],
          timestamp: start + step * 0.05,
        });
      }
    },

    /** @type {(point: Point, until: () => Promise<void>) => Promise<void>} */
    async hold(point, until) {
      await touch("touchStart", [point]);
      await until();
      await touch("touchEnd", []);
    },
  };
}

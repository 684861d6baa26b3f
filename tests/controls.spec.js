import { clock, queues, seek } from "./support/app.js";
import { expect, test } from "./support/index.js";

const button = (page, name) => page.locator(".controls").getByRole("button", { name });

test("play, pause, step and reset move the clock", async ({ page, open }) => {
  await open("?autoplay=0&speed=30");
  await expect(page.getByRole("timer")).toHaveText("00:00:00");

  await button(page, "Step 30 s").click();
  await button(page, "Step 30 s").click();
  await expect(page.getByRole("timer")).toHaveText("00:01:00");
  // 50 a second in, and one out every 30 ms.
  expect((await queues(page))["to-write"].flowFilesQueued).toBeCloseTo(1000, -1);

  await button(page, "Play").click();
  await expect.poll(() => clock(page)).toBeGreaterThan(70);
  await expect(button(page, "Pause")).toBeFocused();
  await button(page, "Back to the start").click();
  await expect(page.getByRole("timer")).toHaveText("00:00:00");
  await expect(button(page, "Play")).toBeVisible();
  expect((await queues(page))["to-write"].flowFilesQueued).toBe(0);
});

test("the space bar plays and pauses", async ({ page, open }) => {
  await open("?autoplay=0");
  await page.keyboard.press("Space");
  await expect(button(page, "Pause")).toBeVisible();
  await page.keyboard.press("Space");
  await expect(button(page, "Play")).toBeVisible();
});

test("full speed shows the speed reached", async ({ page, open }) => {
  await open();
  await page.getByRole("combobox", { name: "Speed", exact: true }).selectOption("Max");
  await expect(page.locator(".clock small")).toHaveText(/^at [\d,.]+×$/);
  await button(page, "Pause").click();
  await expect(page.locator(".clock small")).toBeEmpty();
});

test("a paused page asks nothing of the engine and draws nothing", async ({ page, open }) => {
  await page.addInitScript(() => {
    window.calls = 0;
    const count = (owner, name) => {
      const call = owner[name];
      owner[name] = function (...args) {
        window.calls += 1;
        return call.apply(this, args);
      };
    };
    count(Worker.prototype, "postMessage");
    count(window, "requestAnimationFrame");
  });
  await open();
  await expect.poll(() => clock(page)).toBeGreaterThan(10);
  await button(page, "Pause").click();
  const callsInASecond = async () => {
    await page.evaluate(() => (window.calls = 0));
    await page.waitForTimeout(1000);
    return page.evaluate(() => window.calls);
  };
  await expect.poll(callsInASecond).toBe(0);
  await button(page, "Play").click();
  expect(await callsInASecond()).toBeGreaterThan(0);
});

/** Makes the next requests to any worker fail, as a crash in the engine does. */
async function breakWorkers(page) {
  await page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message, transfer) {
      if (!message.bytes || !(window.crashes > 0)) return post.call(this, message, transfer);
      window.crashes -= 1;
      setTimeout(() => this.dispatchEvent(new ErrorEvent("error", { message: "crashed" })));
    };
  });
  return (crashes) => page.evaluate((count) => (window.crashes = count), crashes);
}

test("when the worker dies, the run comes back from the document", async ({ page, open }) => {
  const crash = await breakWorkers(page);
  await open("?autoplay=0&panels=controls");
  await seek(page, 12);
  const before = await queues(page);
  await seek(page, 11);

  await crash(1);
  await seek(page, 12);
  expect(await page.evaluate(() => window.crashes)).toBe(0);
  expect(await queues(page)).toEqual(before);
  await expect(page.locator(".notices")).toBeEmpty();
});

test("an engine that keeps dying pauses the run and says so", async ({ page, open }) => {
  const crash = await breakWorkers(page);
  await open("?panels=controls");
  await crash(Infinity);
  await expect(page.locator(".notices")).toContainText("The simulation stopped unexpectedly");
  await expect(button(page, "Play")).toBeVisible();

  const stoppedAt = await clock(page);
  await crash(0);
  await page.getByRole("button", { name: "Try again" }).click();
  await expect.poll(() => clock(page)).toBeGreaterThan(stoppedAt + 10);
});

test("a trap in the page's own module asks for a reload", async ({ page, open, allowError }) => {
  allowError(/RuntimeError|a trap|panicked|unreachable/);
  await open();
  const notice = page.getByRole("alert").filter({ hasText: "stopped on a fault" });
  await expect(notice).toHaveCount(0);
  await page.evaluate(() => {
    CanvasRenderingContext2D.prototype.fill = () => {
      throw new WebAssembly.RuntimeError("a trap");
    };
  });
  await expect(notice).toBeInViewport();
  await expect(notice).toContainText("Reload the page");
});

test("the language and the theme are kept for the next visit", async ({ page, open }) => {
  await open("?autoplay=0");
  for (const choice of ["Dark theme", "Русский"]) {
    await page.getByRole("button", { name: "Language and appearance" }).click();
    await page.getByRole("menuitemcheckbox", { name: choice }).click();
  }
  await expect(button(page, "Воспроизвести")).toBeVisible();
  await open("?autoplay=0");
  await expect(page.locator("html")).toHaveAttribute("lang", "ru");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
});

test("an unknown scenario is named, and the usual one opens", async ({
  page,
  open,
  allowError,
}) => {
  allowError(/404/);
  await open("?scenario=no-such-thing&autoplay=0");
  await expect(page.locator(".notices")).toContainText("“no-such-thing” could not be loaded");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("A slow database");
});

// A package in the hands of a real SCORM runtime, which two learners reach from one browser.

import { strFromU8, unzipSync } from "fflate";
import { download, embedded, html, openEmbedTab, test } from "./support/hosts.js";
import { expect } from "./support/index.js";
import { button, finishShort, panel, press, shortLesson } from "./support/lesson.js";
import { fragment } from "./support/link.js";

const LMS = html(`<script src="scorm-again/dist/scorm12.js"></script>
  <script>
    function signIn(kept = {}) {
      window.API = new Scorm12API({ logLevel: 5 });
      API.loadFromJSON(kept);
    }
  </script>`);

/** Exports a lesson, and leaves the page at an LMS that has it. */
async function install(page, host, info) {
  await openEmbedTab(page);
  const files = unzipSync(await download(page, "SCORM 1.2 package", info.outputPath("scorm.zip")));
  Object.assign(host.pages, { "sco.html": strFromU8(files["index.html"]), "index.html": LMS });
  await page.goto(host.url);
}

const record = (page) => page.evaluate("JSON.parse(JSON.stringify(API.renderCommitCMI(true))).cmi");

const LAUNCHES = {
  "a new window": async (page) => {
    const opened = page.waitForEvent("popup");
    await page.evaluate(() => void open("sco.html", "", "width=1200,height=800"));
    const app = await opened;
    return { app, close: () => app.close({ runBeforeUnload: true }) };
  },
  "a frame": async (page) => {
    await page.evaluate(() => {
      document.body.innerHTML = `<iframe src="sco.html" width="1200" height="700"></iframe>`;
    });
    const close = () => page.locator("iframe").evaluate((it) => (it.src = "about:blank"));
    return { app: await embedded(page), close };
  },
};

for (const [place, launch] of Object.entries(LAUNCHES)) {
  test(`in ${place}, each learner has their own record`, async ({ page, open, host }, info) => {
    await open(fragment(shortLesson()));
    await install(page, host, info);
    async function session(kept, work) {
      await page.evaluate(`signIn(${JSON.stringify(kept)})`);
      const { app, close } = await launch(page);
      await work(app);
      await close();
      await page.waitForFunction("API.isTerminated()");
      return record(page);
    }

    const first = await session({}, async (app) => {
      await press(app, "Skip");
      await press(app, "Back");
      await app.evaluate(() => location.reload());
      await app.waitForFunction(
        () => performance.getEntriesByType("navigation")[0]?.type === "reload",
      );
      await finishShort(app, "500");
      await expect(button(app, "Hand in")).toHaveCount(0);
      await expect(app.locator(".lesson-banner")).toHaveCount(0);
      await app.evaluate(() => {
        const later = Date.now() + 25 * 3_600_000;
        Date.now = () => later;
      });
    });
    expect(first.core).toMatchObject({ lesson_status: "passed", score: { raw: "100" } });
    expect(first.core.session_time).toMatch(/^25:0\d:\d\d$/);

    const second = await session({}, async (app) => {
      await expect(panel(app).getByRole("heading", { name: "Guess" })).toBeVisible();
      expect((await record(page)).core.lesson_status).toBe("incomplete");
      await finishShort(app, "900");
    });
    expect(second.core).toMatchObject({ lesson_status: "failed", score: { raw: "25" } });
  });
}

test("a package reports on its own lesson alone, or says that it cannot", async ({
  page,
  open,
  host,
}, info) => {
  await open("?lesson=fast-and-slow");
  await install(page, host, info);
  await page.evaluate("signIn()");
  const { app } = await LAUNCHES["a new window"](page);
  const result = panel(app).getByRole("heading", { name: "Your result" });
  await expect(async () => {
    await app.locator(".lesson-foot .on").click({ timeout: 1000 });
    await expect(result).toBeVisible({ timeout: 100 });
  }).toPass({ intervals: [0] });
  await expect.poll(async () => (await record(page)).core.lesson_status).toBe("failed");
  await expect(app.getByRole("button", { name: /Next lesson|All lessons/ })).toHaveCount(0);

  const before = await record(page);
  await app.evaluate((hash) => (location.hash = hash), fragment(shortLesson()));
  await app.evaluate("headroom.pause()");
  await expect(result).toBeVisible();
  expect(await record(page)).toEqual(before);

  await page.goto("about:blank");
  await press(app, "Back");
  await expect(app.locator(".lesson-banner")).toContainText("not receiving your progress");
  await app.locator(".lesson-foot .on").click();
  await expect(button(app, "Hand in")).toBeVisible();
});

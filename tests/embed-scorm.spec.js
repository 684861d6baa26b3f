import fs from "node:fs";
import { strFromU8, unzipSync } from "fflate";
import { download, embedded, html, openEmbedTab, test } from "./support/hosts.js";
import { expect } from "./support/index.js";

const TITLE = `Queues & <b>"limits"</b>`;

/** An LMS that starts from what it kept last time. */
const lms = (kept) =>
  html(`<script src="scorm-again/dist/scorm12.js"></script>
    <script>
      window.API = new Scorm12API({ logLevel: 4 });
      API.loadFromJSON(${JSON.stringify(kept)});
      window.events = [];
    </script>
    <iframe src="sco.html" width="1200" height="800"></iframe>`);

test("a SCORM package resumes, and reports completion and score", async ({
  page,
  open,
  host,
}, info) => {
  const flow = JSON.parse(fs.readFileSync("public/lessons/fast-and-slow.json", "utf8"));
  Object.assign(flow.lesson, { id: "ours", title: { en: TITLE } });
  await open("?autoplay=0");
  await page.evaluate((text) => headroom.load(text), JSON.stringify(flow));
  await openEmbedTab(page);
  const files = unzipSync(await download(page, "SCORM 1.2 package", info.outputPath("scorm.zip")));

  const manifest = await page.evaluate((xml) => {
    const parsed = new DOMParser().parseFromString(xml, "application/xml");
    const [version, title] = ["schemaversion", "item title"].map(
      (it) => parsed.querySelector(it).textContent,
    );
    return { version, title, launch: parsed.querySelector("resource").getAttribute("href") };
  }, strFromU8(files["imsmanifest.xml"]));
  expect(manifest).toEqual({ version: "1.2", title: TITLE, launch: "index.html" });
  host.pages["sco.html"] = strFromU8(files[manifest.launch]);

  let lesson;
  async function launch(kept) {
    host.pages["index.html"] = lms(kept);
    await page.goto(host.url);
    const app = await embedded(page);
    await app.evaluate(() => {
      for (const name of ["step", "goal", "finished"]) {
        addEventListener(`headroom:${name}`, ({ detail }) =>
          parent.events.push({ name, ...detail }),
        );
      }
    });
    lesson = app.locator(".lesson");
    return app;
  }
  async function leave() {
    await page.locator("iframe").evaluate((frame) => (frame.src = "about:blank"));
    await page.waitForFunction("API.isTerminated()");
    return page.evaluate("JSON.parse(JSON.stringify(API.renderCommitCMI(true))).cmi");
  }
  const press = (name) => lesson.getByRole("button", { name, exact: true }).click();
  const answer = (choice) => lesson.locator(`[data-choice="${choice}"]`).click();

  await launch({});
  await press("Next");
  await answer(0);
  await press("Next");
  const kept = await leave();
  expect(kept.core).toMatchObject({
    lesson_status: "incomplete",
    lesson_location: "3",
    exit: "suspend",
  });

  const app = await launch({
    suspend_data: kept.suspend_data,
    core: { lesson_status: "incomplete" },
  });
  const threshold = lesson.getByRole("textbox", { name: /Object Threshold/ });
  await threshold.fill("1000");
  await threshold.blur();
  await press("Run and check");
  await app.evaluate(() => headroom.setSpeed(3600));
  await expect(lesson).toContainText("Goal met");
  for (const choice of [2, 1]) {
    await press("Next");
    await answer(choice);
  }
  await press("Finish");
  await expect(lesson).toContainText("Lesson complete.");

  // The wrong answer of the first launch still counts: five points of six.
  const events = await page.evaluate("events");
  expect(events.map((it) => it.name).join(" ")).toMatch(/goal step step (step )?finished$/);
  expect(events.at(-1).statement).toMatchObject({
    object: { id: "urn:headroom:lesson:ours", definition: { name: { en: TITLE } } },
    result: { score: { raw: 83 }, success: true, completion: true },
  });
  expect((await leave()).core).toMatchObject({ lesson_status: "passed", score: { raw: "83" } });
});

// The main paths in Firefox and WebKit. Each leaves a screenshot in `target/test-results`.

import fs from "node:fs";
import { pathToFileURL } from "node:url";
import { Key } from "selenium-webdriver";
import { ENGINES, testIn, watched } from "./support/engines.js";
import { fixture } from "./support/files.js";
import { download, example, html, openEmbedTab } from "./support/hosts.js";
import { expect } from "./support/index.js";
import { shortLesson } from "./support/lesson.js";
import { fragment, jam } from "./time-helpers.js";

const PROCESSORS = '.canvas-twin > [data-kind="PROCESSOR"]';
const READY = '"headroomLoader" in window && !document.getElementById("boot")';

/** Runs in the page. How many pixels of the canvas have NiFi's red of a full queue. */
function redPixels() {
  const canvas = document.querySelector(".canvas-surface canvas");
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return new Uint32Array(data.buffer).filter((it) => it === 0xff4a55ba).length;
}

for (const [name, engine] of Object.entries(ENGINES)) {
  const test = testIn(engine);

  test.describe(name, () => {
    test("a first visit plays in a worker, and draws the queue that fills", async ({ tab }) => {
      const red = `(${redPixels})()`;
      await tab.open("?theme=light");
      await tab.expectText("[role=timer]").toMatch(/00:0[1-9]/);
      expect(await tab.run("document.documentElement.dataset.worker")).toBe("url");
      await tab.run("headroom.pause().then(() => headroom.seek(60_000))");
      const before = await tab.run(red);
      // The last queue gains 1,000 FlowFiles a minute and is full at 10,000.
      await tab.run("headroom.seek(660_000)");
      await tab.expectText(".story [data-line=now]").toContain("This is back pressure");
      await tab.expect(red).toBeGreaterThan(2 * before);
    });

    test("a lesson is taken to its score", async ({ tab }) => {
      await tab.open(fragment(shortLesson()));
      await tab.press("It grows");
      await tab.press("Next");
      await (await tab.find(".lesson input[type=text]")).click();
      await tab.chord(Key.CONTROL, "a");
      await tab.driver.actions().sendKeys("500", Key.ENTER).perform();
      await tab.press("Run and check");
      await tab.run("headroom.setSpeed(3600)");
      await tab.expectText(".lesson").toContain("Goal met");
      await tab.press("Finish");
      await tab.expectText(".lesson-score").toContain("100%");
    });

    test("a figure plays, and its slider drains the queue", async ({ tab }) => {
      const figure = 'document.querySelector("headroom-figure")';
      const queued = `${figure}.seek(300_000).then(() => ${figure}.status())
        .then((it) => it.processGroupStatus.aggregateSnapshot.flowFilesQueued)`;
      tab.site.pages["host.html"] = html(example("figure", tab.site.url));
      await tab.open("host.html");
      await tab
        .expect(`${figure}.shadowRoot?.querySelector("[role=timer]")?.textContent ?? ""`)
        .toMatch(/00:0[1-9]/);
      await tab.run(`${figure}.pause().then(() => ${figure}.seek(0))`);
      expect(await tab.run(queued)).toBeCloseTo(5_000, -2);

      await tab.run(`${figure}.seek(0)`);
      await tab.run(`${figure}.shadowRoot.querySelector(".slider input").focus()`);
      await tab.driver.actions().sendKeys(Key.END).perform();
      await tab.expect(queued).toBeLessThan(100);
    });

    test("a flow and its status are imported and diagnosed, in Russian", async ({ tab }) => {
      await tab.open("?autoplay=0&lang=ru");
      const files = ["list-fetch.json", "list-fetch.status.json"].map(fixture);
      await (await tab.find("#file-picker")).sendKeys(files.join("\n"));
      await tab.expectText(".finding[data-code=slow-step] .seen").toMatch(/7\s000/);
    });

    test("a processor is copied and pasted, and is still there after a reload", async ({ tab }) => {
      await tab.open(`?view=nifi${fragment(jam())}`);
      await tab.point('.canvas-twin > [data-id="writer"]');
      await tab.expectCount('[data-id="writer"][aria-selected=true]').toBe(1);
      await tab.chord(Key.CONTROL, "c");
      await tab.chord(Key.CONTROL, "v");
      await tab.expectCount(PROCESSORS).toBe(3);

      await tab.reload();
      await tab.expectCount(PROCESSORS).toBe(3);
    });

    test("the one file runs from a disk, and to Chromium's state", async ({
      tab,
      page,
      open,
    }, info) => {
      const state = "headroom.pause().then(() => headroom.seek(90_000)).then(headroom.status)";
      await open(`?autoplay=0${fragment(jam({ random: true }))}`);
      const expected = await page.evaluate(state);
      await openEmbedTab(page);
      const path = info.outputPath("flow.html");
      fs.writeFileSync(path, watched(await download(page, "One HTML file", path)));

      await tab.open(pathToFileURL(path).href);
      await tab.expect(READY).toBe(true);
      await tab.expectCount(PROCESSORS).toBe(2);
      expect(await tab.run(state)).toEqual(expected);
      const template = fs.readFileSync(fixture("orders.template.xml"), "utf8");
      await tab.run(`headroom.load(${JSON.stringify(template)})`);
      await tab.expectCount(`${PROCESSORS}[data-name="Store"]`).toBe(1);
    });
  });
}

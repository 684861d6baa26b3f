// Names from a file stay text wherever they are shown or saved, and never cause a request.

import fs from "node:fs";
import { strFromU8, unzipSync } from "fflate";
import { seek } from "./support/app.js";
import { download, openEmbedTab } from "./support/hosts.js";
import { expect, started, test } from "./support/index.js";

/** The test's own server, under a name that counts as outside. */
const elsewhere = (site) => site.url.replace("127.0.0.1", "elsewhere.localhost");

const MARK = "<i class=planted>";
const hostile = (word) =>
  `=${MARK}${word}"'></text></title></script><!--]]>&amp;{$name}\n../Очередь 🚰\u0007`;

/** The first scenario, in which every name, id and relationship is hostile. */
function hostileFlow() {
  const flow = JSON.parse(
    fs
      .readFileSync("public/scenarios/slow-database.json", "utf8")
      .replace(/"(success|to-write|write)"/g, (_, word) => JSON.stringify(hostile(word))),
  );
  const place = (x) => ({ group: "root", position: { x, y: 0 } });
  flow.groups.push({ id: "inner", parent: "root", position: { x: 700, y: 300 } });
  flow.components.push({ id: "port", kind: "INPUT_PORT", ...place(-500) });
  flow.labels = [{ id: "note", text: hostile("note"), width: 200, height: 99, ...place(700) }];
  [...flow.groups, ...flow.components, ...flow.connections].forEach((it, at) => {
    it.name = hostile(at);
    if (!it.processor) return;
    it.processor.version = hostile("version");
    it.processor.workload.origins = {};
  });
  flow.settings.regressions = [{ name: hostile("model"), features: ["time"] }];
  flow.settings.model = hostile("model");
  const stop = { state: "STOPPED" };
  flow.script = [{ at: "9 mins", target: hostile("write"), action: stop }];
  return flow;
}

async function openHostile(page, open, more = {}) {
  await open("?autoplay=0");
  await page.evaluate(
    (text) => {
      self.planted = 0;
      const look = () => (self.planted += document.querySelectorAll(".planted").length);
      new MutationObserver(look).observe(document, { childList: true, subtree: true });
      return headroom.load(text);
    },
    JSON.stringify({ ...hostileFlow(), ...more }),
  );
  await seek(page, 10);
}

/** Presses a button or a menu item, and gives the name and the text of the file that it saves. */
async function saved(page, control) {
  // Chromium drops a page's downloads past ten a second.
  await page.waitForTimeout(120);
  const [file] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return { name: file.suggestedFilename(), text: fs.readFileSync(await file.path(), "utf8") };
}

/** The text of a well-formed XML file in which no name has become an element. */
async function textOf(page, xml) {
  const { strays, text } = await page.evaluate((xml) => {
    const root = new DOMParser().parseFromString(xml, "application/xml").documentElement;
    return { strays: root.querySelectorAll("i, parsererror").length, text: root.textContent };
  }, xml);
  expect(strays).toBe(0);
  return text;
}

async function visitTabs(panel, each = async () => {}) {
  const tabs = await panel.getByRole("tab").all();
  for (const tab of tabs.length ? tabs : [null]) {
    await tab?.click();
    const folded = panel.locator('.section > h3 > [aria-expanded="false"]');
    while (await folded.count()) await folded.first().click();
    await each();
  }
}

test("names stay text in every panel, tooltip, dialog and chart", async ({ page, open }) => {
  test.slow();
  await openHostile(page, open);
  const [inspector, dialog] = [page.locator(".inspector"), page.getByRole("dialog")];
  await expect(page.getByRole("heading", { level: 1 })).toContainText(MARK);

  let tables = "";
  const saveCharts = async () => {
    for (const exports of await inspector.locator(".chart-exports").all()) {
      tables += (await saved(page, exports.getByText("CSV"))).text;
      await textOf(page, (await saved(page, exports.getByText("SVG"))).text);
    }
  };
  await visitTabs(inspector, saveCharts);
  for (const kind of ["connection", "PROCESSOR", "INPUT_PORT", "group", "label"]) {
    const part = page.locator(`.canvas-twin > [data-kind="${kind}"]`).last();
    await part.click();
    await expect(part).toHaveAttribute("aria-selected", "true");
    await visitTabs(inspector, saveCharts);
    if (kind !== "label") await expect(inspector).toContainText(MARK);
  }
  expect(tables).toContain("series,");
  expect(tables).not.toMatch(/(^|\r\n|,)"?[=+@]/);

  await page.locator(".canvas-twin [data-bar]").first().hover();
  await expect(page.getByRole("tooltip")).toBeVisible();
  await page.locator(".timeline-mark").last().hover({ force: true });
  for (const item of ["Assumptions", "Recent work"]) {
    await page.locator(".header").getByRole("button", { name: "Open", exact: true }).click();
    await page.getByRole("menuitem", { name: item }).click();
    await expect(dialog).toContainText(MARK);
    await visitTabs(dialog);
    await page.keyboard.press("Escape");
  }
  expect(await page.evaluate("planted")).toBe(0);
});

test("names stay text in what is exported, and out of its file name", async ({ page, open }) => {
  await openHostile(page, open);
  const exported = async (name) => {
    await page.locator(".header").getByRole("button", { name: "Export", exact: true }).click();
    return saved(page, page.getByRole("menuitem", { name }));
  };
  const picture = await exported("SVG");
  expect(await textOf(page, picture.text)).toContain(`${MARK}0"'></text>`);
  const scenario = await exported("Scenario");
  expect(JSON.parse(scenario.text).groups[0].name).toBe(hostile(0));
  expect(picture.name).toMatch(/^[\p{L}\d][\p{L}\d-]+\.svg$/u);
  expect(scenario.name).toMatch(/^[\p{L}\d][\p{L}\d-]+\.headroom\.json$/u);
});

test("a lesson's words stay text in the SCORM package", async ({ page, open, site }, info) => {
  const far = elsewhere(site);
  const text = `![far](${far}a.png) <img src="${far}b.png"> [link](${far}) ${hostile("text")}`;
  const words = { en: hostile("lesson") };
  const lesson = { id: hostile("id"), title: words, steps: [{ title: words, text: { en: text } }] };
  await openHostile(page, open, { lesson });
  await openEmbedTab(page);
  const files = unzipSync(await download(page, "SCORM 1.2 package", info.outputPath("scorm.zip")));
  expect(Object.keys(files)).toEqual(["imsmanifest.xml", "index.html"]);
  expect(await textOf(page, strFromU8(files["imsmanifest.xml"]))).toContain(`${MARK}lesson"'>`);

  site.pages["packed.html"] = strFromU8(files["index.html"]);
  await page.goto(`${site.url}packed.html`);
  await started(page);
  expect(await page.title()).toContain(`${MARK}lesson"'></text></title></script><!--`);
  await expect(page.locator(".prose")).toContainText(`far <img src="${far}b.png"> link`);
  await expect(page.locator(".planted, .lesson img")).toHaveCount(0);
});

test("an outside request fails a test, from the page or from a worker", async ({
  page,
  open,
  site,
  faults,
  allowError,
}) => {
  const far = elsewhere(site);
  await open("?autoplay=0");
  expect(faults).toEqual([]);
  await page.evaluate((far) => {
    new Image().src = `${far}index.html`;
    const script = `fetch("${far}sw.js", { mode: "no-cors" })`;
    self.worker = new Worker(URL.createObjectURL(new Blob([script])));
  }, far);
  const expected = ["index.html", "sw.js"].map((it) => `An outside request: ${far}${it}`);
  await expect.poll(() => faults.toSorted()).toEqual(expected);
  allowError(/^An outside request/);
});

// What shows before the module has come, and what happens when a file of the site does not.

import fs from "node:fs";
import {
  download,
  embedded,
  expectPlaying,
  holdBack,
  html,
  openEmbedTab,
  test,
} from "./support/hosts.js";
import { expect, serve, siteFolder, started } from "./support/index.js";
import { fragment } from "./support/link.js";

const line = fs.readFileSync("benches/line.json", "utf8");

for (const [way, address] of Object.entries({
  "a first visit": "",
  "a scenario": "?scenario=Throttle&theme=dark",
  "a lesson": "?lesson=upstream",
})) {
  test(`a still picture of ${way} shows while the module loads`, async ({ page, site }) => {
    const release = await holdBack(page, "**/page_bg.wasm");
    await page.goto(site.url + address);
    await expect(page.locator("#still")).toBeVisible();
    const source = await page.locator("#still").getAttribute("src");
    const picture = await (await page.request.get(source)).text();
    release();
    await started(page);
    const { processorStatusSnapshots } = (await page.evaluate(() => headroom.status()))
      .processGroupStatus.aggregateSnapshot;
    expect(processorStatusSnapshots.length).toBeGreaterThan(1);
    for (const it of processorStatusSnapshots) {
      expect(picture).toContain(it.processorStatusSnapshot.name);
    }
  });
}

test("a link shows no picture of another flow", async ({ page, site }) => {
  await holdBack(page, "**/page_bg.wasm");
  await page.goto(site.url + fragment(JSON.parse(line)));
  await expect(page.getByRole("progressbar")).toBeVisible();
  await expect(page.locator("#still")).not.toHaveAttribute("src");
});

test("a module that does not come is not blamed on the browser", async ({
  page,
  site,
  allowError,
}) => {
  allowError(/Failed to load/);
  await page.route(/page_bg\.wasm|packed\.js/, (route) => route.abort());
  await page.goto(site.url);
  await expect(page.getByRole("alert")).toContainText("could not be downloaded");
  await expect(page.getByRole("alert")).not.toContainText("needs WebAssembly");
});

test("the element shows nothing until its host's flow has come", async ({ page, site, host }) => {
  host.pages["line.json"] = line;
  host.pages["index.html"] = html(
    `<script src="${site.url}headroom-sim.js"></script><headroom-sim src="line.json">`,
  );
  const release = await holdBack(page, "**/line.json");
  const asked = page.waitForRequest("**/line.json");
  site.served.length = 0;
  await page.goto(host.url);
  await asked;
  const frame = page.frameLocator("iframe");
  await expect(frame.getByRole("progressbar")).toBeVisible();
  await expect(frame.locator(".app")).toBeHidden();
  expect(site.served.filter((name) => /scenarios|still/.test(name))).toEqual([]);

  release();
  await expect(frame.locator(".flow-name")).toHaveText("Reference line");
  await expectPlaying(await embedded(page));
});

test("an export whose download failed works when it is tried again", async ({
  page,
  open,
  allowError,
}, info) => {
  allowError(/Failed to load/);
  await open("?autoplay=0");
  await page.route("**/one-file.html", (route) => route.abort(), { times: 1 });
  const dialog = await openEmbedTab(page);
  await dialog.getByRole("button", { name: "One HTML file" }).click();
  await expect(dialog).toContainText("Check the connection");
  const file = await download(page, "One HTML file", info.outputPath("flow.html"));
  expect(file.toString()).toContain("headroomPacked");
});

test("a tab whose site has been replaced runs on, and says to reload", async ({
  page,
  allowError,
}, info) => {
  allowError(/404|no such file/);
  const site = await serve(siteFolder);
  await page.goto(site.url);
  await started(page);
  await expectPlaying(page);
  site.folder = info.outputPath();
  site.pages["index.html"] = html('<script src="app-later/loader.js"></script>');

  const template = fs.readFileSync("crates/nifi/tests/fixtures/orders.template.xml", "utf8");
  await expect(page.evaluate((it) => headroom.load(it), template)).rejects.toThrow("Reload");
  await page.getByRole("button", { name: "Open", exact: true }).click();
  await page.getByRole("menuitem").last().click();
  await expect(page.locator(".notices")).toContainText("Reload the page to go on");
  await page.workers()[0].evaluate(() => setTimeout(() => self.close()));
  await expect(page.locator("html")).toHaveAttribute("data-worker", "blob");
  await expectPlaying(page);
  await site.close();
});

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { embedded, example, expectPlaying, expectStill, html, test } from "./support/hosts.js";
import { expect, needs, serve, siteFolder, started } from "./support/index.js";

const line = fs.readFileSync("benches/line.json", "utf8");
const script = (site) => `<script src="${site.url}headroom-sim.js"></script>`;

test("a frame leaves focus, scrolling and storage alone, and rests out of sight", async ({
  page,
  site,
  host,
}) => {
  await page.setViewportSize({ width: 320, height: 700 });
  const filler = '<div style="height: 3000px"></div>';
  host.pages["index.html"] = html(`<input autofocus>${example("iframe", site.url)}${filler}`);
  await page.addInitScript(() => {
    window.stored = [];
    Storage.prototype.setItem = (key) => window.stored.push(key);
  });
  await page.goto(host.url);
  const app = await embedded(page);
  await expectPlaying(app);
  await expect(page.locator("input")).toBeFocused();
  expect(await app.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0);

  await app.locator("canvas").first().hover({ force: true });
  await page.mouse.wheel(0, 1500);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(1000);
  await expectStill(app);
  await page.evaluate(() => scrollTo(0, 0));
  await expectPlaying(app);
  expect(await app.evaluate(() => window.stored)).toEqual([]);
});

test("the element takes calls and reports back pressure", async ({ page, site, host }) => {
  host.pages["index.html"] = html(example("element", site.url));
  await page.goto(host.url);
  await page.locator("#skip").click();
  await expect(page.locator("output")).toContainText("is full");

  const ended = await page.locator("headroom-sim").evaluate(async (sim) => {
    const seen = [];
    document.addEventListener("headroom:backpressure", ({ detail }) => seen.push(detail.active));
    await sim.seek(0);
    return seen;
  });
  expect(new Set(ended)).toEqual(new Set([false]));
  await expect(page.locator("headroom-sim").evaluate((sim) => sim.seek(-1))).rejects.toThrow(
    "from 0",
  );
});

test("the element opens a file of the host, and restarts when told", async ({
  page,
  site,
  host,
  allowError,
}) => {
  allowError(/404/);
  host.pages["line.json"] = line;
  host.pages["index.html"] = html(
    `${script(site)}<headroom-sim src="line.json" start="2" autoplay="0">`,
  );
  await page.goto(host.url);
  const sim = page.locator("headroom-sim");
  expect((await sim.evaluate((it) => it.status())).processGroupStatus).toMatchObject({
    name: "Reference line",
    statsLastRefreshed: "00:00:02 UTC",
  });

  const failure = await sim.evaluate((it) => {
    it.setAttribute("src", "missing.json");
    return new Promise((done) =>
      it.addEventListener("headroom:failed", (event) => done(event.detail)),
    );
  });
  expect(failure.message).toContain("missing.json: HTTP 404");
  await expect(page.frameLocator("iframe").locator(".notices")).toContainText("missing.json");
});

test("a model stays in the host page, and is asked about the run", async ({ page, site, host }) => {
  host.pages["index.html"] = html(`${script(site)}<headroom-sim autoplay="0">`);
  await page.goto(host.url);
  await page.locator("headroom-sim").evaluate((sim) =>
    sim.registerModel("Constant", async (batch) => {
      window.asked = batch;
      return batch.map(() => ({ predictedCountAtNextInterval: 1234 }));
    }),
  );
  const flow = JSON.parse(fs.readFileSync("public/scenarios/slow-database.json", "utf8"));
  flow.settings.model = "Constant";
  const reply = await page.locator("headroom-sim").evaluate(async (sim, flow) => {
    await sim.load(JSON.stringify(flow));
    await sim.seek(180_000);
    return sim.statistics(flow.connections[0].id);
  }, flow);
  expect(reply.connectionStatistics.aggregateSnapshot.predictedCountAtNextInterval).toBe(1234);
  expect(await page.evaluate("asked[0].thresholds.count")).toBeGreaterThan(0);
});

test("the element's script can be imported without a browser", () => {
  const code = `require("node:vm").runInNewContext(require("node:fs").readFileSync(0, "utf8")); console.log("ok")`;
  const input = fs.readFileSync(`${siteFolder}/headroom-sim.js`);
  expect(execFileSync("node", ["-e", code], { input, encoding: "utf8" })).toBe("ok\n");
});

test("ten embeds on one page each answer for themselves", async ({ page, site, host }) => {
  const numbers = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
  const sims = numbers.map((n) => `<headroom-sim autoplay="0" start="${n}"></headroom-sim>`);
  host.pages["index.html"] = html(script(site) + sims.join(""));
  await page.goto(host.url);
  const replies = await page
    .locator("headroom-sim")
    .evaluateAll((all) => Promise.all(all.map((sim) => sim.status())));
  const seconds = replies.map((it) => Number(it.processGroupStatus.statsLastRefreshed.slice(6, 8)));
  expect(seconds).toEqual(numbers);
});

for (const [name, headers] of [
  ["with", { "Access-Control-Allow-Origin": "*" }],
  ["without", {}],
]) {
  test(`a sandboxed frame of another site runs ${name} CORS`, async ({
    page,
    host,
    allowError,
  }) => {
    if (name === "without") allowError(/CORS|ERR_FAILED/);
    const site = await serve(siteFolder, { headers });
    host.pages["index.html"] = html(
      example("iframe", site.url).replace("<iframe", '<iframe sandbox="allow-scripts"'),
    );
    await page.goto(host.url);
    const app = await embedded(page);
    await expectPlaying(app);
    await expect(app.locator("html")).toHaveAttribute("data-worker", "blob");
    await site.close();
  });
}

test("the site runs under the policy that the guide states", async ({ page }) => {
  const site = await serve(siteFolder, { headers: { "Content-Security-Policy": example("csp") } });
  await page.goto(site.url);
  await started(page);
  await expectPlaying(page);
  await page.evaluate((line) => headroom.load(line), line);
  for (const tab of await page.getByRole("tab").all()) await tab.click();
  await page.getByRole("button", { name: "Lessons" }).click();
  await expect(page.getByRole("dialog").locator("svg, img").nth(3)).toBeVisible();
  await expect(page.locator("html")).toHaveAttribute("data-worker", "url");
  await site.close();
});

test("in a reveal.js deck it plays on its slide and hands paging back", async ({
  page,
  site,
  host,
}) => {
  host.pages["index.html"] = html(`
    <link rel="stylesheet" href="reveal.js/dist/reveal.css">
    <div class="reveal"><div class="slides">
      <section>Before</section>${example("reveal", site.url)}<section>After</section>
    </div></div>
    <script src="reveal.js/dist/reveal.js"></script><script>Reveal.initialize()</script>`);
  await page.goto(host.url);
  await expect(page.locator(".reveal.ready")).toBeVisible();
  await page.keyboard.press("PageDown");
  const app = await embedded(page);
  await expectPlaying(app);

  await app
    .locator("canvas")
    .first()
    .click({ force: true, position: { x: 5, y: 200 } });
  await page.keyboard.press("PageDown");
  await expect(page.locator("section.present")).toHaveText("After");
});

test("it runs in a page that MkDocs built", async ({ page, site, host }, info) => {
  const mkdocs = needs("MKDOCS");
  fs.mkdirSync(info.outputPath("docs"));
  fs.writeFileSync(info.outputPath("docs/index.md"), example("mkdocs-page"));
  // The theme would fetch its highlighter from another site.
  const base = "site_name: Course\ntheme: { name: mkdocs, highlightjs: false }\n";
  fs.writeFileSync(info.outputPath("mkdocs.yml"), base + example("mkdocs", site.url));
  execFileSync(mkdocs, ["build", "--quiet"], { cwd: info.outputPath() });
  host.folder = info.outputPath("site");

  await page.goto(host.url);
  await expectPlaying(await embedded(page));
});

import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { clock, queues, seek } from "./support/app.js";
import { expect, siteFolder, test } from "./support/index.js";

const BUDGET = 700_000;

test.skip(siteFolder !== "dist", "only the release build has a budget and a head start");

/** Opens the site, and keeps the rest of the module from it until the returned function is called. */
async function visitWithoutRest(page, site, address = "") {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route("**/*-rest.bin", (route) =>
    route.request().resourceType() === "fetch"
      ? released.then(() => route.continue())
      : route.continue(),
  );
  site.served.length = 0;
  await page.goto(site.url + address);
  if (!address) await expect.poll(() => clock(page)).toBeGreaterThan(30);
  return release;
}

const gzipped = (name) => gzipSync(fs.readFileSync(path.join(siteFolder, name))).length;
const fetched = (site) => [...new Set(site.served)].filter((name) => !(name in site.pages));
const total = (site) => fetched(site).reduce((sum, name) => sum + gzipped(name), 0);
const print = (name, size) => console.log(`${(size / 1000).toFixed(1).padStart(8)} kB  ${name}`);

for (const [visitor, options] of Object.entries({
  "a laptop, in English": {},
  "a dark tablet, in Russian": {
    locale: "ru-RU",
    colorScheme: "dark",
    viewport: { width: 768, height: 1024 },
  },
})) {
  test.describe(visitor, () => {
    test.use(options);

    test("the canvas moves on at most 700 kB gzipped", async ({ page, site }) => {
      await visitWithoutRest(page, site);
      await expect(page.locator("[data-queued]:not([data-queued='0'])").first()).toBeAttached();

      const names = fetched(site).sort((a, b) => gzipped(b) - gzipped(a));
      if (!options.locale) {
        for (const name of names) print(name, gzipped(name));
        const folder = path.dirname(names[0]);
        print("fetched once the canvas moves", gzipped(`${folder}/plain-rest.bin`));
        print("the module in one piece", gzipped(`${folder}/page_bg.wasm`));
        print("the second module", gzipped(`${folder}/files_bg.wasm`));
      }
      print("FIRST VISIT, gzipped, until the canvas moves", total(site));
      expect(total(site)).toBeLessThanOrEqual(BUDGET);
    });
  });
}

test("an embedded scenario moves on at most 700 kB gzipped", async ({ page, site }) => {
  site.pages["course.html"] =
    '<iframe src="./?scenario=throttle&panels=controls" width="800" height="560"></iframe>';
  await visitWithoutRest(page, site, "course.html");
  await expect(page.frameLocator("iframe").getByRole("timer")).not.toHaveText("00:00:00");
  print("AN EMBEDDED SCENARIO, until the canvas moves", total(site));
  expect(total(site)).toBeLessThanOrEqual(BUDGET);
});

test("a lesson can be read before the rest has come", async ({ page, site }) => {
  await visitWithoutRest(page, site, "?lesson=soft-limit");
  await expect(page.locator(".prose p").first()).toBeVisible();
  await expect(page.locator("[data-queued]").first()).toBeAttached();
  print("A LESSON, until it can be read", total(site));
  expect(fetched(site).filter((name) => /_bg|rest/.test(name))).toEqual([]);
});

for (const file of fs.readdirSync("public/scenarios")) {
  test(`${file} starts without blocking on the rest`, async ({ page, site }) => {
    const blocking = [];
    page.on(
      "request",
      (request) => request.resourceType() === "xhr" && blocking.push(request.url()),
    );
    await visitWithoutRest(page, site, `?scenario=${path.parse(file).name}`);
    await expect.poll(() => clock(page)).toBeGreaterThan(20);
    expect(blocking).toEqual([]);
  });
}

test.describe("when the connection is lost after the canvas has moved", () => {
  test.beforeEach(async ({ page, site, allowError }) => {
    allowError(/Failed to load/);
    await page.route("**/*-rest.bin", (route) => route.abort());
    const failed = page.waitForEvent("requestfailed");
    await page.goto(site.url);
    await failed;
  });

  test("the page is whole once it is back", async ({ page }) => {
    await page.unroute("**/*-rest.bin");
    await page.evaluate(() => headroom.pause());
    await seek(page, 12);
    expect(await clock(page)).toBe(720);
  });

  test("a click that needs the rest says so", async ({ page }) => {
    await page.getByRole("button", { name: "Share" }).click();
    await expect(page.getByRole("alert")).toContainText("could not be downloaded");
    await expect(page.getByRole("alert")).not.toContainText("needs WebAssembly");
  });
});

test("a click before the rest has come works, and the run is the same", async ({
  page,
  site,
  open,
}) => {
  const release = await visitWithoutRest(page, site);
  await page.getByRole("button", { name: "Share" }).click();
  await expect(page.getByRole("textbox", { name: "Link", exact: true })).toHaveValue(/#/);
  release();
  await seek(page, 12);
  const afterHeadStart = await queues(page);

  await open("?autoplay=0");
  await seek(page, 12);
  expect(afterHeadStart).toEqual(await queues(page));
});

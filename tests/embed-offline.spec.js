import fs from "node:fs";
import { expectPlaying } from "./support/hosts.js";
import { expect, serve, siteFolder, started, test } from "./support/index.js";

test.skip(siteFolder !== "dist", "only the release build is kept for offline use");
test.use({ serviceWorkers: "allow" });

const buildOf = (page) =>
  page.evaluate(() => document.querySelector("script[src]").src.match(/app-\w+/)[0]);

/** A copy of the site as a later build would name it. */
function laterBuild(folder, build) {
  fs.cpSync(siteFolder, folder, { recursive: true });
  fs.renameSync(`${folder}/${build}`, `${folder}/app-later`);
  for (const file of [`${folder}/index.html`, `${folder}/sw.js`]) {
    fs.writeFileSync(file, fs.readFileSync(file, "utf8").replaceAll(build, "app-later"));
  }
  return folder;
}

test("an update never mixes builds, and the site then works offline", async ({
  page,
  context,
}, info) => {
  const site = await serve(siteFolder);
  await page.goto(site.url);
  await started(page);
  expect(site.served).not.toContain("sw.js");
  await page.evaluate(() => headroom.pause());
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const first = await buildOf(page);
  expect(site.served.filter((name) => /one-file|packed/.test(name))).toEqual([]);

  // The old tab still finds a part that it loads on demand, though the server has dropped it.
  site.folder = laterBuild(info.outputPath("later"), first);
  const flow = fs.readFileSync("benches/line.json", "utf8");
  await page.evaluate(() =>
    window.headroomLoader.asset("split_files.wasm").then((bytes) => bytes.length),
  );

  const later = await context.newPage();
  site.served.length = 0;
  await later.goto(`${site.url}?autoplay=0`);
  await started(later);
  expect(await buildOf(later)).toBe("app-later");
  expect(site.served.filter((name) => name.startsWith(first))).toEqual([]);
  await later.waitForFunction(
    async () => (await navigator.serviceWorker.getRegistration()).waiting,
  );
  await Promise.all([page.close(), later.close()]);

  await site.close();
  const offline = await context.newPage();
  await offline.goto(`${site.url}?lang=ru`);
  await started(offline);
  await expectPlaying(offline);
  await offline.evaluate((flow) => headroom.load(flow), flow);
});

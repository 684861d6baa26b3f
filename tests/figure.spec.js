import fs from "node:fs";
import { example, html, openEmbedTab, test } from "./support/hosts.js";
import { expect, expectAccessible } from "./support/index.js";

const script = (site) => `<script src="${site.url}headroom-sim.js"></script>`;
const clock = (figure) => figure.getByRole("timer");

/** The FlowFiles in each queue, by its id. */
const queued = (element) =>
  element.evaluate(async (it) => {
    const all = (await it.status()).processGroupStatus.aggregateSnapshot.connectionStatusSnapshots;
    return Object.fromEntries(
      all.map((it) => [it.id, it.connectionStatusSnapshot.flowFilesQueued]),
    );
  });

async function expectStill(figure) {
  const moved = async () => {
    const before = await clock(figure).textContent();
    await figure.page().waitForTimeout(300);
    return before !== (await clock(figure).textContent());
  };
  await expect.poll(moved).toBe(false);
}

test("figures from another origin share one download, fit 320 px and rest out of sight", async ({
  page,
  site,
  host,
}) => {
  await page.setViewportSize({ width: 320, height: 700 });
  const below = '<div style="height: 2000px"></div><headroom-figure view="nifi chart">';
  host.pages["index.html"] = html(
    `<input autofocus aria-label="Search">${example("figure", site.url)}${below}`,
  );
  site.served.length = 0;
  await page.goto(host.url);
  const [first, last] = await page.locator("headroom-figure").all();
  await expect(clock(first)).toHaveText(/00:0[1-9]/);
  await expect(clock(last)).toHaveText("00:00:00");
  await expect(page.getByLabel("Search")).toBeFocused();
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0);

  await last.scrollIntoViewIfNeeded();
  await expect(clock(last)).not.toHaveText("00:00:00");
  await expectStill(first);
  expect(site.served).toEqual(["headroom-sim.js", "figure-module.js"]);
  expect([page.frames().length, page.workers().length]).toEqual([1, 0]);
});

for (const tag of ["headroom-figure", "headroom-sim"]) {
  test(`<${tag}> takes set, act, select and reset`, async ({ page, site, host }) => {
    host.pages["index.html"] = html(`${script(site)}<${tag} autoplay="0" start="60"></${tag}>`);
    await page.goto(host.url);
    const element = page.locator(tag);
    const call = (name, ...args) =>
      element.evaluate((it, [name, args]) => it[name](...args), [name, args]);
    const waiting = async () => (await queued(element))["to-write"];
    // 50 a second come, and a task writes 33.
    await expect.poll(waiting).toBeCloseTo(1_000, -2);
    await call("set", "write", "concurrentTasks", "3");
    await call("seek", 120_000);
    expect(await waiting()).toBeLessThan(60);

    await page.evaluate(() =>
      addEventListener("headroom:backpressure", ({ detail }) => (window.told ??= detail)),
    );
    await call("act", "write", "stop");
    await call("seek", 340_000);
    await expect
      .poll(() => page.evaluate("window.told"))
      .toMatchObject({ connection: "to-write", active: true });

    await call("select", "to-write");
    const inside = tag === "headroom-sim" ? page.frameLocator("iframe") : page;
    await expect(inside.getByText("based on 10,000 Object Threshold").first()).toBeVisible();
    await expect(call("set", "write", "concurrentTasks", "many")).rejects.toThrow("not a number");
    await expect(call("act", "nobody", "stop")).rejects.toThrow("“nobody”");
    await expect(call("seek", -1)).rejects.toThrow("from 0");

    await call("reset");
    expect(await waiting()).toBeCloseTo(1_000, -2);
  });
}

test("a figure works by keyboard, and waits for a reader who wants less motion", async ({
  page,
  site,
}) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.goto(`${site.url}figure.html?start=300&controls=write.concurrentTasks:1..8`);
  const figure = page.locator("headroom-figure");
  await expect(clock(figure)).toHaveText("00:05:00");
  await expectStill(figure);

  await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");
  await expect(page.getByRole("tooltip")).toContainText("Estimated time to back pressure: 5 min");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("button", { pressed: true })).toHaveAccessibleName(
    /Queued (4,9|5,0)/,
  );
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowRight");
  await expect(page.getByRole("slider", { name: "Concurrent Tasks" })).toHaveAttribute(
    "aria-valuetext",
    "2",
  );
  expect((await queued(figure))["to-write"]).toBeLessThan(60);
  await expectAccessible(page);

  await page.getByRole("button", { name: "Start again" }).press("Enter");
  await expect(page.getByRole("slider")).toHaveAttribute("aria-valuetext", "1");
  await expect(page.getByRole("button", { name: "Pause" })).toBeVisible();
});

test("a flow's names stay text, and a mistake is told to the reader and the host", async ({
  page,
  site,
  host,
}) => {
  const name = '<img src="x" onerror="window.ran = true">';
  const flow = JSON.parse(fs.readFileSync("public/scenarios/slow-database.json", "utf8"));
  flow.components[2].name = name;
  host.pages["flow.json"] = `\ufeff${JSON.stringify(flow, null, 1).replaceAll("\n", "\r\n")}`;
  host.pages["index.html"] = html(
    `${script(site)}<headroom-figure src="flow.json" view="pipes chart" controls="write.stop">`,
  );
  await page.goto(host.url);
  await expect(page.getByRole("button", { name: `Stop ${name}` })).toBeVisible();
  await expect(page.locator("img")).toHaveCount(0);

  const figure = page.locator("headroom-figure");
  const message = await figure.evaluate((it) => {
    it.setAttribute("of", "nothing");
    return new Promise((resolve) =>
      it.addEventListener("headroom:failed", ({ detail }) => resolve(detail.message)),
    );
  });
  expect(message).toContain("no connection with the id “nothing”");
  await expect(figure.getByText(message)).toBeVisible();
  await expect(figure.evaluate((it) => it.play())).rejects.toThrow("“nothing”");
});

test("Share builds a figure whose code runs on another site", async ({ page, open, host }) => {
  await open("?scenario=slow-database&autoplay=0");
  const dialog = await openEmbedTab(page);
  await dialog.getByLabel("What to embed").selectOption("figure");
  await dialog.getByLabel("Chart of the queue").check();
  await dialog.getByLabel("Settings and actions of").selectOption("write");
  await dialog.getByLabel("Concurrent Tasks").check();
  await dialog.getByLabel("Stop at").fill("2 mins");
  await dialog.getByLabel("Stop at").press("Enter");
  await expect(dialog.frameLocator("iframe").getByRole("slider")).toBeVisible();

  host.pages["index.html"] = html(await dialog.getByLabel("Embed code").inputValue());
  await page.goto(host.url);
  await expect(page.getByRole("img", { name: /FlowFiles queued/ })).toBeVisible();
  await expect(page.getByRole("slider", { name: "Concurrent Tasks" })).toBeVisible();
  await expect(page.getByRole("button", { name: "Play" })).toBeVisible();
  await expect(clock(page)).toHaveText("00:02:00");
});

test("the app leads to the article, whose figures all run and lead back", async ({
  page,
  open,
  site,
}) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await open("?lang=ru&autoplay=0");
  await page.getByRole("button", { name: "Уроки" }).click();
  await page.goto(await page.getByRole("link", { name: "Как устроено" }).getAttribute("href"));
  await expect(page).toHaveURL(/explained\/ru\.html/);
  await expect(page.getByRole("button", { name: "Сначала" })).toHaveCount(12);
  await expect(page.locator(".reply")).toContainText("predictedPercentCount48");
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0);
  await expectAccessible(page);

  await page.getByRole("link", { name: "English" }).click();
  const figure = page.locator("figure").nth(3);
  await figure.getByText("Embed", { exact: true }).click();
  await expect(figure.getByLabel("Embed code")).toHaveValue(
    new RegExp(`${site.url}.*explained-upstream`, "s"),
  );
  await page.goto(await figure.getByRole("link").getAttribute("href"));
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Pressure travels upstream");
});

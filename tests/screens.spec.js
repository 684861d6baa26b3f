// Visits every tab, menu and dialog that the page offers, so that a new one is checked unasked.

import { select } from "./support/app.js";
import { expect, expectAccessible, test } from "./support/index.js";

const OPENS_DIALOG =
  /…$|^(Recent|Assump|Real|Go to|Incidents|Недавн|Допущ|Замеры|Перейти|Инциденты)/;

/** What sticks out of the window or of a panel sideways, and any catalogue key shown raw. */
function blemishes() {
  const panels = ".header, .transport, .caption, .lesson-pane, .tab-body, .dialog-body, .menu";
  const clipped = [...document.querySelectorAll(panels)].filter(
    (it) => it.scrollWidth > it.clientWidth + 1 || it.getBoundingClientRect().right > innerWidth,
  );
  const raw = document.body.innerText.match(/\{\$\w+\}|^(field|help|fact|status|why)-\S+/gm);
  return [...clipped.map((it) => `${it.className} overflows`), ...(raw ?? [])];
}

async function check(page, screen) {
  await test.step(screen, async () => {
    await page.evaluate(() => headroom.pause());
    expect.soft(await page.evaluate(blemishes), screen).toEqual([]);
    await expectAccessible(page).catch((error) => expect.soft(error.message, screen).toBe(""));
  });
}

async function checkTabs(page, panel, screen) {
  const tabs = await panel.getByRole("tab").all();
  for (const tab of tabs.length ? tabs : [null]) {
    await tab?.click();
    const folded = panel.locator('.section > h3 > [aria-expanded="false"]');
    while (await folded.count()) await folded.first().click();
    await check(page, `${screen}: ${(await tab?.innerText()) ?? ""}`);
  }
}

/** Checks what a press has opened, and closes it. */
async function checkOpened(page, screen) {
  const [dialog, menu] = [page.getByRole("dialog"), page.getByRole("menu")];
  await page.evaluate(() => headroom.pause());
  if (await menu.isVisible()) {
    const items = await menu.locator("button:enabled").allInnerTexts();
    await check(page, screen);
    await page.keyboard.press("Escape");
    return items.map((item) => item.split("\n")[0]).filter((item) => OPENS_DIALOG.test(item));
  }
  if (await dialog.isVisible()) {
    await checkTabs(page, dialog, screen);
    await page.keyboard.press("Escape");
  }
  return [];
}

const looks = [
  { width: 1440, height: 900, options: "lang=en&theme=light" },
  { width: 320, height: 640, options: "lang=ru&theme=dark" },
];

for (const { width, height, options } of looks) {
  test(`every screen is accessible and fits at ${width} px`, async ({ page, open, site }) => {
    test.slow();
    page.setDefaultTimeout(15_000);
    const requests = [];
    page.context().on("request", (request) => requests.push(request.url()));
    await page.setViewportSize({ width, height });
    await open(`?autoplay=0&start=720&${options}`);

    const openers = ".header-actions > .button, .transport [aria-haspopup], .stage [aria-haspopup]";
    for (const opener of await page.locator(openers).filter({ visible: true }).all()) {
      const name = await opener.innerText();
      await opener.click();
      for (const item of await checkOpened(page, name)) {
        await opener.click();
        const opened = [page.waitForEvent("filechooser"), page.getByRole("dialog").waitFor()];
        await Promise.all([Promise.any(opened), page.getByRole("menu").getByText(item).click()]);
        await checkOpened(page, item);
      }
    }

    const [inspector, sheet] = [page.locator(".inspector"), page.locator(".sheet-toggle button")];
    const toggleSheet = async () => (await sheet.isVisible()) && sheet.click();
    for (const id of ["", "read", "to-write"]) {
      if (id) await select(page, id);
      await toggleSheet();
      await checkTabs(page, inspector, id || "flow");
      if (id)
        await inspector
          .locator(".inspector-actions button")
          .nth(+(id === "read"))
          .click();
      await checkOpened(page, `an action of ${id}`);
      await toggleSheet();
    }

    const outside = requests.filter(
      (url) => !/^(blob|data):/.test(url) && !url.startsWith(site.url),
    );
    expect(requests.length).toBeGreaterThan(3);
    expect(outside, "the page makes no outside request").toEqual([]);
  });
}

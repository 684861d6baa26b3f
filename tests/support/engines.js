// Firefox and WebKit as the system has them, through WebDriver. Playwright drives only its own builds.

import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { createRequire } from "node:module";
import { By, Capabilities, WebDriver } from "selenium-webdriver";
import firefox from "selenium-webdriver/firefox.js";
import { expect, needs, serve, siteFolder, test as base } from "./index.js";

// These two are folders, which `import` cannot name.
const require = createRequire(import.meta.url);
const http = require("selenium-webdriver/http");
const remote = require("selenium-webdriver/remote");

/** In milliseconds. WebKit paints without a graphics card, beside the other tests. */
const PATIENCE = 40_000;

/** @typedef {(use: (driver: WebDriver) => Promise<void>) => Promise<void>} Engine */

/** @type {Record<string, Engine>} */
export const ENGINES = {
  async Firefox(use) {
    const options = new firefox.Options();
    options.setBinary(needs("FIREFOX")).addArguments("--headless");
    // With no name look-ups, it reaches nothing but the test's own servers.
    options.setPreference("network.dns.disabled", true);
    await drive(new firefox.ServiceBuilder(needs("GECKODRIVER")).build(), options, use);
  },

  async WebKit(use) {
    const builder = new remote.DriverService.Builder(needs("WEBKIT_DRIVER"));
    const screen = spawn(needs("XVFB"), "-displayfd 1 -screen 0 1440x1000x24".split(" "));
    try {
      const display = `:${parseInt((await once(screen.stdout, "data"))[0])}`;
      // Without a graphics card, compositing is slower than plain painting.
      const environment = { DISPLAY: display, WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
      builder.setLoopback(true).setEnvironment({ ...process.env, ...environment });
      await drive(builder.build(), new Capabilities(), use);
    } finally {
      screen.kill();
    }
  },
};

/**
 * @param {{ start(): Promise<string>, kill(): Promise<unknown> }} service
 * @param {Capabilities} capabilities
 * @param {Parameters<Engine>[0]} use
 */
async function drive(service, capabilities, use) {
  try {
    const executor = new http.Executor(new http.HttpClient(await service.start()));
    const driver = WebDriver.createSession(executor, capabilities);
    await driver.manage().window().setRect({ width: 1440, height: 1000 });
    await use(driver).finally(() => driver.quit());
  } finally {
    await service.kill();
  }
}

/** WebDriver has no events, so each page notes its own errors. */
function noteFaults() {
  const faults = Object.assign(window, { faults: /** @type {string[]} */ ([]) }).faults;
  console.error = (...words) => faults.push(words.join(" "));
  addEventListener("error", ({ message }) => faults.push(message));
  addEventListener("unhandledrejection", ({ reason }) => faults.push(String(reason)));
}

/** WebKit takes a screenshot at the next paint, which never comes on a still page. */
function keepPainting() {
  const speck = document.body.appendChild(document.createElement("div"));
  speck.style.cssText = "position: fixed; top: 0; width: 1px; height: 1px";
  speck.animate({ background: ["black", "white"] }, { duration: 100, iterations: Infinity });
}

/** @param {Buffer} file a page, or any other file, which is left as it is */
export function watched(file) {
  if (!/^<!doctype html>/i.test(file.toString("utf8", 0, 15))) return file;
  const script = `$&<script>(${noteFaults})()</script>`;
  return Buffer.from(file.toString().replace(/<meta charset.*?>/, script));
}

/** A browser's one tab, in a user's verbs. Each waits for the element that it needs. */
class Tab {
  /** @param {WebDriver} driver @param {import("./server.js").Server} site */
  constructor(driver, site) {
    this.driver = driver;
    this.site = site;
  }

  /** @param {string} address whole, or within the site */
  async open(address) {
    await this.expectNoFaults();
    await this.driver.get(new URL(address, this.site.url).href);
  }

  async reload() {
    await this.expectNoFaults();
    await this.driver.navigate().refresh();
  }

  async expectNoFaults() {
    expect(await this.run("window.faults ?? []")).toEqual([]);
  }

  /** @param {string} expression */
  run(expression) {
    return this.driver.executeScript(`return ${expression}`);
  }

  /** @param {string} expression */
  expect(expression) {
    return expect.poll(() => this.run(expression), { message: expression, timeout: PATIENCE });
  }

  /** @param {string} css */
  expectText(css) {
    return this.expect(`document.querySelector(${JSON.stringify(css)})?.textContent ?? ""`);
  }

  /** @param {string} css */
  expectCount(css) {
    return this.expect(`document.querySelectorAll(${JSON.stringify(css)}).length`);
  }

  /** @param {string} css */
  async find(css) {
    await this.expectCount(css).toBeGreaterThan(0);
    return this.driver.findElement(By.css(css));
  }

  /** Clicks where an element is, as the canvas lies over those that stand for its parts. @param {string} css */
  async point(css) {
    const origin = await this.find(css);
    await this.driver.actions().move({ origin, duration: 0 }).click().perform();
  }

  /** @param {string} name the text of a button or a choice */
  async press(name) {
    const path = `//*[self::button or self::label][normalize-space()="${name}"][not(@disabled)]`;
    const click = () => this.driver.findElement(By.xpath(path)).click();
    await expect(click).toPass({ timeout: PATIENCE });
  }

  /** @param {string} modifier @param {string} key */
  chord(modifier, key) {
    return this.driver.actions().keyDown(modifier).sendKeys(key).keyUp(modifier).perform();
  }
}

/**
 * Tests in one engine. They share its start, and each has a site of its own and so empty storage.
 * @param {Engine} engine
 */
export const testIn = (engine) =>
  base.extend(
    /** @type {import("@playwright/test").Fixtures<{ tab: Tab }, { driver: WebDriver }>} */ ({
      driver: [({}, use) => engine(use), { scope: "worker", timeout: 90_000 }],

      tab: async ({ driver }, use, info) => {
        info.setTimeout(3 * PATIENCE);
        const tab = new Tab(driver, await serve(siteFolder, { encode: watched }));
        await use(tab);
        try {
          await tab.run(`(${keepPainting})()`);
          const picture = await driver.takeScreenshot();
          fs.writeFileSync(info.outputPath("end.png"), picture, "base64");
          await tab.expectNoFaults();
        } finally {
          await driver.get("about:blank");
          await tab.site.close();
        }
      },
    }),
  );

import fs from "node:fs";
import { deflateSync } from "node:zlib";
import { strFromU8, unzipSync } from "fflate";
import { download, embedded, html, test } from "./support/hosts.js";
import { expect, expectAccessible, started } from "./support/index.js";
import { enter, load, panel, press, read, run } from "./support/lesson.js";
import { shareLink } from "./time-helpers.js";

const say = (en) => ({ en });
const WEEK = {
  id: "week",
  title: say("Week 1"),
  steps: [
    {
      text: say("Photos arrive."),
      question: {
        text: say("Does the queue grow?"),
        choices: [say("No"), say("Yes")],
        answer: 1,
        explanation: say("More enters than leaves."),
      },
    },
    {
      controls: [{ target: "queue", field: "objectThreshold" }],
      goal: {
        text: say("Keep it short."),
        until: "2 mins",
        checks: [{ gauge: "queued", of: "queue", max: "500" }],
        hints: [say("Try 400.")],
      },
    },
  ],
};

const dialog = (page) => page.getByRole("dialog");
const openMenu = (page) => panel(page).getByRole("button", { name: "Lesson menu" }).click();

async function edit(page) {
  await openMenu(page);
  await page.getByRole("menuitem", { name: "Edit this lesson" }).click();
}

async function visit(browser, link) {
  const page = await browser.newPage();
  await page.goto(link);
  await started(page);
  return page;
}

test("an assignment with variants is written, tried and taken", async ({ page, open, browser }) => {
  await open("?autoplay=0");
  await load(page, { ...read("fast-and-slow"), lesson: WEEK });
  await edit(page);
  const form = panel(page);
  await page.locator('.canvas-twin [data-id="read"]').click();
  await form.getByText("Variants and solution").click();
  const vary = form.getByLabel("Vary a field");
  await vary.selectOption({ label: await vary.getByText(/rate/i).first().innerText() });
  await enter(form, "Text", "{a} photos arrive each second.");
  await expect(form.locator(".lesson-flaw")).toContainText("there is no solution");

  await press(page, "Add a step");
  await press(page, "Ask for a number");
  await enter(form, "Question", "By how many a second?");
  await enter(form, "Right number", "{a - 10}");
  await press(page, "Step 3");
  await press(page, "Preview");
  await enter(form, /Object Threshold/, "600");
  await press(page, "Keep as the solution");
  await expect(form.locator(".lesson-flaw")).toContainText("your solution does not meet");
  await page.getByRole("button", { name: "Share" }).click();
  await expect(dialog(page)).toContainText("“Week 1” is not ready");
  await page.keyboard.press("Escape");
  await press(page, "Step 1");
  await enter(form, "Value", "400");
  await expect(form).toContainText("Variants tried: 8 of 21");
  await expectAccessible(page);

  await page.getByRole("button", { name: "Share" }).click();
  await dialog(page).getByLabel("Hand out as").selectOption("assignment");
  await expect(dialog(page)).toContainText("does the assignment");
  const link = await dialog(page).getByRole("textbox", { name: "Link" }).inputValue();
  const saved = page.waitForEvent("download");
  await dialog(page).getByRole("button", { name: "Download the learners’ file" }).click();
  const file = fs.readFileSync(await (await saved).path(), "utf8");
  expect(file).toContain("Does the queue grow?");
  expect(file).not.toMatch(/"answer"|"solution"|a - 10|More enters|Try 400/);

  const learner = await visit(browser, link);
  await enter(panel(learner), "Your name", "Ann Lee");
  await press(learner, "Begin");
  await expect(panel(learner)).toContainText(/[234]\d photos arrive each second/);
  await openMenu(learner);
  await expect(learner.getByRole("menuitem")).toHaveText([/Start over/, /another name/]);
  await learner.keyboard.press("Escape");
  await press(learner, "No");
  await expect(panel(learner)).toContainText("Your answer is recorded.");
  await press(learner, "Next");
  await enter(panel(learner), "Your answer", "12.5");
  await press(learner, "Answer");
  await expect(panel(learner)).toContainText("Your answer: 12.5");
  await learner.close();
});

test("a changed lesson of the course goes out as a short link", async ({ page, open, browser }) => {
  await open("?lesson=fast-and-slow");
  await edit(page);
  await press(page, "Step 2");
  await enter(panel(page), "Question", "What becomes of the queue?");
  await expect(panel(page)).toContainText("The text in Русский is older");
  const link = await shareLink(page);
  expect(link.length).toBeLessThan(700);

  const learner = await visit(browser, link.replace("#", "?lang=ru#"));
  await press(learner, "Далее");
  await expect(panel(learner)).toContainText("What becomes of the queue?");
  await panel(learner).getByRole("button", { name: "Меню урока" }).click();
  await expect(learner.getByRole("menuitem", { name: "Начать заново" })).toBeVisible();
  await expect(learner.getByRole("menuitem", { name: "Редактировать урок" })).toHaveCount(0);
  await learner.close();
});

test("a short link opens in the edition that it was made from", async ({ page, open }) => {
  const link = (edition) => {
    const own = { id: { is: "mine" }, title: { is: say("Mine") }, handout: { is: "practice" } };
    const item = {
      of: { id: "fast-and-slow", edition },
      patch: { keys: { lesson: { keys: own } } },
    };
    const list = JSON.stringify({ title: "", items: [item] });
    return `#lessons/2/${deflateSync(list).toString("base64url")}`;
  };
  await open(link(0));
  await expect(panel(page).getByRole("heading", { name: "Mine" })).toBeVisible();
  await expect(panel(page)).toContainText("Queued on the connection");
  await expect(panel(page)).not.toContainText("drawn here as a tank");

  await page.goto("about:blank");
  await open(link(99));
  await expect(page.locator(".notices")).toContainText("in an edition that could not be loaded");
});

test("saved lessons are added to a list, and other files are named", async ({ page, open }) => {
  await open("?autoplay=0");
  await page.getByRole("button", { name: "Lessons", exact: true }).click();
  await page.getByRole("button", { name: "Hand out several lessons" }).click();
  const chooser = page.waitForEvent("filechooser");
  await dialog(page).getByRole("button", { name: "Add saved lessons…" }).click();
  const file = (name, lesson) => ({
    name,
    mimeType: "application/json",
    buffer: Buffer.from(JSON.stringify({ ...read("fast-and-slow"), lesson })),
  });
  const second = { ...WEEK, id: "second", title: say("Week 2") };
  const files = [file("1.json", WEEK), file("flow.json"), file("2.json", second)];
  await (await chooser).setFiles(files);
  await expect(dialog(page).getByRole("listitem")).toHaveText([/^1. Week 1/, /^2. Week 2/]);
  await expect(dialog(page)).toContainText("flow.json: This file holds no lesson.");
  await expect(dialog(page).getByRole("textbox", { name: "Link" })).toHaveValue(/#lessons\//);
});

test("a preview that is reopened from Recent work is saved without it", async ({ page, open }) => {
  await open("?autoplay=0");
  await load(page, { ...read("fast-and-slow"), lesson: WEEK });
  await edit(page);
  await press(page, "Step 2");
  await press(page, "Preview");
  await enter(panel(page), /Object Threshold/, "417");
  // What a closed tab loses.
  await page.evaluate(() => sessionStorage.clear());
  await page.reload();
  await expect(panel(page).getByRole("textbox")).toHaveValue("417");
  const saved = page.waitForEvent("download");
  await page.getByRole("button", { name: "Save" }).click();
  expect(fs.readFileSync(await (await saved).path(), "utf8")).not.toMatch(/"attempt"|\b417\b/);
});

test("a list of lessons is one link and one file", async ({ page, open, browser }) => {
  await open("?autoplay=0");
  await load(page, { ...read("fast-and-slow"), lesson: WEEK });
  await page.getByRole("button", { name: "Lessons", exact: true }).click();
  await page.getByRole("button", { name: "Hand out several lessons" }).click();
  await dialog(page).getByRole("button", { name: "Add the open lesson" }).click();
  await dialog(page).getByLabel("Add from the course").selectOption("2");
  await enter(dialog(page), "Title of the list", "Autumn");
  await expect(dialog(page).getByRole("listitem")).toHaveCount(2);
  await expectAccessible(page);
  const link = await dialog(page).getByRole("textbox", { name: "Link" }).inputValue();
  const saved = page.waitForEvent("download");
  await dialog(page).getByRole("button", { name: "One HTML file" }).click();
  const file = test.info().outputPath("list.html");
  await (await saved).saveAs(file);

  const second = read("upstream").lesson.title.en;
  for (const address of [link, `file://${file}`]) {
    const learner = await visit(browser, address);
    await expect(dialog(learner).getByRole("heading")).toHaveText("Autumn");
    await dialog(learner).getByRole("button", { name: "1. Week 1" }).click();
    await press(learner, "Yes");
    await press(learner, "Next");
    await enter(panel(learner), /Object Threshold/, "400");
    await run(learner, "Run and check");
    await press(learner, "Finish");
    await expect(panel(learner).locator(".lesson-score")).toHaveText("100%");
    await press(learner, "Next lesson");
    await expect(panel(learner).locator(".lesson-head")).toContainText(`Lesson 2 of 2${second}`);
    await openMenu(learner);
    await learner.getByRole("menuitem", { name: "Your lessons" }).click();
    await expect(dialog(learner)).toContainText("Done · 100%");
    await learner.close();
  }
});

test("each lesson of a package has a score of its own", async ({ page, open, host }, info) => {
  await open("?autoplay=0");
  await load(page, { ...read("fast-and-slow"), lesson: WEEK });
  await page.getByRole("button", { name: "Lessons", exact: true }).click();
  await page.getByRole("button", { name: "Hand out several lessons" }).click();
  await dialog(page).getByLabel("Add from the course").selectOption("2");
  await dialog(page).getByRole("button", { name: "Add the open lesson" }).click();
  await dialog(page).getByLabel("Hand out as").selectOption("assignment");
  await expect(dialog(page)).toContainText("a determined learner can read them");
  const files = unzipSync(await download(page, "SCORM 1.2 package", info.outputPath("list.zip")));
  const launches = [...strFromU8(files["imsmanifest.xml"]).matchAll(/"sco" href="(.*?)"/g)];
  expect(launches.map((it) => it[1])).toEqual(["index.html", "index.html?item=2"]);

  host.pages["sco.html"] = strFromU8(files["index.html"]);
  host.pages["index.html"] = html(`<script src="scorm-again/dist/scorm12.js"></script>
    <script>window.API = new Scorm12API({ logLevel: 4 });</script>
    <iframe src="sco.html?item=2" width="1200" height="800"></iframe>`);
  await page.goto(host.url);
  const app = await embedded(page);
  await press(app, "Yes");
  await expect(panel(app)).toContainText("Your answer is recorded.");
  await press(app, "Next");
  await press(app, "Skip");
  // The answer's one point, of four.
  await expect.poll(() => page.evaluate("API.cmi.core.score.raw")).toBe("25");
  await expect(panel(app).getByRole("button", { name: "Next lesson" })).toHaveCount(0);
});

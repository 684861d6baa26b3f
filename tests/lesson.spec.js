import fs from "node:fs";
import { clock, queues } from "./support/app.js";
import { expectApart } from "./support/canvas.js";
import { expect, expectAccessible, test } from "./support/index.js";
import { button, enter, load, panel, press, read, run } from "./support/lesson.js";
import { fragment } from "./time-helpers.js";

const WORDS = {
  en: {
    run: /^Run to/,
    answer: "Choose an answer",
    next: "Next",
    finish: "Finish",
    check: "Run and check",
    right: "Right.",
    wrong: "Not quite.",
    unmet: "Not yet",
    met: "Goal met",
    hint: "Hint 1 of 2",
    limits: "at most 100,000",
    lessons: "Lessons",
    done: /Done · 83%/,
  },
  ru: {
    run: /^До 00:/,
    answer: "Выбрать ответ",
    next: "Далее",
    finish: "Завершить",
    check: "Проверить",
    right: "Верно.",
    wrong: "Не совсем.",
    unmet: "Пока нет",
    met: "Цель достигнута",
    hint: "Подсказка 1 из 2",
    limits: /не больше 100\s000/,
    lessons: "Уроки",
    done: /Пройден · 83%/,
  },
};

for (const [lang, say] of Object.entries(WORDS)) {
  test(`the first lesson is completed through the page in ${lang}`, async ({ page, open }) => {
    const { lesson } = read("fast-and-slow");
    const choose = (at) => panel(page).locator(`[data-choice="${at}"]`).click();
    const card = page.getByRole("dialog").getByRole("button", { name: lesson.title[lang] });
    await open(`?lang=${lang}&autoplay=0`);
    await page.getByRole("button", { name: say.lessons, exact: true }).click();
    await expect(page.locator(".card", { hasText: /^\d+\. / })).toHaveCount(18);
    await expect(card.locator(".curves")).toHaveAttribute("d", /L/);
    await expectAccessible(page);
    await card.click();

    await expect(panel(page).locator(".prose strong").first()).toContainText("FlowFile");
    await run(page, say.run);
    await expect.poll(() => clock(page)).toBe(60);
    await press(page, say.next);

    // A guess comes before the run, and its marking after it.
    await expect(panel(page).getByRole("button", { name: say.run })).toHaveCount(0);
    await press(page, say.answer);
    await expect(panel(page).locator(".choice").first()).toBeFocused();
    await choose(0);
    await expect(panel(page)).not.toContainText(say.wrong);
    await run(page, say.run);
    await expect(panel(page)).toContainText(say.wrong);
    await expectAccessible(page);
    await press(page, say.next);

    await enter(panel(page), /Object Threshold/, "500000");
    await expect(panel(page).locator(".field-error")).toContainText(say.limits);
    await enter(panel(page), /Object Threshold/, "10000");
    await run(page, say.check);
    await expect(panel(page)).toContainText(say.unmet);
    await press(page, say.hint);
    await expectAccessible(page);
    await enter(panel(page), /Object Threshold/, "1000");
    await expect(panel(page)).not.toContainText(say.unmet);
    await run(page, say.check);
    await expect(panel(page)).toContainText(say.met);

    await page.goto(page.url().replace(/\?.*/, `?lang=${lang}&lesson=fast-and-slow`));
    await expect(panel(page).getByRole("textbox")).toHaveValue("1000");
    for (const answer of [2, 1]) {
      await press(page, say.next);
      await choose(answer);
      await run(page, say.run);
      await expect(panel(page)).toContainText(say.right);
    }
    await press(page, say.finish);
    // Two answers of three, and the goal's three points.
    await expect(panel(page).locator(".lesson-score")).toHaveText("83%");
    await expectAccessible(page);
    await page.getByRole("button", { name: say.lessons, exact: true }).click();
    await expect(card).toContainText(say.done);
  });
}

test("the inspector offers only what the lesson allows", async ({ page, open }) => {
  const inspector = page.locator(".inspector");
  const select = (id) => page.locator(`.canvas-twin [data-id="${id}"]`).click();
  await open("?lesson=on-call");
  await expect.poll(() => clock(page)).toBe(600);
  await select("quarantine");
  await expect(inspector.getByRole("button", { name: "Start" })).toBeDisabled();
  await press(page, "Skip");

  await select("quarantine");
  await inspector.getByRole("button", { name: "Start" }).click();
  await select("write");
  await inspector.getByRole("tab", { name: "Settings" }).click();
  await expect(inspector.getByRole("textbox", { name: "Run Schedule" })).toBeDisabled();
  await enter(inspector, "Concurrent Tasks", "2");
  await run(page, "Run and check");
  await expect(panel(page)).toContainText("Goal met");
  expect((await queues(page))["to-write"].flowFilesQueued).toBeLessThan(100);
});

test("a lesson's text stays text", async ({ page, open }) => {
  const markup = "<img src=x onerror=alert(1)>";
  const text = [
    `<script>alert(1)</script>`,
    `Inline ${markup} and ![a picture](https://example.org/x.png)`,
    `[one](javascript:alert(1)) [two](data:text/html,x) [three](https://nifi.apache.org/)`,
    `${"> ".repeat(500)}deep`,
  ].join("\n\n");
  const step = { title: { en: markup }, text: { en: text } };
  await open("?autoplay=0");
  await load(page, { ...read("fast-and-slow"), lesson: { title: { en: markup }, steps: [step] } });
  await expect(panel(page).locator(".prose")).toContainText("<script>alert(1)</script>");
  await expect(panel(page).locator(".prose")).toContainText(`${markup} and a picture`);
  await expect(panel(page).locator("blockquote")).toHaveCount(32);
  await expect(panel(page).locator("script, img")).toHaveCount(0);
  await expect(panel(page).getByRole("link")).toHaveText(["three"]);
  await expect(panel(page).getByRole("heading")).toHaveText([markup, markup]);
});

test("someone's link is held to the rules, and leaves our progress alone", async ({
  page,
  open,
}) => {
  const { lesson, ...start } = read("fast-and-slow");
  const attempt = { start, progress: { step: 2, reached: 2 } };
  const altered = structuredClone(start);
  altered.connections[0].objectThreshold = 7;
  await open(fragment({ ...start, lesson: { ...lesson, attempt } }));
  await expect(panel(page).getByRole("heading", { name: "Set a limit" })).toBeVisible();
  expect(await page.evaluate(() => localStorage["headroom-lesson-fast-and-slow"])).toBeUndefined();

  await load(page, { ...altered, lesson: { ...lesson, attempt } });
  await expect(page.locator(".notices")).toContainText("taken back");
  await expect(panel(page).getByRole("textbox")).toHaveValue("0");
  await press(page, "Skip");
  await expect(panel(page)).toContainText("builds on the goal of step 3");
});

test("an attempt with parts of its own opens as a flow, with a word", async ({ page, open }) => {
  const sample = (name) => fs.readFileSync(`crates/flow/tests/samples/version-1.${name}`, "utf8");
  await open(`#${sample("link.txt").trim().split("#").pop()}`);
  await expect(page.locator(".notices")).toContainText("its lesson does not allow");
  await expect(page.getByRole("timer")).toHaveText("00:01:30");
  await expect(page.locator('.canvas-twin [data-id="read"]')).toBeAttached();
  await expect(panel(page)).toHaveCount(0);
});

test("a lesson waits at its start, and needs no other part", async ({ page, open, site }) => {
  site.served.length = 0;
  await open("?lesson=fast-and-slow");
  await expect(panel(page).locator(".prose strong").first()).toHaveText("FlowFiles");
  await page.evaluate(() => headroom.status());
  await expect(page.getByRole("button", { name: "Play", exact: true })).toBeVisible();
  expect(await clock(page)).toBe(0);
  expect(site.served.filter((file) => /split_(files|tools)/.test(file))).toEqual([]);
});

test("pressing Run again does not slow the run", async ({ page, open }) => {
  await open("?lesson=fast-and-slow");
  const [run, speed] = [page.locator(".lesson-foot .task"), page.getByLabel("Speed")];
  await run.click();
  const first = await speed.inputValue();
  await expect.poll(() => clock(page), { intervals: [50] }).toBeGreaterThan(30);
  await run.click();
  await expect(speed).toHaveValue(first);
});

test("a learner's link holds their work once there is some, and can leave it out", async ({
  page,
  open,
}) => {
  await open("?lesson=upstream");
  await page.getByRole("button", { name: "Share" }).click();
  await expect(page.getByRole("textbox", { name: "Link" })).toBeVisible();
  await expect(page.getByRole("dialog")).not.toContainText("hand in your work");
  await page.keyboard.press("Escape");
  await panel(page).locator(".choice").first().click();
  await page.getByRole("button", { name: "Share" }).click();
  await expect(page.getByRole("dialog")).toContainText("hand in your work");
  await page.getByRole("checkbox", { name: "Include my work" }).uncheck();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await open("?embed" + new URL(link).hash);
  await expect(button(page, "Choose an answer")).toBeVisible();
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  test("a bar's tooltip fits a lesson's low canvas", async ({ page, open }) => {
    await open("?lesson=reading-a-forecast&lang=ru");
    await page.locator(".view-switch").getByText("NiFi", { exact: true }).click();
    await page.evaluate(() => headroom.seek(300_000));
    await page.locator("[data-bar=count]").tap();
    await expect(page.getByRole("tooltip")).toContainText("48");
    await expect(page.getByRole("tooltip")).toBeInViewport({ ratio: 0.99 });
    await expectApart(page.getByRole("tooltip"), page.locator("[data-bar=count]"));
  });

  test("a step's goal, all its controls and its curve are in view together", async ({
    page,
    open,
  }) => {
    const flow = read("failure-loops");
    flow.lesson.steps = flow.lesson.steps.slice(-1);
    await open("?autoplay=0&lang=ru");
    await load(page, flow);
    const controls = panel(page).locator(".lesson-control");
    await expect(controls).toHaveCount(4);
    for (const part of [...(await controls.all()), page.locator(".curve")]) {
      await expect(part).toBeInViewport({ ratio: 0.99 });
    }
    const top = async (part) => (await panel(page).locator(part).first().boundingBox()).y;
    // The goal comes first, and has three lines.
    expect((await top(".lesson-controls")) - (await top(".lesson-goal .prose"))).toBeGreaterThan(
      63,
    );
  });

  test("the way on and what a step points at are in view", async ({ page, open }) => {
    const whole = { ratio: 0.99 };
    await open("?lesson=soft-limit&lang=ru");
    for (const [answer, queue] of [
      [2, "batch-queue"],
      [1, "line-queue"],
    ]) {
      const label = page.locator(`.canvas-twin [data-id="${queue}"]`);
      await expect(label).toBeInViewport(whole);
      // The shortest tank is 102 high, and its count cannot be read at half of that.
      expect((await label.boundingBox()).height).toBeGreaterThan(60);
      await expect(button(page, "Пропустить")).toBeInViewport(whole);
      await press(page, "Выбрать ответ");
      await expect(panel(page).locator(".choice").first()).toBeInViewport(whole);
      await panel(page).locator(`[data-choice="${answer}"]`).click();
      await expect(button(page, WORDS.ru.run)).toBeInViewport(whole);
      await run(page, WORDS.ru.run);
      await expect(panel(page).getByText("Верно.")).toBeInViewport();
      await press(page, "Далее");
    }
    await expect(button(page, "Проверить")).toBeInViewport(whole);
  });
});

// A lesson's panel in a learner's verbs.

import fs from "node:fs";

/**
 * @typedef {import("@playwright/test").Page} Page
 * @typedef {import("@playwright/test").Locator} Locator
 */

/** @param {string} name that of a lesson of the course */
export const read = (name) => JSON.parse(fs.readFileSync(`public/lessons/${name}.json`, "utf8"));

/** @param {Page} page */
export const panel = (page) => page.locator(".lesson");

/** @type {(page: Page, name: string | RegExp) => Locator} */
export const button = (page, name) => panel(page).getByRole("button", { name, exact: true });

/** @type {(page: Page, name: string | RegExp) => Promise<void>} */
export const press = (page, name) => button(page, name).click();

/** @type {(page: Page, flow: object) => Promise<void>} */
export const load = (page, flow) =>
  page.evaluate(`headroom.load(${JSON.stringify(JSON.stringify(flow))})`);

/** @type {(scope: Locator, name: string | RegExp, text: string) => Promise<void>} */
export async function enter(scope, name, text) {
  const field = scope.getByRole("textbox", { name }).last();
  await field.fill(text);
  await field.blur();
}

/**
 * Presses a button that plays, and turns the speed up so as not to wait for it.
 * @type {(page: Page, name: string | RegExp) => Promise<void>}
 */
export async function run(page, name) {
  await press(page, name);
  await page.evaluate("headroom.setSpeed(3600)");
}

/** A question, and a goal that a threshold of 500 meets and one of 900 does not. */
export function shortLesson(id = "short") {
  const choices = [{ en: "It shrinks" }, { en: "It grows" }, { en: "It stays" }];
  const question = { text: { en: "What does the queue do?" }, choices, answer: 1 };
  const checks = [{ gauge: "queued", of: "queue", max: "600" }];
  /** @type {Record<string, any>[]} */
  const steps = [
    { title: { en: "Guess" }, question },
    {
      title: { en: "Limit it" },
      controls: [{ target: "queue", field: "objectThreshold", min: "100", max: "5000" }],
      goal: { text: { en: "Keep the queue under 600." }, until: "2 mins", checks },
    },
  ];
  return { ...read("fast-and-slow"), lesson: { id, title: { en: "A short lesson" }, steps } };
}

/**
 * That lesson's finished attempt.
 * @type {(learner: string, choice: number, thresholds: string[]) => object}
 */
export function shortAttempt(learner, choice, thresholds) {
  const { lesson, ...start } = shortLesson();
  const tried = thresholds.map((value) => ({
    at: "0 sec",
    target: "queue",
    action: { set: { field: "objectThreshold", value } },
  }));
  const progress = { step: 2, reached: 2, answers: { 0: choice }, tried };
  const flow = structuredClone(start);
  if (thresholds.length) flow.connections[0].objectThreshold = Number(thresholds.at(-1));
  const attempt = { start, learner, progress, changes: tried.slice(-1) };
  return { ...flow, lesson: { ...lesson, attempt } };
}

/**
 * Takes that lesson from its first step to its result.
 * @type {(page: Page, threshold: string) => Promise<void>}
 */
export async function finishShort(page, threshold) {
  await panel(page).locator(".choice", { hasText: "It grows" }).click();
  await press(page, "Next");
  await enter(panel(page), /Object Threshold/, threshold);
  await press(page, threshold === "500" ? "Finish" : "Skip");
  await panel(page).locator(".lesson-score").waitFor();
}

import fs from "node:fs";
import { strToU8, zipSync } from "fflate";
import { clock } from "./support/app.js";
import { drop } from "./support/files.js";
import { download } from "./support/hosts.js";
import { expect, expectAccessible, test } from "./support/index.js";
import { enter, panel, press, read, run, shortAttempt, shortLesson } from "./support/lesson.js";
import { fragment } from "./support/link.js";

const file = (name, text, encoding = "utf8") => ({
  name,
  mimeType: "text/plain",
  buffer: Buffer.from(text, encoding),
});
const paste = (page, text) =>
  page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);

test("a class is handed in, marked, replayed and exported", async ({ page, open }, info) => {
  await open(fragment(shortLesson()));
  await panel(page).locator(".choice", { hasText: "It stays" }).click();
  await press(page, "Next");
  for (const [threshold, verdict] of [
    ["900", "Not yet"],
    ["500", "Goal met"],
  ]) {
    await enter(panel(page), /Object Threshold/, threshold);
    await run(page, "Run and check");
    await expect(panel(page)).toContainText(verdict);
  }
  await press(page, "Finish");
  await enter(panel(page), "Your name", "Dora");
  await press(page, "Hand in");
  const dora = await page.getByRole("textbox", { name: "Link" }).inputValue();
  const progress = await page.evaluate(() => localStorage["headroom-lesson-short"]);

  const markup = "=1+1 <img src=x onerror=alert(1)>";
  await open("?autoplay=0");
  await paste(
    page,
    `Dora: ${dora}\n${fragment(shortAttempt(markup, 2, []))}\n${dora.slice(0, 300)}`,
  );
  const dialog = page.getByRole("dialog");
  const row = (name) => dialog.getByRole("row", { name });
  await expect(row(/Dora/)).toContainText(/75%.*900 → 500/);
  await expect(dialog.locator(".class-unread")).toContainText(":3");
  await expect(dialog).toContainText("could have altered");

  const picked = async (button, files) => {
    const chooser = page.waitForEvent("filechooser");
    await dialog.getByRole("button", { name: button }).first().click();
    await (await chooser).setFiles(files);
  };
  const { lesson, ...start } = read("upstream");
  await picked("Choose files…", [
    file("ben-1.json", JSON.stringify(shortAttempt("Ben", 0, ["900"]))),
    file("ben-2.txt", `\ufeff${fragment(shortAttempt("ben", 1, ["500"]))}\r\n`, "utf16le"),
    file("eve.json", JSON.stringify({ ...start, lesson: { ...lesson, attempt: { start } } })),
  ]);
  await expect(dialog).toContainText("Handed in more than once: ben.");
  await picked("Choose your lesson file…", file("own.json", JSON.stringify(shortLesson())));
  await expect(dialog).not.toContainText("could have altered");
  await expect(dialog.locator(".class-head")).toHaveText([/short.*2 of 3/, /Pressure.*0 of 1/]);
  await expect(dialog.locator(".class-wrong")).toHaveText([/2 ×\s*It stays/]);
  await expect(dialog.locator("img")).toHaveCount(0);
  await expectAccessible(page);
  await download(page, "Export CSV", info.outputPath("class.csv"));
  expect(fs.readFileSync(info.outputPath("class.csv"), "utf8")).toContain(`"'${markup}",`);

  await row(/ben-1/).getByRole("button").click();
  await expect(page.locator(".lesson-banner")).toContainText("read-only: Ben");
  await expect(panel(page).getByRole("textbox")).toBeDisabled();
  await expect(panel(page).getByRole("textbox")).toHaveValue("900");
  await expect.poll(() => clock(page)).toBeGreaterThan(0);
  await page.evaluate("headroom.setSpeed(3600)");
  await expect(panel(page)).toContainText("Not yet");
  await press(page, "Back");
  expect(await page.evaluate(() => localStorage["headroom-lesson-short"])).toBe(progress);
  await page.getByRole("button", { name: "Back to the class" }).click();
  await expect(row(/Dora/)).toBeVisible();
});

test("a folder of hand-ins is dropped on the page, or picked", async ({ page, open }, info) => {
  // As an LMS gives them: a folder for each learner, with the same name for each file.
  const folderOf = (name, learners) => {
    for (const learner of learners) {
      fs.mkdirSync(info.outputPath(name, learner), { recursive: true });
      const work = JSON.stringify(shortAttempt(learner, 1, ["500"]));
      fs.writeFileSync(info.outputPath(name, learner, "work.json"), work);
    }
    fs.writeFileSync(info.outputPath(name, ".DS_Store"), "\0");
    return info.outputPath(name);
  };
  await open("?autoplay=0");
  await drop(page, folderOf("monday", ["Ann", "Ben"]));
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText("Passed: 2 of 2");

  const chooser = page.waitForEvent("filechooser");
  await dialog.getByRole("button", { name: "Choose a folder…" }).click();
  await (await chooser).setFiles(folderOf("tuesday", ["Cem", "Dora"]));
  await expect(dialog).toContainText("Passed: 4 of 4");

  await drop(page, `${folderOf("late", ["Eve"])}/Eve/work.json`);
  await expect(dialog).toContainText("Passed: 5 of 5");
  await expect(dialog.locator(".class-unread")).toHaveCount(0);
});

test("a learning platform's zip opens the class, and a damaged file in it is named", async ({
  page,
  open,
}) => {
  const ben = `https://example.org/${fragment(shortAttempt("Ben", 0, ["900"]))}`;
  const zip = zipSync({
    "Anna_1_file/work.json": strToU8(JSON.stringify(shortAttempt("Anna", 1, ["500"]))),
    "Ben_2_onlinetext/onlinetext.html": strToU8(`<p><a href="${ben}">${ben}</a></p>`),
    "Carl_3_file/work.zip": strToU8("PK\x03\x04"),
  });
  await open("?autoplay=0");
  await page.locator("#file-picker").setInputFiles(file("all.zip", zip));
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("row", { name: /Anna/ })).toContainText("100%");
  await expect(dialog.getByRole("row", { name: /Ben/ })).toHaveCount(1);
  await expect(dialog.locator(".class-unread")).toContainText("work.zip: The zip is damaged");
});

/** `cargo xtask` finds or installs a Chromium and sets the variable. */
export const launchOptions = { executablePath: process.env.CHROMIUM };

/** The built site that tests and scripts open. */
export const siteFolder = process.env.HEADROOM_SITE ?? "dist";

/**
 * Waits until the app in a page or frame has drawn itself.
 * @param {import("@playwright/test").Page | import("@playwright/test").Frame} page
 */
export async function started(page) {
  const failure = await page.waitForFunction(() => {
    const notice = document.getElementById("boot-failed");
    if (notice) return !notice.hidden && { text: notice.innerText };
    return "headroomLoader" in window && { text: "" };
  });
  const { text } = /** @type {{ text: string }} */ (await failure.jsonValue());
  if (text) throw new Error(text);
}

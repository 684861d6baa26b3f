// Has the page's own module draw each scenario and lesson, for `index.html` to show while it loads.

import fs from "node:fs";
import path from "node:path";

export const STILLS = "stills";

/** The pipes view at two widths. */
const PIPES = { wide: "1200", narrow: "380" };
/** By the option that opens them, the folders and the forms in which their files are drawn. */
const WAYS_IN = {
  scenario: { folders: ["scenarios", "figures"], forms: { ...PIPES, nifi: "" } },
  lesson: { folders: ["lessons"], forms: PIPES },
};

/** @param {string} app */
async function startModule(app) {
  const read = (/** @type {string} */ file) => fs.readFileSync(path.join(app, file));
  const open = (/** @type {string} */ file) =>
    new Response(read(file), { headers: { "Content-Type": "application/wasm" } });
  /** @type {typeof headroomGlue} */
  const glue = new Function("self", `return ${read("page.js")}`)({});
  const bindings = glue(async (part) => open(part.pathname));
  await bindings.default({ module_or_path: open("page_bg.wasm") });
  return bindings;
}

/** @param {string} app the folder that holds the module and the files of `public/` */
export async function drawStillPictures(app) {
  const bindings = await startModule(app);
  fs.mkdirSync(path.join(app, STILLS));
  for (const [option, { folders, forms }] of Object.entries(WAYS_IN)) {
    const files = folders
      .flatMap((it) => fs.readdirSync(path.join(app, it)).map((file) => path.join(app, it, file)))
      .filter((file) => file.endsWith(".json"));
    for (const file of files) {
      for (const [form, width] of Object.entries(forms)) {
        for (const theme of ["light", "dark"]) {
          const draw = await bindings.service(`still ${theme} ${width}`);
          if (!draw) throw new Error("The module lacks a part");
          const name = [option, path.parse(file).name, form, theme, "svg"].join(".");
          fs.writeFileSync(path.join(app, STILLS, name), draw(fs.readFileSync(file)));
        }
      }
    }
  }
}

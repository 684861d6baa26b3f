// Trunk's last step: turns its staging folder into the site.
//
// Everything but a few entry points lies in one folder named after its content,
// so a browser never mixes the files of two builds.

import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";

const site = /** @type {string} */ (process.env.TRUNK_STAGING_DIR);
const release = process.env.TRUNK_PROFILE === "release";
const app = path.join(site, "app");
const page = path.join(site, "index.html");

/** Other sites and tools name these, so they stay beside the page. */
const ENTRY_POINTS = ["headroom-sim.js", "headroom-sim.d.ts", "scenario.schema.json", "sw.js"];
const ONLINE_ONLY = /^packed\.js$|-early\.wasm$|-rest\.bin$/;

const read = (/** @type {string} */ file) => fs.readFileSync(file, "utf8");
const inApp = (/** @type {string} */ file) => path.join(app, file);

/** @returns {string[]} the files of `app/`, as URL paths */
function listApp() {
  return fs
    .readdirSync(app, { recursive: true, encoding: "utf8" })
    .filter((file) => fs.statSync(inApp(file)).isFile())
    .map((file) => file.replaceAll(path.sep, "/"))
    .sort();
}

function joinStyles() {
  const sheets = fs.readdirSync("style").filter((file) => file.endsWith(".css"));
  const ordered = sheets.sort().sort((a, b) => Number(b === "base.css") - Number(a === "base.css"));
  fs.writeFileSync(inApp("style.css"), ordered.map((file) => read(`style/${file}`)).join("\n"));
}

/** Makes each module's glue a function, so that the loader can run it twice and copy it to a blob. */
function wrapGlue() {
  for (const wasm of listApp().filter((file) => file.endsWith("_bg.wasm"))) {
    const name = wasm.replace("_bg.wasm", "");
    const glue = inApp(`${name}.js`);
    // The head start needs the imports a second time.
    const code = read(glue).replace("{ initSync }", "{ imports: __wbg_get_imports }");
    const factory = `function () {\n${code}\nreturn wasm_bindgen;\n}`;
    fs.writeFileSync(glue, `(self.headroomGlue ??= {}).${name} = ${factory};\n`);
  }
}

async function minify() {
  const { transformSync } = await import("esbuild");
  for (const file of listApp()) {
    const loader = path.extname(file).slice(1);
    if (loader === "js" || loader === "css") {
      const { code } = transformSync(read(inApp(file)), { loader, minify: true });
      fs.writeFileSync(inApp(file), code);
    }
  }
}

/** Writes as one script what the loader would otherwise fetch. */
function pack() {
  const entries = listApp()
    .filter((file) => !/\.(js|css)$/.test(file))
    .map((file) => {
      const gzipped = gzipSync(fs.readFileSync(inApp(file)), { level: release ? 9 : 1 });
      return [file, gzipped.toString("base64")];
    });
  const packed = JSON.stringify(Object.fromEntries(entries));
  fs.writeFileSync(inApp("packed.js"), `self.headroomPacked = ${packed};\n`);
}

/** Writes the page with everything inline. An export only adds attributes to its `<html>`. */
function writeOneFile() {
  /** @type {(tag: string, file: string) => string} */
  const inline = (tag, file) => {
    const text = read(inApp(file));
    if (text.includes(`</${tag}`)) throw new Error(`${file} would end its own <${tag}>`);
    return `<${tag}>${text}</${tag}>`;
  };
  const icon = `data:image/svg+xml;base64,${fs.readFileSync(inApp("icon.svg"), "base64")}`;
  const scripts = ["packed.js", "page.js", "files.js", "api.js", "scorm.js", "loader.js"];
  const html = read(page)
    .replace(/<script.*?<\/script>/gs, "")
    .replaceAll("app/icon.svg", icon)
    .replace(/<link rel="stylesheet".*?>/, () => inline("style", "style.css"))
    .replace(/<\/body>/, (end) => scripts.map((file) => inline("script", file)).join("\n") + end);
  fs.writeFileSync(inApp("one-file.html"), html);
}

/** Splits the page's module by what a first visit runs, which takes a browser to find out. */
async function giveHeadStart() {
  const { instrument, split } = await import("./head-start/split.js");
  const { profile } = await import("./head-start/profile.js");
  const module = fs.readFileSync(inApp("page_bg.wasm"));
  fs.writeFileSync(page, read(page).replace("<html", "<html data-head-start"));
  for (const [entrance, ran] of await profile(site, instrument(module))) {
    const { early, rest } = split(module, (body) => ran.has(body));
    fs.writeFileSync(inApp(`${entrance}-early.wasm`), early);
    fs.writeFileSync(inApp(`${entrance}-rest.bin`), rest);
  }
}

/** @returns {{ folder: string, files: string[] }} */
function nameAfterContent() {
  const [files, hash] = [listApp(), createHash("sha256").update(read(page))];
  for (const file of files) hash.update(file).update(fs.readFileSync(inApp(file)));
  const folder = `app-${hash.digest("hex").slice(0, 12)}`;
  fs.renameSync(app, path.join(site, folder));
  fs.writeFileSync(page, read(page).replaceAll('="app/', `="${folder}/`));
  return { folder, files };
}

/** @param {{ folder: string, files: string[] }} build */
function keepForOffline({ folder, files }) {
  const worker = path.join(site, "sw.js");
  const build = { folder, files: files.filter((file) => !ONLINE_ONLY.test(file)) };
  fs.writeFileSync(worker, `self.headroomBuild = ${JSON.stringify(build)};\n${read(worker)}`);
  fs.writeFileSync(page, read(page).replace("<html", '<html data-offline="sw.js"'));
}

joinStyles();
wrapGlue();
if (release) await minify();
for (const file of ENTRY_POINTS) fs.renameSync(inApp(file), path.join(site, file));
// The quick development build has no second module, and no use for these slow steps.
const complete = fs.existsSync(inApp("files.js"));
if (complete) {
  pack();
  writeOneFile();
}
if (release && process.env.CHROMIUM) await giveHeadStart();
const build = nameAfterContent();
if (release) keepForOffline(build);

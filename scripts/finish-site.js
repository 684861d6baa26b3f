// Trunk's last step: turns its staging folder into the site.
//
// Everything but a few entry points lies in one folder named after its content,
// so a browser never mixes the files of two builds.

import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { transformSync } from "esbuild";
import { MODULE, joinFigureModule, target } from "./figure-module.js";
import { STILLS, drawStillPictures } from "./still-pictures.js";

const site = /** @type {string} */ (process.env.TRUNK_STAGING_DIR);
const release = process.env.TRUNK_PROFILE === "release";
const app = path.join(site, "app");
const page = path.join(site, "index.html");

/** Other sites and tools name these, so they stay beside the page. */
const ENTRY_POINTS = [
  "headroom-sim.js",
  "headroom-sim.d.ts",
  "scenario.schema.json",
  "sw.js",
  "figure.html",
  "figure-frame.js",
  "explained",
];
/** The page runs without these, and the first two repeat all the rest. */
const ONLINE_ONLY = ["packed.js", "one-file.html", "scorm.js", STILLS];

const read = (/** @type {string} */ file) => fs.readFileSync(file, "utf8");
const inApp = (/** @type {string} */ file) => path.join(app, file);
const isKeptOffline = (/** @type {string} */ file) => !ONLINE_ONLY.includes(file.split("/")[0]);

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

function minify() {
  for (const file of listApp()) {
    const loader = path.extname(file).slice(1);
    if (loader === "js" || loader === "css") {
      const { code } = transformSync(read(inApp(file)), { loader, minify: true, target });
      fs.writeFileSync(inApp(file), code);
    }
  }
}

/** Writes as one script what the loader would otherwise fetch. */
function pack() {
  const entries = listApp()
    .filter((file) => !/\.(js|css|svg)$/.test(file))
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
  const scripts = ["packed.js", "page.js", "api.js", "scorm.js", "loader.js"];
  const html = read(page)
    .replace(/<script.*?<\/script>/gs, "")
    .replaceAll("app/icon.svg", icon)
    .replace(/<link rel="stylesheet".*?>/, () => inline("style", "style.css"))
    .replace(/<\/body>/, (end) => scripts.map((file) => inline("script", file)).join("\n") + end);
  fs.writeFileSync(inApp("one-file.html"), html);
}

function printSizes() {
  const named = (/** @type {string} */ start) => listApp().filter((it) => it.startsWith(start));
  for (const [what, files] of Object.entries({
    "the first file of the module": named("page_bg"),
    ...Object.fromEntries(named("split_").map((file) => [file, [file]])),
    "what those parts share": named("chunk_"),
    "the copy for use offline": listApp().filter(isKeptOffline),
    "all the figures of a page": ["../headroom-sim.js", `../${MODULE}`],
  })) {
    const sizes = files.map((file) => gzipSync(fs.readFileSync(inApp(file))).length);
    const kilobytes = sizes.reduce((sum, size) => sum + size) / 1000;
    console.log(`${kilobytes.toFixed(0).padStart(6)} kB gzipped: ${what}`);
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
  const build = { folder, files: files.filter(isKeptOffline) };
  fs.writeFileSync(worker, `self.headroomBuild = ${JSON.stringify(build)};\n${read(worker)}`);
  fs.writeFileSync(page, read(page).replace("<html", '<html data-offline="sw.js"'));
}

joinStyles();
await drawStillPictures(app);
joinFigureModule(app, site, release);
if (release) minify();
fs.copyFileSync(inApp("icon.svg"), inApp("explained/icon.svg"));
for (const file of ENTRY_POINTS) fs.renameSync(inApp(file), path.join(site, file));
pack();
writeOneFile();
if (release) printSizes();
const build = nameAfterContent();
if (release) keepForOffline(build);

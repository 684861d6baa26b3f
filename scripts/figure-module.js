// Joins all that figures need into one script: the WASM module, its glue, the element and the scenarios.
//
// A script loads from any origin with no CORS header, and one file cannot mix two builds.

import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync, transformSync } from "esbuild";

export const MODULE = "figure-module.js";
/** The first browsers with `light-dark()`, which the styles use. esbuild adds the prefixes that they need. */
export const target = ["chrome123", "firefox120", "safari17.5", "ios17.5"];

/**
 * Takes the figures' files out of `app`, and writes the script into `site`.
 * @param {string} app
 * @param {string} site
 * @param {boolean} release
 */
export function joinFigureModule(app, site, release) {
  const inApp = (/** @type {string} */ file) => path.join(app, file);
  const read = (/** @type {string} */ file) => fs.readFileSync(inApp(file), "utf8");
  const bundled = (/** @type {string} */ file) =>
    buildSync({ entryPoints: [inApp(file)], bundle: true, write: false, minify: release, target })
      .outputFiles[0].text;

  const scenarios = ["scenarios", "figures"].flatMap((folder) =>
    fs
      .readdirSync(inApp(folder))
      .map((file) => [path.parse(file).name, JSON.parse(read(`${folder}/${file}`))]),
  );
  const wasm = gzipSync(fs.readFileSync(inApp("figure_bg.wasm")), { level: release ? 9 : 1 });
  const parts = {
    scenarios: Object.fromEntries(scenarios),
    style: bundled("figure/figure.css"),
    wasm: wasm.toString("base64"),
  };
  const glue = transformSync(read("figure.js"), { minify: release }).code;
  const code = `${glue};\n${bundled("figure/start.js")}`;
  const script = `((figureFiles) => {\n${code}\n})(${JSON.stringify(parts)});\n`;
  fs.writeFileSync(path.join(site, MODULE), script);
  for (const file of ["figure", "figure.js", "figure_bg.wasm"]) {
    fs.rmSync(inApp(file), { recursive: true, force: true });
  }
}

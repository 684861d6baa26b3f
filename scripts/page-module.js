// Builds the page's WASM module, split into a first file and parts that are fetched on demand.
//
// Trunk cannot put wasm-split between Cargo and wasm-bindgen, so this takes those steps for it.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { buildSync } from "esbuild";

const release = process.env.TRUNK_PROFILE === "release";
const app = path.join(/** @type {string} */ (process.env.TRUNK_STAGING_DIR), "app");

/** Like code side by side compresses best. The skipped passes save nothing once gzipped. */
const OPTIMISE = [
  "--skip-pass=inlining-optimizing",
  "--skip-pass=merge-similar-functions",
  "-Oz",
  "--reorder-functions-by-name",
];

/** @type {(program: string, ...args: string[]) => string} */
const run = (program, ...args) =>
  execFileSync(program, args, { encoding: "utf8", stdio: ["ignore", "pipe", 2], maxBuffer: 1e8 });

/** @returns {string} the path of the whole module, with the relocations that wasm-split needs */
function compile() {
  const build = "rustc --bin page --target wasm32-unknown-unknown --profile".split(" ");
  const messages = run(
    "cargo",
    ...build,
    release ? "web" : "dev",
    "--message-format=json-render-diagnostics",
    "--",
    "-Clink-arg=--emit-relocs",
  );
  const lines = messages.trim().split("\n");
  return lines.map((line) => JSON.parse(line).executable).findLast(Boolean);
}

/**
 * Makes the glue of both tools one classic script, since `file://` and sandboxed frames refuse
 * modules. It is a function, so that the loader can run it twice, copy it to a blob, and say how
 * a part is fetched.
 * @param {string} folder
 */
function writeGlue(folder) {
  const { outputFiles } = buildSync({
    entryPoints: [path.join(folder, "page.js")],
    bundle: true,
    write: false,
    globalName: "bindings",
    // wasm-bindgen repeats the import of wasm-split's script for each part.
    logOverride: { "duplicate-object-key": "silent" },
    define: { "import.meta.url": '"file:///"' },
  });
  const glue = `function (fetch) {\n${outputFiles[0].text}\nreturn bindings;\n}`;
  fs.writeFileSync(path.join(app, "page.js"), `self.headroomGlue = ${glue};\n`);
}

const whole = compile();
const folder = path.join(path.dirname(whole), "split");
const first = path.join(folder, "page.wasm");
fs.rmSync(folder, { recursive: true, force: true });
run("wasm-split-cli", whole, folder, "--out-name", "page");
const bindgen = "--target web --no-typescript --keep-lld-exports --no-demangle --out-dir";
run("wasm-bindgen", ...bindgen.split(" "), folder, first);
fs.rmSync(first);

fs.mkdirSync(app, { recursive: true });
for (const file of fs.readdirSync(folder).filter((it) => it.endsWith(".wasm"))) {
  const [from, to] = [path.join(folder, file), path.join(app, file)];
  // It warns of wasm-split's names, which it drops anyway. A failure still shows what it printed.
  if (release) execFileSync("wasm-opt", [from, "-o", to, ...OPTIMISE], { stdio: "pipe" });
  else fs.copyFileSync(from, to);
}
writeGlue(folder);

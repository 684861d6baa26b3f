// The figures' script: starts the one instance, and opens a figure for each element.

import { LiveFigure, reducedMotion } from "./live.js";

const figureSheet = new CSSStyleSheet();
figureSheet.replaceSync(figureFiles.style);

const instance = (async () => {
  const text = atob(figureFiles.wasm);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  const wasm = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const headers = { "Content-Type": "application/wasm" };
  await wasm_bindgen({ module_or_path: new Response(wasm, { headers }) });
})();

/**
 * The flow that the attributes name, and whether it is a link.
 * @param {Record<string, string>} attributes
 * @param {AbortSignal} signal
 * @returns {Promise<[string, boolean]>}
 */
async function flowOf({ src, link, scenario, lang }, signal) {
  if (src) {
    const response = await fetch(src, { signal }).catch((error) => {
      throw new Error(`${src}: ${error.message}`);
    });
    if (!response.ok) throw new Error(`${src}: HTTP ${response.status}`);
    return [await response.text(), false];
  }
  if (link) return [link, true];
  if (Object.hasOwn(figureFiles.scenarios, scenario)) {
    return [JSON.stringify(figureFiles.scenarios[scenario]), false];
  }
  throw new Error(wasm_bindgen.say(lang, "scenario-missing", scenario));
}

/** @type {StartFigure} */
async function startFigure(host) {
  // Without the module there are no catalogues.
  await instance.catch((cause) => {
    const message = /^ru/i.test(host.element.lang || navigator.language)
      ? "Иллюстрации нужен WebAssembly, а браузер или страница его запрещают."
      : "This figure needs WebAssembly, which this browser or page does not allow.";
    throw new Error(`${message} ${cause}`, { cause });
  });
  const written = [...host.element.attributes].map(({ name, value }) => [name, value]);
  const attributes = Object.fromEntries(written);
  attributes.lang ||= navigator.language;
  attributes.scenario ||= attributes.src || attributes.link ? "" : "slow-database";
  try {
    const [source, isLink] = await flowOf(attributes, host.signal);
    host.signal.throwIfAborted();
    const calm = reducedMotion.matches;
    const core = new wasm_bindgen.Core(JSON.stringify(attributes), source, isLink, calm);
    host.root.adoptedStyleSheets = [figureSheet];
    return await new LiveFigure(host, core).start();
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    throw new Error(wasm_bindgen.say(attributes.lang, "figure-failed", cause), { cause: error });
  }
}

Object.assign(document.currentScript ?? {}, { startFigure });

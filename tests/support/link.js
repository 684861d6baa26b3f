import { deflateSync } from "node:zlib";

/**
 * A link's fragment, made as `docs/files.md` describes it, however long.
 * @param {object} flow
 */
export function fragment(flow, { seconds = 0, model = "3" } = {}) {
  return `#run/1/${model}/${seconds}/${deflateSync(JSON.stringify(flow)).toString("base64url")}`;
}

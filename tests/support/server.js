import fs from "node:fs";
import http from "node:http";
import path from "node:path";

/** @type {Record<string, string>} */
const TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/**
 * @typedef {object} Server
 * @property {string} url ends in a slash
 * @property {string} folder may be changed while it runs
 * @property {string[]} served the files sent so far
 * @property {string} [lastQuery] that of the last file sent
 * @property {Record<string, string | Buffer>} pages extra files by name
 * @property {() => Promise<void>} close
 */

/**
 * Serves a folder on a free loopback port, under a sub-path as most hosts would.
 * @param {string} folder
 * @param {{ headers?: Record<string, string>, encode?: (body: Buffer) => Buffer }} [options]
 * @returns {Promise<Server>}
 */
export async function serve(folder, { headers = {}, encode = (body) => body } = {}) {
  const base = "/courses/nifi/";
  const listener = http.createServer((request, response) => {
    const { pathname, search } = new URL(request.url ?? "", "http://localhost");
    const name = pathname.slice(base.length).replace(/(^|\/)$/, "$1index.html");
    const file = path.join(server.folder, name);
    const exists = name in server.pages || fs.statSync(file, { throwIfNoEntry: false })?.isFile();
    // Browsers ask for this by themselves.
    if (pathname === "/favicon.ico") return response.writeHead(204).end();
    if (!pathname.startsWith(base) || !exists) return response.writeHead(404).end();

    server.served.push(name);
    server.lastQuery = search;
    const type = TYPES[path.extname(name)] ?? "application/octet-stream";
    const body = name in server.pages ? Buffer.from(server.pages[name]) : fs.readFileSync(file);
    return response.writeHead(200, { "Content-Type": type, ...headers }).end(encode(body));
  });
  await new Promise((resolve) => listener.listen(0, "127.0.0.1", () => resolve(undefined)));

  const { port } = /** @type {import("node:net").AddressInfo} */ (listener.address());
  /** @type {Server} */
  const server = {
    url: `http://127.0.0.1:${port}${base}`,
    folder,
    served: [],
    pages: {},
    close: () =>
      new Promise((resolve) => {
        listener.close(() => resolve());
        listener.closeAllConnections();
      }),
  };
  return server;
}

// Starts Headroom's WASM modules, in the page and in workers, wherever the page is hosted.
// A classic script, because `file://` and sandboxed frames refuse modules.
(() => {
  /** Answers calls inside a worker. It uses nothing from outside, since a blob carries its source. */
  function serve() {
    /** @type {Promise<Bindings>} */
    let started;
    /** @param {WorkerStart} start */
    const start = async ({ name, glueUrl, module }) => {
      if (glueUrl) importScripts(glueUrl);
      const bindings = headroomGlue[name]();
      await bindings({ module_or_path: module });
      return bindings;
    };
    self.onmessageerror = () => postMessage({ error: "The module did not reach the worker" });
    self.onmessage = async ({ data }) => {
      try {
        if (data.module) {
          await (started = start(data));
          postMessage({});
        } else {
          const bytes = (await started).handle(data.request, data.bytes);
          postMessage({ bytes }, { transfer: [bytes.buffer] });
        }
      } catch (error) {
        postMessage({ error: String(error) });
      }
    };
  }
  if (typeof document === "undefined") return serve();

  /** Empty in the one-file build, which has everything inline. */
  const loaderUrl = /** @type {HTMLScriptElement} */ (document.currentScript).src;
  const urlOf = (/** @type {string} */ path) => new URL(path, loaderUrl).href;

  /**
   * Remembers what `make` gives for each key, unless it fails.
   * @template T
   * @param {(key: string) => Promise<T>} make
   * @returns {(key: string) => Promise<T>}
   */
  function once(make) {
    const made = new Map();
    return (key) => {
      if (!made.has(key)) {
        const promise = make(key);
        promise.catch(() => made.delete(key));
        made.set(key, promise);
      }
      return made.get(key);
    };
  }

  const runScript = once(
    (path) =>
      new Promise((resolve, reject) => {
        const onerror = () => reject(new Error(`Could not load ${path}`));
        const script = document.createElement("script");
        document.head.append(Object.assign(script, { src: urlOf(path), onload: resolve, onerror }));
      }),
  );

  /** @param {string} base64 */
  function unpack(base64) {
    const text = atob(base64);
    const bytes = new Uint8Array(text.length);
    for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
    return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
  }

  /**
   * A file of the site. Where `fetch` is refused, a script brings them all.
   * @param {string} path
   * @returns {Promise<Response>}
   */
  async function open(path) {
    if (!self.headroomPacked) {
      try {
        if (location.protocol === "file:") throw new Error("A file cannot fetch");
        const response = await fetch(urlOf(path));
        if (response.ok) return response;
        return Promise.reject(new Error(`${path}: HTTP ${response.status}`));
      } catch {
        await runScript("packed.js");
      }
    }
    const packed = self.headroomPacked?.[path];
    if (packed === undefined) throw new Error(`${path}: no such file`);
    return unpack(packed);
  }

  let headStart = self.headroomHeadStart?.(urlOf, showFailure);

  const compile = once(async (name) => {
    if (headStart && name === "page") return headStart.whole();
    const [response] = await Promise.all([
      open(`${name}_bg.wasm`),
      name in headroomGlue || runScript(`${name}.js`),
    ]);
    // The type is set here because hosts often get it wrong.
    const headers = { "Content-Type": "application/wasm" };
    return WebAssembly.compileStreaming(new Response(response.body, { headers }));
  });

  /**
   * @param {string} url
   * @param {WorkerStart} start
   * @returns {Promise<Runner>}
   */
  async function startWorker(url, start) {
    const worker = new Worker(url);
    /** @type {(reply: { bytes?: Uint8Array, error?: string }) => void} */
    let settle = () => {};
    worker.onmessage = ({ data }) => settle(data);
    worker.onerror = (event) => {
      event.preventDefault();
      settle({ error: event.message || "The worker stopped" });
    };
    /** @type {(message: object, transfer?: Transferable[]) => Promise<Uint8Array>} */
    const ask = (message, transfer = []) =>
      new Promise((resolve, reject) => {
        settle = ({ bytes = new Uint8Array(), error }) =>
          error ? reject(new Error(error)) : resolve(bytes);
        worker.postMessage(message, transfer);
      });
    const end = () => {
      worker.terminate();
      settle({ error: "The worker was ended" });
    };

    await ask(start).catch((error) => {
      end();
      throw error;
    });
    return { call: (request, bytes) => ask({ request, bytes }, [bytes.buffer]), end };
  }

  /**
   * The ways to run a module, best first. Each is refused by some host.
   * @type {Record<string, (start: WorkerStart) => Promise<Runner>>}
   */
  const ways = {
    url: (start) => startWorker(urlOf(loaderUrl), { ...start, glueUrl: urlOf(`${start.name}.js`) }),
    blob(start) {
      const glue = `self.headroomGlue = { ${start.name}: ${headroomGlue[start.name]} };`;
      const url = URL.createObjectURL(
        new Blob([glue, `(${serve})()`], { type: "text/javascript" }),
      );
      return startWorker(url, start).finally(() => URL.revokeObjectURL(url));
    },
    // An instance of its own, so that a crash in it spares the page.
    async page({ name, module }) {
      const bindings = headroomGlue[name]();
      await bindings({ module_or_path: module });
      const nextTask = () => new Promise((resolve) => setTimeout(resolve));
      return {
        call: (request, bytes) => nextTask().then(() => bindings.handle(request, bytes)),
        end() {},
      };
    },
  };

  /** @param {string} name */
  async function startRunner(name, compiled = compile(name)) {
    const module = await compiled;
    let failure;
    for (const [way, start] of Object.entries(ways)) {
      try {
        const runner = await start({ name, module });
        document.documentElement.dataset.worker = way;
        return runner;
      } catch (error) {
        failure = error;
      }
    }
    throw failure;
  }

  /** The first engine is the one that moves the canvas. Any other can wait for the whole module. */
  let forFirstEngine = headStart;

  /** @param {string} name */
  async function startFirstRunner(name) {
    const start = name === "page" && forFirstEngine;
    if (!start) return startRunner(name);
    forFirstEngine = undefined;
    return start.engine(await startRunner(name, start.early), () => startRunner(name));
  }

  /**
   * Runs a module's calls one after another. After a failure the next call gets a fresh instance.
   * @param {string} name
   * @returns {Runner}
   */
  function spawn(name) {
    /** @type {Promise<Runner> | undefined} */
    let runner = startFirstRunner(name);
    // The first call reports it.
    runner.catch(() => {});
    /** @type {Promise<unknown>} */
    let queue = Promise.resolve();
    const end = () => {
      runner?.then(
        (started) => started.end(),
        () => {},
      );
      runner = undefined;
    };
    return {
      call(request, bytes) {
        const reply = queue.then(async () =>
          (await (runner ??= startRunner(name))).call(request, bytes),
        );
        queue = reply.catch(end);
        return reply;
      },
      end,
    };
  }

  const boot = document.getElementById("boot");

  /** @type {ShowFailure} */
  function showFailure(error, cause = "wasm") {
    if (boot && !boot.isConnected) document.body.replaceChildren(boot);
    const notice = document.getElementById("boot-failed");
    const [link, detail] = [notice?.querySelector("a"), notice?.querySelector("samp")];
    if (!notice || !link || !detail) throw error;
    for (const words of notice.querySelectorAll(`[data-cause]:not([data-cause=${cause}])`)) {
      words.remove();
    }
    link.href = location.href;
    detail.textContent = String(error);
    notice.hidden = false;
    headroomPage.fail(error);
  }

  self.headroomLoader = {
    spawn,
    complete: () => compile("page"),
    asset: async (path) => new Uint8Array(await (await open(path)).arrayBuffer()),
  };
  /** A head start needs `fetch`, which the whole module can do without. */
  function startWhole() {
    headStart = forFirstEngine = undefined;
    return compile("page");
  }
  (headStart?.early.catch(startWhole) ?? startWhole())
    .then(async (module) => {
      const bindings = headroomGlue.page();
      const exports = await bindings({ module_or_path: module });
      headStart?.adopt(bindings.imports(), exports);
      bindings.start();
      boot?.remove();
    })
    .catch(showFailure);
})();

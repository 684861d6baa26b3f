// Starts Headroom's WASM module, in the page and in workers, wherever the page is hosted.
// A classic script, because `file://` and sandboxed frames refuse modules.
(() => {
  /** Answers calls inside a worker. It uses nothing from outside, since a blob carries its source. */
  function serve() {
    /** @type {Promise<Bindings>} */
    let started;
    /** Keeps a lock for as long as this worker lives, and says whether the host allows that. */
    const hold = (/** @type {string} */ lock) =>
      new Promise((resolve, reject) => {
        navigator.locks.request(lock, () => new Promise(() => resolve(true))).catch(reject);
      }).catch(() => false);
    /** The parts that the page has been asked for. @type {Map<string, (part: Response) => void>} */
    const asked = new Map();
    /** @type {(url: URL) => Promise<Response>} */
    const fetchPart = ({ pathname }) =>
      new Promise((resolve) => {
        asked.set(pathname, resolve);
        postMessage({ needs: pathname });
      });
    /** @param {WorkerStart} start */
    const start = async ({ glueUrl, module }) => {
      if (glueUrl) importScripts(glueUrl);
      const bindings = headroomGlue(fetchPart);
      await bindings.default({ module_or_path: module });
      return bindings;
    };
    self.onmessageerror = () => postMessage({ error: "The module did not reach the worker" });
    self.onmessage = async ({ data }) => {
      try {
        if (data.part) {
          asked.get(data.part)?.(new Response(data.bytes, { headers: data.headers }));
        } else if (data.module) {
          await (started = start(data));
          postMessage({ locked: await hold(data.lock) });
        } else {
          const service = await (await started).service(data.request);
          if (!service) throw new Error("A part of the module did not start");
          const bytes = service(data.bytes);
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
  const isServed = loaderUrl.startsWith("http");

  class Missing extends TypeError {}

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
        const onerror = () => reject(new TypeError(`Could not load ${path}`));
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
   * A file of the site. Like `fetch`, it fails with a `TypeError`.
   * @param {string} path
   * @returns {Promise<Response>}
   */
  async function open(path) {
    const packed = self.headroomPacked?.[path];
    if (packed !== undefined) return unpack(packed);
    const response = isServed ? await fetch(urlOf(path)) : undefined;
    if (!response || response.status === 404) throw new Missing(`${path}: no such file`);
    if (!response.ok) throw new TypeError(`${path}: HTTP ${response.status}`);
    return response;
  }

  // The type is set here because hosts often get it wrong.
  const headers = { "Content-Type": "application/wasm" };

  const compile = async () =>
    WebAssembly.compileStreaming(new Response((await open("page_bg.wasm")).body, { headers }));

  /** Where `fetch` is refused, a script brings all of the files. */
  const module = compile().catch(async (error) => {
    if (!(error instanceof TypeError)) throw error;
    await runScript("packed.js");
    return compile();
  });

  /** Whether the site now serves another build, and so has dropped this one's files. */
  async function isOutdated() {
    if (!isServed) return false;
    const page = await fetch(urlOf("../index.html"), { cache: "no-cache" });
    return page.ok && !(await page.text()).includes(loaderUrl.split("/").slice(-2).join("/"));
  }

  /**
   * Names the cause of a failure to load, for `host::Failure`.
   * @param {unknown} error
   * @returns {Promise<never>}
   */
  async function explain(error) {
    const cause = error instanceof Missing ? "Missing" : "NotLoaded";
    const name = (await isOutdated().catch(() => false)) ? "Outdated" : cause;
    throw Object.assign(new Error(error instanceof Error ? error.message : String(error)), {
      name,
    });
  }

  /** @param {string} path */
  const asset = (path) =>
    open(path)
      .then(async (response) => new Uint8Array(await response.arrayBuffer()))
      .catch(explain);

  /** The page and each worker need the same bytes. */
  const partBytes = once((pathname) => asset(pathname.slice(1)));

  /** Why the page last failed to get a part. wasm-split passes on only that it failed. @type {unknown} */
  let partFailure;

  async function instantiate() {
    const bindings = headroomGlue(async ({ pathname }) => {
      const bytes = await partBytes(pathname).catch((error) =>
        Promise.reject((partFailure = error)),
      );
      return new Response(bytes, { headers });
    });
    await bindings.default({ module_or_path: await module });
    return bindings;
  }

  /**
   * @param {string} url
   * @param {string} [glueUrl]
   * @returns {Promise<Runner>}
   */
  async function startWorker(url, glueUrl) {
    const worker = new Worker(url);
    /** @type {(reply: WorkerReply) => void} */
    let settle = () => {};
    let ended = false;
    worker.onmessage = ({ data }) => {
      if (!data.needs) return settle(data);
      partBytes(data.needs).then(
        (bytes) => worker.postMessage({ part: data.needs, bytes, headers }),
        (error) => settle({ error }),
      );
    };
    worker.onerror = (event) => {
      event.preventDefault();
      ended = true;
      settle({ error: event.message || "The worker stopped" });
    };
    const end = () => {
      ended = true;
      worker.terminate();
      settle({ error: "The worker ended" });
    };
    /** @type {(message: object, transfer?: Transferable[]) => Promise<WorkerReply>} */
    const ask = (message, transfer = []) =>
      new Promise((resolve, reject) => {
        settle = (reply) => (reply.error ? reject(reply.error) : resolve(reply));
        if (ended) end();
        else worker.postMessage(message, transfer);
      });

    const lock = `headroom worker ${Math.random()}`;
    const started = module.then((module) => ask({ module, glueUrl, lock }));
    const { locked } = await started.catch((error) => {
      end();
      throw error;
    });
    // No event tells of a worker that ends without an error, but its lock then comes free.
    if (locked) navigator.locks.request(lock, end).catch(() => {});
    return {
      call: async (request, bytes) =>
        (await ask({ request, bytes }, [bytes.buffer])).bytes ?? new Uint8Array(),
      end,
    };
  }

  /**
   * The ways to run the module, best first. Each is refused by some host.
   * @type {Record<string, () => Promise<Runner>>}
   */
  const ways = {
    url: () => startWorker(urlOf(loaderUrl), urlOf("page.js")),
    blob() {
      const glue = `self.headroomGlue = ${headroomGlue};`;
      const url = URL.createObjectURL(
        new Blob([glue, `(${serve})()`], { type: "text/javascript" }),
      );
      return startWorker(url).finally(() => URL.revokeObjectURL(url));
    },
    // An instance of its own, so that a crash in it spares the page.
    async page() {
      const bindings = await instantiate();
      const nextTask = () => new Promise((resolve) => setTimeout(resolve));
      return {
        async call(request, bytes) {
          await nextTask();
          const service = await bindings.service(request);
          if (!service) throw partFailure;
          return service(bytes);
        },
        end() {},
      };
    },
  };

  async function startRunner() {
    let failure;
    for (const [way, start] of Object.entries(ways)) {
      try {
        const runner = await start();
        document.documentElement.dataset.worker = way;
        return runner;
      } catch (error) {
        // Without the module no other way can work.
        await module;
        failure = error;
      }
    }
    throw failure;
  }

  /**
   * Runs calls one after another. After a failure the next call gets a fresh instance.
   * @returns {Runner}
   */
  function spawn() {
    /** @type {Promise<Runner> | undefined} */
    let runner = startRunner();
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
          (await (runner ??= startRunner())).call(request, bytes),
        );
        queue = reply.catch(end);
        return reply;
      },
      end,
    };
  }

  const boot = document.getElementById("boot");
  const query = new URLSearchParams(location.search);

  /** Shows the scenario or the lesson that this visit is to open, while the module loads. */
  function showStillPicture() {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const theme = ["light", "dark"].find((it) => it === query.get("theme")) ?? system;
    document.documentElement.dataset.theme = theme;

    const picture = /** @type {HTMLImageElement | null} */ (document.getElementById("still"));
    const opensOwnFlow = query.has("wait") || location.hash || history.state;
    if (!picture || !loaderUrl || opensOwnFlow || isKeptOffline()) return;
    const option = query.has("lesson") ? "lesson" : "scenario";
    const name = query.get(option)?.trim().toLowerCase() ?? picture.dataset.scenario ?? "";
    if (!/^[a-z0-9-]+$/.test(name)) return;
    // As in `options.rs`, any of these asks for more than a first visit.
    const staging = "scenario view autoplay speed start panels locked embed projector".split(" ");
    const isBare = parent === window && !staging.some((it) => query.has(it));
    const asPipes = isBare || option === "lesson" || query.get("view") === "pipes";
    const form = asPipes ? (innerWidth < 700 ? "narrow" : "wide") : "nifi";
    picture.onload = () => (picture.hidden = false);
    picture.src = urlOf(`stills/${option}.${name}.${form}.${theme}.svg`);
  }

  /** The module then needs no network, though a picture would. */
  function isKeptOffline() {
    // A sandboxed frame may not even ask.
    return origin !== "null" && Boolean(navigator.serviceWorker?.controller);
  }

  /** @param {unknown} error */
  function showFailure(error) {
    const notice = document.getElementById("boot-failed");
    const [link, detail] = [notice?.querySelector("a"), notice?.querySelector("samp")];
    if (!notice || !link || !detail) throw error;
    const cause = error instanceof TypeError ? "download" : "wasm";
    for (const words of notice.querySelectorAll(`[data-cause]:not([data-cause=${cause}])`)) {
      words.remove();
    }
    document.getElementById("still")?.remove();
    link.href = location.href;
    detail.textContent = String(error);
    notice.hidden = false;
    headroomPage.fail(error);
  }

  /** A trap leaves the module in no state to tell of it. What still works stays within reach. */
  function tellOfTrap(/** @type {unknown} */ error) {
    const notice = document.querySelector("template#stopped");
    if (error instanceof WebAssembly.RuntimeError && notice instanceof HTMLTemplateElement) {
      notice.replaceWith(notice.content);
    }
  }

  async function startPage() {
    await (await instantiate()).start();
    // A page that waits for its host's flow stays covered until `api.js` has opened it.
    if (!query.has("wait")) boot?.remove();
  }

  addEventListener("error", ({ error }) => tellOfTrap(error));
  addEventListener("unhandledrejection", ({ reason }) => tellOfTrap(reason));
  showStillPicture();
  /** The first worker starts while the module is on its way. */
  const early = [spawn()];
  self.headroomLoader = {
    spawn: () => early.pop() ?? spawn(),
    asset,
    partFailure: () => partFailure,
  };
  startPage().catch(showFailure);
})();

// `window.headroom`, and the same calls and events by message for the page around a frame.
(() => {
  const PROTOCOL = 1;
  const framed = window.parent !== window;

  /** @type {(call: AppCall) => void} */
  let open;
  /** @type {Promise<AppCall>} */
  const started = new Promise((resolve) => (open = resolve));
  /** A call waits for the last `load`, so that it is about the flow that its caller means. */
  let gate = started;

  /** A frame that is out of sight gets no animation frames. */
  const painted = () =>
    new Promise((resolve) => {
      requestAnimationFrame(() => requestAnimationFrame(resolve));
      setTimeout(resolve, 100);
    });

  /** @type {(name: string, ...args: unknown[]) => Promise<any>} */
  const ask = (name, ...args) => gate.then((call) => call(name, args[0], args[1]));
  /** @type {(name: string, ...args: unknown[]) => Promise<void>} */
  const order = async (name, ...args) => void (await ask(name, ...args).then(painted));
  /** @type {(name: string, ...args: unknown[]) => Promise<any>} */
  const query = async (name, ...args) => JSON.parse(await ask(name, ...args));

  /** @type {(holds: boolean, expected: string) => void} */
  function need(holds, expected) {
    if (!holds) throw new TypeError(expected);
  }

  /** @param {unknown} flow */
  async function bytesOf(flow) {
    const binary = ArrayBuffer.isView(flow) || flow instanceof ArrayBuffer || flow instanceof Blob;
    need(binary || typeof flow === "string", "load takes text, bytes or a Blob");
    return new Uint8Array(await new Blob([/** @type {BlobPart} */ (flow)]).arrayBuffer());
  }

  /**
   * @param {unknown} flow
   * @param {boolean} asFirst whether the URL's speed, start and autoplay apply to it
   */
  async function load(flow, asFirst) {
    const loaded = gate.then(async (call) => call("load", await bytesOf(flow), asFirst));
    gate = loaded.catch(() => {}).then(() => started);
    await loaded.then(painted);
  }

  /** @type {import("./headroom-sim.js").Headroom} */
  const calls = {
    load: (flow) => load(flow, false),
    play: () => order("play"),
    pause: () => order("pause"),
    async setSpeed(speed) {
      need(typeof speed === "number" && speed > 0, "setSpeed takes a number above 0, or Infinity");
      await order("setSpeed", speed);
    },
    async seek(millis) {
      need(Number.isFinite(millis) && millis >= 0, "seek takes milliseconds from 0");
      await order("seek", millis);
    },
    set: (id, field, text) => order("set", String(id), [String(field), String(text)]),
    act: (id, action) => order("act", String(id), String(action)),
    select: (id) => order("select", id == null ? null : String(id)),
    reset: () => order("reset"),
    status: () => query("status"),
    statistics: (id) => query("statistics", String(id)),
    history: (id) => query("history", String(id)),
    async registerModel(name, model) {
      need(
        typeof name === "string" && typeof model === "function",
        "registerModel takes a name and a function",
      );
      await order("registerModel", name, model);
    },
  };
  self.headroom = calls;

  /** A sandboxed page has no origin to name, so messages are told apart by window alone. */
  const tell = (/** @type {object} */ message) =>
    parent.postMessage({ headroom: PROTOCOL, ...message }, "*");

  /** @type {Map<number, { resolve(value: unknown): void, reject(error: Error): void }>} */
  const predictions = new Map();
  let lastPrediction = 0;

  /** A model that stays in the host page. */
  const remoteModel = (/** @type {string} */ model) => (/** @type {unknown} */ batch) =>
    new Promise((resolve, reject) => {
      predictions.set(++lastPrediction, { resolve, reject });
      tell({ id: lastPrediction, model, batch });
    });

  /** Ends the wait for a flow that `<headroom-sim src>` is fetching. */
  const uncover = () => document.getElementById("boot")?.remove();

  /** @param {{ id: number, call?: string, args?: unknown[], result?: unknown, error?: string }} message */
  async function answer({ id, call, args = [], result, error }) {
    if (call === undefined) {
      const waiting = predictions.get(id);
      predictions.delete(id);
      return error === undefined ? waiting?.resolve(result) : waiting?.reject(new Error(error));
    }
    try {
      if (call === "loadAsFirst")
        return tell({ id, result: await load(args[0], true).then(uncover) });
      if (call === "showFailure")
        return tell({ id, result: await order(call, args[0]).then(uncover) });
      need(Object.hasOwn(calls, call), `There is no call named ${call}`);
      if (call === "registerModel") args[1] = remoteModel(String(args[0]));
      tell({ id, result: await Reflect.get(calls, call)(...args) });
    } catch (error) {
      tell({ id, error: error instanceof Error ? error.message : String(error) });
    }
  }

  /** Holds playback while the frame is scrolled away or its slide is not shown. */
  function followHost() {
    let [inView, onSlide, inDeck] = [true, true, false];
    const update = () => ask("setOffScreen", !(inView && onSlide)).catch(() => {});
    new IntersectionObserver((entries) => {
      inView = entries[entries.length - 1].isIntersecting;
      update();
    }).observe(document.documentElement);

    addEventListener("message", ({ source, data }) => {
      if (source !== parent) return;
      if (data?.headroom === PROTOCOL) answer(data);
      if (data === "slide:start" || data === "slide:stop") {
        [inDeck, onSlide] = [true, data === "slide:start"];
        update();
      }
    });
    // A presenter's clicker must still turn reveal.js slides after a click into the frame.
    addEventListener("keydown", ({ key }) => {
      const method = { PageDown: "next", PageUp: "prev" }[key];
      if (inDeck && method) parent.postMessage(JSON.stringify({ method }), "*");
    });
    // An LMS that leaves a frame at the browser's default height resizes it on request.
    if (innerHeight <= 150) parent.postMessage({ subject: "lti.frameResize", height: 560 }, "*");
  }

  /** @param {{ lesson: string, title: string, score: number, passed: boolean }} outcome */
  function statementOf({ lesson, title, score, passed }) {
    return {
      actor: { objectType: "Agent", account: { homePage: "urn:headroom", name: "anonymous" } },
      verb: { id: "http://adlnet.gov/expapi/verbs/completed", display: { en: "completed" } },
      object: {
        objectType: "Activity",
        id: `urn:headroom:lesson:${encodeURIComponent(lesson)}`,
        definition: {
          type: "http://adlnet.gov/expapi/activities/simulation",
          name: { [document.documentElement.lang]: title },
        },
      },
      result: {
        score: { scaled: score, raw: Math.round(score * 100), min: 0, max: 100 },
        success: passed,
        completion: true,
      },
      timestamp: new Date().toISOString(),
    };
  }

  /** @type {typeof headroomPage.emit} */
  function emit(event, detail) {
    if (event === "finished") detail.statement = statementOf(detail);
    dispatchEvent(new CustomEvent(`headroom:${event}`, { detail }));
    if (framed) tell({ event, detail });
  }

  /** Only once the flow is on screen, so that nothing competes with the first visit. */
  function keepForOffline() {
    const { offline } = document.documentElement.dataset;
    if (!offline || framed || !location.protocol.startsWith("http")) return;
    // Private windows and some policies refuse. The site then works online as before.
    setTimeout(() => navigator.serviceWorker?.register(offline).catch(() => {}), 2000);
  }

  self.headroomPage = {
    emit,
    fail(error) {
      open(() => Promise.reject(error));
      emit("failed", { message: String(error) });
    },
    ready(call) {
      open(call);
      emit("ready", {});
      keepForOffline();
    },
  };
  if (framed) followHost();
})();

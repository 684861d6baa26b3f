// `<headroom-sim>`: Headroom in a frame, with its calls as methods and its events as DOM events.
// `<headroom-figure>`: one live figure, in the host's own page.
(() => {
  // A site generator may import this while it renders on a server.
  if (typeof customElements === "undefined" || customElements.get("headroom-sim")) return;

  const PROTOCOL = 1;
  const OPTIONS =
    "scenario lesson lang theme autoplay speed start panels locked projector view".split(" ");
  const FIGURE_OPTIONS =
    "scenario lang theme autoplay speed start view of controls until loop".split(" ");
  const FIGURE_CALLS = "play pause setSpeed seek status statistics set act select reset".split(" ");
  const CALLS = [...FIGURE_CALLS, "load", "history"];
  const scriptUrl = /** @type {HTMLScriptElement | null} */ (document.currentScript)?.src;

  // A constructed sheet, because a strict Content Security Policy refuses <style>.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`
    :host { display: block; height: 560px }
    :host([hidden]) { display: none }
    iframe { display: block; width: 100%; height: 100%; border: 0 }
  `);

  /** Where the copy of Headroom is that an element uses: its `index.html`, or another page. */
  function siteOf(/** @type {HTMLElement} */ element) {
    const site = element.getAttribute("site") ?? (scriptUrl && new URL(".", scriptUrl));
    if (!site) throw new Error(`An imported <${element.localName}> needs the \`site\` attribute`);
    const url = new URL(site, document.baseURI);
    if (!/^(https?|file):$/.test(url.protocol)) throw new Error("`site` is not a web address");
    if (!url.pathname.endsWith(".html")) url.pathname = url.pathname.replace(/\/?$/, "/index.html");
    return url;
  }

  /** @type {(element: HTMLElement, event: string, detail: unknown) => void} */
  function emit(element, event, detail) {
    element.dispatchEvent(
      new CustomEvent(`headroom:${event}`, { detail, bubbles: true, composed: true }),
    );
  }

  /** @type {(prototype: object, names: string[], call: (element: any, name: string, args: unknown[]) => unknown) => void} */
  function addCalls(prototype, names, call) {
    for (const name of names) {
      /** @type {(this: HTMLElement, ...args: unknown[]) => unknown} */
      const value = function (...args) {
        return call(this, name, args);
      };
      Object.defineProperty(prototype, name, { value, writable: true, configurable: true });
    }
  }

  /** @typedef {{ message: object, resolve(value: unknown): void, reject(error: Error): void }} Pending */

  class HeadroomSim extends HTMLElement {
    static observedAttributes = [...OPTIONS, "site", "link", "src", "title"];

    #root = this.attachShadow({ mode: "open" });
    /** @type {HTMLIFrameElement | undefined} */
    #frame;
    /** What the frame was started with. */
    #source = "";
    /** Whether the frame takes calls. Until it does, they wait in `#pending`. */
    #ready = false;
    #lastId = 0;
    /** @type {Map<number, Pending>} */
    #pending = new Map();
    /** @type {Map<string, Function>} */
    #models = new Map();

    connectedCallback() {
      this.#root.adoptedStyleSheets = [sheet];
      addEventListener("message", this.#receive);
      this.#start();
    }

    disconnectedCallback() {
      removeEventListener("message", this.#receive);
      this.#stop("The element was removed");
    }

    attributeChangedCallback() {
      if (this.#frame) this.#start();
    }

    /** @type {(name: string, model: Function) => Promise<unknown>} */
    registerModel(name, model) {
      if (typeof model !== "function") {
        return Promise.reject(new TypeError("registerModel takes a name and a function"));
      }
      this.#models.set(name, model);
      return this.#call("registerModel", [name]);
    }

    static {
      addCalls(this.prototype, CALLS, (element, name, args) => element.#call(name, args));
    }

    #address() {
      const url = siteOf(this);
      for (const name of OPTIONS.filter((name) => this.hasAttribute(name))) {
        url.searchParams.set(name, this.getAttribute(name) || "1");
      }
      if (this.getAttribute("src")) url.searchParams.set("wait", "1");
      url.hash = this.getAttribute("link")?.split("#").pop() ?? "";
      return url.href;
    }

    #start() {
      const address = this.#address();
      const source = `${address} ${this.getAttribute("src")}`;
      if (this.#frame && source !== this.#source) this.#stop("The element's options changed");
      // A new frame each time: loading another address into the old one would add to the history.
      this.#frame ??= this.#root.appendChild(
        Object.assign(document.createElement("iframe"), {
          loading: this.#pending.size ? "eager" : "lazy",
          allow: "fullscreen; clipboard-write",
          src: address,
        }),
      );
      this.#frame.title = this.title || "Headroom";
      this.#source = source;
    }

    /** @param {string} reason */
    #stop(reason) {
      for (const { reject } of this.#pending.values()) reject(new Error(reason));
      this.#pending.clear();
      this.#frame?.remove();
      [this.#frame, this.#ready] = [undefined, false];
    }

    /** A sandboxed frame has no origin to name, so messages are told apart by window alone. */
    #send(/** @type {object} */ message) {
      this.#frame?.contentWindow?.postMessage({ headroom: PROTOCOL, ...message }, "*");
    }

    /** @type {(call: string, args: unknown[], now?: boolean) => Promise<unknown>} */
    #call(call, args, now = this.#ready) {
      return new Promise((resolve, reject) => {
        const message = { id: ++this.#lastId, call, args };
        if (now) this.#send(message);
        else if (this.#frame) this.#frame.loading = "eager";
        this.#pending.set(message.id, { message, resolve, reject });
      });
    }

    #receive = (/** @type {MessageEvent} */ { source, data }) => {
      if (source !== this.#frame?.contentWindow || data?.headroom !== PROTOCOL) return;
      if (data.event === "ready") this.#prepare();
      else if (data.event === "failed") this.#fail(data.detail.message);
      else if (data.event) emit(this, data.event, data.detail);
      else if (data.model) this.#predict(data);
      else {
        const pending = this.#pending.get(data.id);
        this.#pending.delete(data.id);
        if ("error" in data) pending?.reject(new Error(data.error));
        else pending?.resolve(data.result);
      }
    };

    /** Gives a frame that has just started its flow and its models, and then the waiting calls. */
    async #prepare() {
      const [frame, src] = [this.#frame, this.getAttribute("src")];
      /** @type {(call: string, ...args: unknown[]) => Promise<unknown>} */
      const first = async (call, ...args) => frame === this.#frame && this.#call(call, args, true);
      try {
        if (src) {
          const response = await fetch(src);
          if (!response.ok) throw new Error(`${src}: HTTP ${response.status}`);
          await first("loadAsFirst", await response.arrayBuffer());
        }
      } catch (error) {
        const cause = error instanceof Error ? error.message : String(error);
        await first("showFailure", cause).catch(() => {});
        if (frame === this.#frame) emit(this, "failed", { message: String(error) });
      }
      for (const name of this.#models.keys()) await first("registerModel", name).catch(() => {});
      if (frame !== this.#frame) return;
      this.#ready = true;
      for (const { message } of this.#pending.values()) this.#send(message);
      emit(this, "ready", {});
    }

    /** @param {string} message */
    #fail(message) {
      for (const { reject } of this.#pending.values()) reject(new Error(message));
      this.#pending.clear();
      this.#ready = true;
      emit(this, "failed", { message });
    }

    /** @param {{ id: number, model: string, batch: unknown }} request */
    async #predict({ id, model, batch }) {
      try {
        this.#send({ id, result: await this.#models.get(model)?.(batch) });
      } catch (error) {
        this.#send({ id, error: String(error) });
      }
    }
  }

  /** Until the figure has its own: room for it, and the look of a failure. */
  const waitingSheet = new CSSStyleSheet();
  waitingSheet.replaceSync(`
    :host { display: block; min-height: 360px; border-radius: 12px; background: #8881 }
    :host([hidden]) { display: none }
    p { margin: 0; padding: 1em; overflow-wrap: anywhere }
  `);

  /** @type {Map<string, Promise<StartFigure>>} */
  const figureModules = new Map();

  /** One script, and so one instance, for all the figures of a site. */
  function figureModule(/** @type {URL} */ site) {
    const src = new URL("figure-module.js", site).href;
    const loaded =
      figureModules.get(src) ??
      new Promise((resolve, reject) => {
        const script = document.createElement("script");
        script.onload = () => resolve(Reflect.get(script, "startFigure"));
        script.onerror = () => {
          figureModules.delete(src);
          reject(new Error(`Could not load ${src}`));
        };
        document.head.append(Object.assign(script, { src }));
      });
    figureModules.set(src, loaded);
    return loaded;
  }

  class HeadroomFigure extends HTMLElement {
    static observedAttributes = [...FIGURE_OPTIONS, "site", "link", "src"];

    #root = this.attachShadow({ mode: "open" });
    /** @type {AbortController | undefined} */
    #life;
    /** @type {(calls: Promise<object>) => void} */
    #release = () => {};
    /** Calls wait for this, also while the element is in no page. */
    #calls = new Promise((resolve) => (this.#release = resolve));

    static {
      addCalls(this.prototype, FIGURE_CALLS, (element, name, args) => element.#call(name, args));
    }

    connectedCallback() {
      this.#life?.abort(new Error("The element's options changed"));
      const { signal } = (this.#life = new AbortController());
      const calls = this.#start(signal);
      this.#release(calls);
      this.#calls.catch(() => {});
      this.#calls = calls;
      calls.then(
        () => signal.aborted || emit(this, "ready", {}),
        (error) => signal.aborted || this.#fail(error.message),
      );
    }

    disconnectedCallback() {
      this.#life?.abort(new Error("The element was removed"));
    }

    /** @type {(name: string, before: string | null, now: string | null) => void} */
    attributeChangedCallback(_name, before, now) {
      if (this.#life && this.isConnected && before !== now) this.connectedCallback();
    }

    /** @param {AbortSignal} signal */
    async #start(signal) {
      this.#clear();
      const startFigure = await figureModule(siteOf(this));
      return startFigure({ element: this, root: this.#root, signal, emit: emit.bind(null, this) });
    }

    /** @param {Node[]} children */
    #clear(...children) {
      this.#root.adoptedStyleSheets = [waitingSheet];
      this.#root.replaceChildren(...children);
    }

    /** @param {string} message */
    #fail(message) {
      this.#clear(Object.assign(document.createElement("p"), { textContent: message }));
      emit(this, "failed", { message });
    }

    /** @type {(name: string, args: any[]) => Promise<unknown>} */
    async #call(name, args) {
      const life = this.#life;
      const calls = await this.#calls;
      (life ?? this.#life)?.signal.throwIfAborted();
      return Reflect.get(calls, name)(...args);
    }
  }

  customElements.define("headroom-sim", HeadroomSim);
  customElements.define("headroom-figure", HeadroomFigure);
})();

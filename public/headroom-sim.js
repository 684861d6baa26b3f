// `<headroom-sim>`: Headroom in a frame, with its calls as methods and its events as DOM events.
(() => {
  // A site generator may import this while it renders on a server.
  if (typeof customElements === "undefined" || customElements.get("headroom-sim")) return;

  const PROTOCOL = 1;
  const OPTIONS =
    "scenario lesson lang theme autoplay speed start panels locked projector view".split(" ");
  const CALLS = "load play pause setSpeed seek status statistics history".split(" ");
  const scriptUrl = /** @type {HTMLScriptElement | null} */ (document.currentScript)?.src;

  // A constructed sheet, because a strict Content Security Policy refuses <style>.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`
    :host { display: block; height: 560px }
    :host([hidden]) { display: none }
    iframe { display: block; width: 100%; height: 100%; border: 0 }
  `);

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
      for (const name of CALLS) {
        /** @type {(this: HeadroomSim, ...args: unknown[]) => Promise<unknown>} */
        const value = function (...args) {
          return this.#call(name, args);
        };
        Object.defineProperty(this.prototype, name, { value, writable: true, configurable: true });
      }
    }

    #address() {
      const site = this.getAttribute("site") ?? (scriptUrl && new URL(".", scriptUrl));
      if (!site) throw new Error("An imported <headroom-sim> needs the `site` attribute");
      const url = new URL(site, document.baseURI);
      if (!/^(https?|file):$/.test(url.protocol)) throw new Error("`site` is not a web address");
      if (!url.pathname.endsWith(".html"))
        url.pathname = url.pathname.replace(/\/?$/, "/index.html");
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
      else if (data.event) this.#emit(data.event, data.detail);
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
        if (frame === this.#frame) this.#emit("failed", { message: String(error) });
      }
      for (const name of this.#models.keys()) await first("registerModel", name).catch(() => {});
      if (frame !== this.#frame) return;
      this.#ready = true;
      for (const { message } of this.#pending.values()) this.#send(message);
      this.#emit("ready", {});
    }

    /** @param {string} message */
    #fail(message) {
      for (const { reject } of this.#pending.values()) reject(new Error(message));
      this.#pending.clear();
      this.#ready = true;
      this.#emit("failed", { message });
    }

    /** @param {{ id: number, model: string, batch: unknown }} request */
    async #predict({ id, model, batch }) {
      try {
        this.#send({ id, result: await this.#models.get(model)?.(batch) });
      } catch (error) {
        this.#send({ id, error: String(error) });
      }
    }

    /** @type {(event: string, detail: unknown) => void} */
    #emit(event, detail) {
      this.dispatchEvent(
        new CustomEvent(`headroom:${event}`, { detail, bubbles: true, composed: true }),
      );
    }
  }

  customElements.define("headroom-sim", HeadroomSim);
})();

// A figure on its page: the clock, the size, the theme and the calls. `crates/figure` decides the rest.

import { Overlay, buildControl, make, show, showChart, showParts } from "./parts.js";

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const darkSystem = matchMedia("(prefers-color-scheme: dark)");

/** How often the words and the chart follow playback. */
const REPORT_MILLIS = 80;
/** The longest that a figure keeps the page waiting. */
const SLICE_MILLIS = 24;
/** Figures further down the page are worked out in turn, with this gap for those in sight to move in. */
const TURN_MILLIS = 80;
let lastTurn = Promise.resolve();

/** @type {(millis?: number) => Promise<void>} */
const later = (millis) => new Promise((resolve) => setTimeout(resolve, millis));

export class LiveFigure {
  #host;
  #core;
  #box = make("div", { class: "figure", role: "figure" });
  #chart = make("div", { class: "view chart" });
  #pinned = make("div", { class: "pinned parts", hidden: "" });
  #notice = make("p", { class: "notice", role: "alert" });
  #news = make("p", { class: "unseen", role: "status" });
  #toggle = make("button", { type: "button", class: "toggle" });
  #clock = make("span", { class: "clock", role: "timer" });
  #progress = make("span", { class: "progress" });
  /** @type {{ at: number, holder: HTMLElement, overlay: Overlay }[]} */
  #pictures = [];
  /** @type {((now: FigureControl) => void)[]} */
  #controls = [];
  /** The name of each full connection, by its id. */
  #full = new Map();
  #width = 0;
  #inSight = false;
  #isAnimating = false;
  #reported = 0;
  /** @type {Promise<void> | undefined} */
  #settling;
  /** What the reader has changed while the last change is still being worked out. */
  #waiting = /** @type {Map<FigureControl, () => void>} */ (new Map());

  /** @param {FigureHost} host @param {FigureCore} core */
  constructor(host, core) {
    this.#host = host;
    this.#core = core;
  }

  async start() {
    const { element, signal } = this.#host;
    this.#build();
    const resized = new ResizeObserver(() => requestAnimationFrame(() => this.#fit()));
    // It waits until more than its edge shows.
    const seen = new IntersectionObserver(
      (entries) => {
        this.#inSight = entries[entries.length - 1].isIntersecting;
        this.#animate();
      },
      { rootMargin: "-80px 0px" },
    );
    for (const observer of [resized, seen]) observer.observe(element);
    darkSystem.addEventListener("change", () => this.#fit(), { signal });
    // The density of pixels changes with the browser's zoom.
    addEventListener("resize", () => this.#fit(), { signal });
    signal.addEventListener("abort", () => {
      for (const observer of [resized, seen]) observer.disconnect();
      this.#core.free();
    });

    this.#fit();
    if (element.getBoundingClientRect().top > innerHeight) {
      await (lastTurn = lastTurn.then(() => later(TURN_MILLIS)));
    }
    await this.#settle();
    return this.#calls();
  }

  /** @returns {import("../headroom-sim.js").Figure} */
  #calls() {
    const core = this.#core;
    /** @type {(change: () => void) => Promise<void>} */
    const order = async (change) => {
      change();
      await this.#settle();
    };
    /** @type {(reply: () => string) => Promise<any>} */
    const query = async (reply) => {
      await this.#settling;
      return JSON.parse(reply());
    };
    return {
      play: () => order(() => core.play()),
      pause: () => order(() => core.pause()),
      setSpeed: (speed) => order(() => core.setSpeed(speed)),
      seek: (millis) => order(() => core.seek(millis)),
      set: (id, field, text) => order(() => core.set(String(id), String(field), String(text))),
      act: (id, action) => order(() => core.act(String(id), String(action))),
      select: (id) => order(() => core.select(id == null ? undefined : String(id))),
      reset: () => order(() => core.reset()),
      status: () => query(() => core.status()),
      statistics: (id) => query(() => core.statistics(String(id))),
    };
  }

  /** @type {(key: string, name?: string) => string} */
  #say(key, name = "") {
    return wasm_bindgen.say(this.#box.lang, key, name);
  }

  #build() {
    const [core, box] = [this.#core, this.#box];
    box.lang = core.lang();
    const views = core.views().split(" ");
    const view = (/** @type {string} */ name, /** @type {number} */ at) => {
      if (name === "chart") return this.#chart;
      const canvas = make("canvas", { "aria-hidden": "true" });
      const overlay = new Overlay((id) => this.#change(() => core.select(id ?? undefined)));
      const holder = make("div", { class: `view ${name}` }, canvas, overlay.layer, overlay.tip);
      core.attach(at, canvas);
      this.#pictures.push({ at, holder, overlay });
      return holder;
    };

    /** @type {FigureControl[]} */
    const described = JSON.parse(core.controls());
    const controls = described.map((control) => {
      const { kind, id, key } = control;
      const use = (/** @type {string} */ text) =>
        kind === "button"
          ? this.#change(() => (core.act(id, key), core.play()))
          : this.#change(() => core.set(id, key, text), control);
      const [element, update] = buildControl(control, use);
      this.#controls.push(update);
      return element;
    });

    const again = make("button", { type: "button", class: "again" }, this.#say("figure-again"));
    again.onclick = () => this.#change(() => (core.reset(), core.play()));
    this.#toggle.onclick = () => this.#change(() => (core.playing() ? core.pause() : core.play()));
    box.append(
      make("div", { class: "views" }, ...views.map(view), this.#pinned),
      make("div", { class: "controls" }, ...controls),
      this.#notice,
      make("div", { class: "bar" }, this.#toggle, this.#clock, this.#progress, again),
      this.#news,
    );
    this.#host.root.replaceChildren(box);
  }

  /**
   * Makes a reader's change. Of a control's values that come faster than they are drawn, the last counts.
   * @type {(change: () => void, control?: FigureControl) => void}
   */
  #change(change, control) {
    if (control && this.#settling) return void this.#waiting.set(control, change);
    this.#attempt(change);
    this.#settle().catch(() => {});
  }

  /** @param {() => void} change */
  #attempt(change) {
    try {
      change();
      delete this.#notice.dataset.refusal;
    } catch (error) {
      this.#notice.dataset.refusal = error instanceof Error ? error.message : String(error);
    }
  }

  /** Works in slices until the pictures and the whole curve are up to date, and shows them. */
  #settle() {
    const settle = async () => {
      // `#settling` is set before any of this.
      await Promise.resolve();
      try {
        for (let began = performance.now(); ; began = performance.now()) {
          this.#host.signal.throwIfAborted();
          let isDone = false;
          while (!isDone && performance.now() - began < SLICE_MILLIS) isDone = this.#core.work();
          if (isDone) this.#draw();
          if (isDone && this.#waiting.size === 0) break;
          await later();
          if (!isDone) continue;
          for (const change of this.#waiting.values()) this.#attempt(change);
          this.#waiting.clear();
        }
      } finally {
        this.#settling = undefined;
      }
      /** @type {FigureControl[]} */
      const controls = JSON.parse(this.#core.controls());
      controls.forEach((now, at) => this.#controls[at](now));
      this.#animate();
    };
    return (this.#settling ??= settle());
  }

  /** Asks for frames for as long as it plays in sight, and for none otherwise. */
  #animate() {
    const goesOn = () => !this.#host.signal.aborted && this.#inSight && this.#core.playing();
    const frame = (/** @type {number} */ wall) => {
      this.#isAnimating = goesOn();
      if (!this.#isAnimating) return;
      if (!this.#settling) {
        this.#core.tick(wall, reducedMotion.matches);
        const isDue = wall - this.#reported > REPORT_MILLIS || !this.#core.playing();
        if (isDue) this.#reported = wall;
        if (!isDue) this.#core.paint(devicePixelRatio, this.#isDark());
        else if (this.#core.work()) this.#draw();
        else this.#settle().catch(() => {});
      }
      requestAnimationFrame(frame);
    };
    if (!this.#isAnimating && goesOn()) {
      this.#isAnimating = true;
      requestAnimationFrame(frame);
    }
  }

  #isDark() {
    const theme = this.#host.element.getAttribute("theme")?.toLowerCase();
    return theme === "dark" || (theme !== "light" && darkSystem.matches);
  }

  /** Follows its width and the theme. */
  #fit() {
    if (this.#host.signal.aborted) return;
    this.#box.classList.toggle("dark", this.#isDark());
    if (this.#width !== this.#box.clientWidth) {
      this.#width = this.#box.clientWidth;
      this.#chart.style.minHeight = this.#pinned.style.minHeight = "";
    }
    if (this.#settling) this.#sizePictures();
    else this.#draw();
  }

  #sizePictures() {
    for (const { at, holder } of this.#pictures.filter((it) => it.holder.clientWidth > 0)) {
      holder.style.height = `${this.#core.resize(at, holder.clientWidth)}px`;
    }
  }

  #draw() {
    const dark = this.#isDark();
    /** @type {() => FigureReport} */
    const read = () => JSON.parse(this.#core.report(this.#chart.clientWidth, dark));
    this.#sizePictures();
    let report = read();
    // A pinned tooltip may take its place beside a picture.
    if (this.#pinned.hidden !== (report.pinned.length === 0)) {
      showParts(this.#pinned, report.pinned);
      this.#sizePictures();
      report = read();
    }
    this.#core.paint(devicePixelRatio, dark);
    this.#pictures.forEach(({ overlay }, at) => overlay.follow(report.items[at], report.playing));
    showParts(this.#pinned, report.pinned);
    if (report.chart) showChart(this.#chart, ...report.chart);
    // They never shrink, or the article below would jump as their words change.
    for (const it of [this.#chart, this.#pinned]) it.style.minHeight = `${it.offsetHeight}px`;

    this.#box.setAttribute("aria-label", this.#host.element.title || this.#say("figure-name"));
    show(this.#notice, this.#notice.dataset.refusal ?? report.notice ?? "");
    show(this.#clock, report.clock);
    show(this.#toggle, this.#say(report.playing ? "play-pause" : "play-play"));
    this.#toggle.classList.toggle("playing", report.playing);
    this.#progress.classList.toggle("endless", report.progress === null);
    this.#progress.style.setProperty("--played", String(report.progress ?? 0));
    this.#tellOfPressure(report);
  }

  /** @param {FigureReport} report */
  #tellOfPressure({ full, millis }) {
    const [before, now] = [this.#full, (this.#full = new Map(full))];
    for (const [connection, name] of new Map([...before, ...now])) {
      const active = now.has(connection);
      if (active === before.has(connection)) continue;
      // After the drawing, since a listener may remove the figure.
      queueMicrotask(() => this.#host.emit("backpressure", { connection, active, millis }));
      // Only the figure that the reader is in speaks.
      if (this.#box.matches(":focus-within")) {
        show(this.#news, this.#say(active ? "figure-filled" : "figure-freed", name));
      }
    }
  }
}

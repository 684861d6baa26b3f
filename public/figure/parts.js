// The elements of a figure. Whatever comes from a flow goes into them as text.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** @type {(element: Element, text: string) => void} */
export function show(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @type {(element: HTMLElement, parts: string[][]) => void} A tooltip: each part has its heading first. */
export function showParts(element, parts) {
  element.hidden = parts.length === 0;
  if (element.textContent === parts.flat().join("")) return;
  const list = (/** @type {string[]} */ lines) =>
    make("ul", { class: lines.length > 1 ? "" : "note" }, ...lines.map((it) => make("li", {}, it)));
  element.replaceChildren(...parts.map(list));
}

/** What each chart last showed, without the outlines of its paths. */
const chartShapes = new WeakMap();

/**
 * In playback mostly the lines move. Keeping the other elements spares the page much garbage.
 * @type {(element: HTMLElement, svg: string, words: string) => void}
 */
export function showChart(element, svg, words) {
  const outline = /<path d="([^"]*)"/g;
  const shape = svg.replace(outline, "");
  if (chartShapes.get(element) === shape) {
    const paths = element.querySelectorAll("path");
    [...svg.matchAll(outline)].forEach(([, now], at) => {
      if (paths[at].getAttribute("d") !== now) paths[at].setAttribute("d", now);
    });
  } else {
    element.innerHTML = svg;
    chartShapes.set(element, shape);
  }
  // Until its curve has been worked out, there is no image to name.
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", words);
}

/**
 * A slider, a switch, a choice or a button, and the function that keeps it up to date.
 * @param {FigureControl} first
 * @param {(text: string) => void} use
 * @returns {[HTMLElement, (now: FigureControl) => void]}
 */
export function buildControl({ kind, owner, label, values }, use) {
  const whose = make("span", { class: "owner" }, owner);
  if (kind === "button") {
    const button = make("button", { type: "button", class: "action" }, label, " ", whose);
    button.onclick = () => use("");
    return [button, () => {}];
  }
  const name = make("span", { class: "name" }, label, " ", whose);
  const shown = make("span", { class: "value", "aria-hidden": "true" });
  const input =
    kind === "choice"
      ? make("select", {}, ...values.map(([value, label]) => make("option", { value }, label)))
      : make("input", kind === "slider" ? { type: "range" } : { type: "checkbox", role: "switch" });
  const parts = { slider: [name, shown, input], switch: [input, name] }[kind] ?? [name, input];
  /** @type {(now: FigureControl) => void} */
  let follow;
  if (input instanceof HTMLSelectElement) {
    input.onchange = () => use(input.value);
    follow = ({ at }) => (input.selectedIndex = at);
  } else if (kind === "switch") {
    input.onchange = () => use(String(input.checked));
    follow = ({ at }) => (input.checked = at === 1);
  } else {
    input.max = String(values.length - 1);
    input.oninput = () => use(values[input.valueAsNumber][0]);
    follow = ({ at, value }) => {
      input.value = String(at);
      input.setAttribute("aria-valuetext", value ?? "");
      show(shown, value ?? "");
    };
  }
  const update = (/** @type {FigureControl} */ now) => {
    input.disabled = now.value === null;
    follow(now);
  };
  return [make("label", { class: kind }, ...parts), update];
}

/** Invisible elements over a canvas, for pointers, keyboards and screen readers, with their tooltip. */
export class Overlay {
  tip = make("div", { class: "tip parts", role: "tooltip", hidden: "" });
  layer = make("div");
  /** @type {FigureItem[]} */
  #items = [];
  /** The item whose tooltip shows. */
  #pointed = -1;

  /** @param {(id: string | null) => void} select */
  constructor(select) {
    const indexOf = (/** @type {Event} */ { target }) =>
      [...this.layer.children].findIndex((it) => it === target);
    this.layer.onpointerover = (event) => this.#point(indexOf(event));
    this.layer.onpointerout = () => this.#point(-1);
    this.layer.addEventListener("focusin", (event) => this.#point(indexOf(event)));
    this.layer.addEventListener("focusout", () => this.#point(-1));
    this.layer.onkeydown = ({ key }) => void (key === "Escape" && this.#point(-1));
    this.layer.onclick = (event) => {
      const item = this.#items[indexOf(event)];
      if (item?.id) select(item.selected ? null : item.id);
    };
  }

  /** @type {(items: FigureItem[], playing: boolean) => void} */
  follow(items, playing) {
    const shape = (/** @type {FigureItem[]} */ all) => JSON.stringify(all.map((it) => it.id));
    if (shape(items) !== shape(this.#items)) {
      const element = (/** @type {FigureItem} */ { id }) =>
        id ? make("button", { type: "button", "data-id": id }) : make("div", { role: "img" });
      this.layer.replaceChildren(...items.map(element));
    }
    this.#items = items;
    items.forEach(({ id, selected, place, label }, at) => {
      const element = /** @type {HTMLElement} */ (this.layer.children[at]);
      const [left, top, width, height] = place.map((it) => `${it}px`);
      Object.assign(element.style, { left, top, width, height });
      element.className = "item";
      if (id) element.setAttribute("aria-pressed", String(selected));
      // A screen reader would read each change of what has the focus.
      if (!playing || !element.matches(":focus")) element.setAttribute("aria-label", label);
    });
    this.#point(this.#pointed);
  }

  /** @param {number} at */
  #point(at) {
    const item = this.#items[(this.#pointed = at)];
    showParts(this.tip, item && !item.selected ? item.tip : []);
    if (!item || this.tip.hidden) return;
    const [left, top, width, height] = item.place;
    const most = this.layer.clientWidth - this.tip.offsetWidth;
    const centred = left + (width - this.tip.offsetWidth) / 2;
    this.tip.style.left = `${Math.max(0, Math.min(most, centred))}px`;
    this.tip.style.top = `${top + height + 6}px`;
  }
}

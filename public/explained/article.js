// The article's language and theme, each figure's embed code, and the reply beside one of them.
(() => {
  const query = new URLSearchParams(location.search);
  const { lang } = document.documentElement;
  // The Russian page has an address of its own, so only the English one follows the browser.
  const wanted = query.get("lang") ?? (lang === "en" ? navigator.language : lang);
  if (wanted.toLowerCase().startsWith("ru") !== (lang === "ru")) {
    location.replace(`${lang === "ru" ? "./" : "ru.html"}${location.search}${location.hash}`);
    return;
  }
  const theme = ["light", "dark"].find((it) => it === query.get("theme"));
  if (theme) document.documentElement.dataset.theme = theme;

  const site = new URL("..", location.href).href;
  const template = /** @type {HTMLTemplateElement} */ (document.getElementById("tools"));

  /** @param {HTMLElement} figure */
  function addressInApp(figure) {
    const options = new URLSearchParams({ lang });
    for (const name of ["scenario", "speed", "start", "autoplay"]) {
      if (figure.hasAttribute(name)) options.set(name, figure.getAttribute(name) ?? "");
    }
    options.set("view", figure.getAttribute("view")?.includes("nifi") ? "nifi" : "pipes");
    return `${site}?${options}`;
  }

  /** @param {HTMLElement} figure */
  function tools(figure) {
    const row = /** @type {HTMLElement} */ (template.content.children[0].cloneNode(true));
    const [link, code, copy] = [
      row.getElementsByTagName("a")[0],
      row.getElementsByTagName("textarea")[0],
      row.getElementsByTagName("button")[0],
    ];
    link.href = addressInApp(figure);
    code.value = `<script src="${site}headroom-sim.js"></script>\n${figure.outerHTML}`;
    copy.onclick = async () => {
      // It stays selected where the clipboard is refused.
      code.select();
      const copied = await navigator.clipboard?.writeText(code.value).then(
        () => true,
        () => false,
      );
      if (copied) copy.textContent = copy.dataset.done ?? "";
    };
    return row;
  }

  /**
   * Shows the statistics reply of a figure's queue for as long as it is in sight.
   * @param {HTMLElementTagNameMap["headroom-figure"]} figure
   * @param {HTMLElement} output
   */
  function followStatistics(figure, output) {
    const refresh = async () => {
      const rows = await figure.statistics("queue").then(
        ({ connectionStatistics: { aggregateSnapshot } }) =>
          Object.entries(aggregateSnapshot).filter(([key]) => key !== "id"),
        (error) => [["404", error.message]],
      );
      if (output.textContent === rows.flat().join("")) return;
      const cell = (/** @type {unknown} */ text, /** @type {number} */ at) =>
        Object.assign(document.createElement(at ? "dd" : "dt"), { textContent: String(text) });
      output.replaceChildren(...rows.flatMap((row) => row.map(cell)));
    };
    let timer = 0;
    figure.addEventListener("headroom:ready", () => {
      refresh();
      new IntersectionObserver((entries) => {
        clearInterval(timer);
        if (entries[entries.length - 1].isIntersecting) timer = window.setInterval(refresh, 100);
      }).observe(figure.parentElement ?? figure);
    });
  }

  for (const figure of document.querySelectorAll("headroom-figure")) {
    figure.parentElement?.querySelector("figcaption")?.append(tools(figure));
    if (theme) figure.setAttribute("theme", theme);
    const output = figure.parentElement?.querySelector("dl");
    if (output) followStatistics(figure, output);
  }
})();

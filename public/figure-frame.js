// `figure.html`: one figure, whose attributes are the options of the address.
(() => {
  const figure = document.createElement("headroom-figure");
  const query = new URLSearchParams(location.search);
  // Not `site`, since an address must not choose whose script this page runs.
  const names =
    "scenario src link lang theme speed start autoplay title view of controls until loop";
  for (const name of names.split(" ")) {
    const value = query.get(name);
    if (value !== null) figure.setAttribute(name, value);
  }
  if (location.hash.length > 1) figure.setAttribute("link", location.hash);
  addEventListener("hashchange", () => figure.setAttribute("link", location.hash));

  document.title = figure.title || document.title;
  document.body.style.margin = "0";
  document.body.append(figure);
  // `window.headroom` has the figure's calls, as it has the page's.
  Object.assign(self, { headroom: figure });

  // An LMS resizes its frame on this message, and any other host may.
  new ResizeObserver(() => {
    const height = Math.ceil(figure.getBoundingClientRect().height);
    parent.postMessage({ subject: "lti.frameResize", height }, "*");
  }).observe(figure);
})();

// Reports a lesson's progress and score to a SCORM 1.2 LMS, and resumes from what the LMS kept.
(() => {
  const root = document.documentElement;
  if (!("scorm" in root.dataset)) return;
  const SUSPEND_DATA_LIMIT = 4096;

  /**
   * @param {Window | null} from
   * @returns {Record<string, (...args: string[]) => string> | undefined}
   */
  function findAbove(from) {
    for (let frame = from; frame; frame = frame.parent === frame ? null : frame.parent) {
      try {
        const api = Reflect.get(frame, "API");
        if (api) return api;
      } catch {
        // A window of another origin. The LMS may still be above it.
      }
    }
    return undefined;
  }
  const findApi = () => findAbove(window) ?? findAbove(top?.opener);

  /** The page tells the learner while this is set. */
  const unreported = (/** @type {boolean} */ is) => root.toggleAttribute("data-unreported", is);

  const lms = findApi();
  const isNew = String(lms?.LMSInitialize("")) === "true";
  // After a reload, the session is still open.
  const began = isNew ? Date.now() : Number(history.state?.began);
  if (!lms || !began) return void unreported(true);
  history.replaceState({ began }, "");

  const get = (/** @type {string} */ name) => String(lms.LMSGetValue(`cmi.${name}`));
  /** @param {Record<string, string | number>} values */
  const save = (values) => {
    // The window of the LMS may have been closed, or have gone on to something else.
    if (findApi() !== lms) return void unreported(true);
    const replies = Object.entries(values).map(([name, it]) =>
      lms.LMSSetValue(`cmi.${name}`, `${it}`),
    );
    unreported([...replies, lms.LMSCommit("")].some((it) => String(it) !== "true"));
  };
  /** @type {(event: string, listener: (detail: any) => void) => void} */
  const on = (event, listener) =>
    addEventListener(`headroom:${event}`, (it) => listener(/** @type {CustomEvent} */ (it).detail));

  root.dataset.progress = get("suspend_data");
  const isLesson = root.dataset.scorm === "lesson";
  // Without "suspend", an LMS may forget the progress.
  save({ "core.exit": "suspend" });
  if (["", "not attempted"].includes(get("core.lesson_status"))) {
    // A flow without a lesson asks nothing more than to be opened.
    save({ "core.lesson_status": isLesson ? "incomplete" : "completed" });
  }

  if (isLesson) {
    on("step", ({ step }) => save({ "core.lesson_location": step }));
    on("progress", ({ progress }) => {
      // The lesson is taken up from this again if the address changes.
      root.dataset.progress = progress;
      if (progress.length <= SUSPEND_DATA_LIMIT) save({ suspend_data: progress });
    });
    // A second try never costs the learner what the first one earned.
    on("finished", ({ score, passed }) =>
      save({
        "core.score.min": 0,
        "core.score.max": 100,
        "core.score.raw": Math.max(Math.round(score * 100), Number(get("core.score.raw")) || 0),
        "core.lesson_status":
          passed || get("core.lesson_status") === "passed" ? "passed" : "failed",
      }),
    );
  }

  /** A CMITimespan, whose hours have two to four digits. */
  function timespan(/** @type {number} */ millis) {
    const seconds = Math.max(0, Math.min(Math.floor(millis / 1000), 10_000 * 3600 - 1));
    const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60];
    return parts.map((it) => String(Math.floor(it)).padStart(2, "0")).join(":");
  }

  // A finished session cannot be opened again, so a reload must leave it open. Only `pageswap`
  // tells a reload from a close. Without it, a window of its own might always come back.
  let mayReturn = parent === window && !Reflect.has(window, "onpageswap");
  addEventListener("pageswap", ({ activation }) => {
    mayReturn = activation?.navigationType === "reload";
  });
  addEventListener("pagehide", () => {
    save({ "core.session_time": timespan(Date.now() - began) });
    if (!mayReturn) lms.LMSFinish("");
  });
})();

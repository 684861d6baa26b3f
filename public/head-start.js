// A first visit starts on the part of the page's module that it needs, and fetches the rest once
// the canvas moves. `scripts/head-start/` makes the two parts.
self.headroomHeadStart = (urlOf, showFailure) => {
  const FUNCTION_WRAPPER = "AGFzbQEAAAABBAFgAAACBwEBbQFmAAAHBQEBZgAA";
  const bytesOf = (/** @type {string} */ text) => Uint8Array.from(text, (it) => it.charCodeAt(0));

  /** Anyone else has the module already, or may open saved work. */
  function isFirstVisit() {
    const framed = parent !== window;
    try {
      if (navigator.serviceWorker?.controller) return false;
      return framed || !(history.state || localStorage.length);
    } catch {
      return framed;
    }
  }
  const mayBlock = Reflect.get(document, "featurePolicy")?.allowsFeature("sync-xhr") ?? true;
  const able = "headStart" in document.documentElement.dataset && /^http/.test(location.protocol);
  // A link may open more than the build saw opened.
  if (!able || !mayBlock || location.hash || !isFirstVisit()) return undefined;

  /** Each way in has its own two parts. */
  function entrance() {
    const options = [...new URLSearchParams(location.search).keys()];
    if (options.includes("lesson")) return "lesson";
    const plain = options.every((name) => /^(lang|theme|utm_.*)$/.test(name));
    return plain && parent === window ? "plain" : "scenario";
  }
  const [earlyPath, restPath] = ["early.wasm", "rest.bin"].map((it) => `${entrance()}-${it}`);

  /** @param {string} path */
  async function download(path) {
    const response = await fetch(urlOf(path));
    if (!response.ok) throw new Error(`${path}: HTTP ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  }

  /** @type {Uint8Array} */
  let earlyBytes;
  const early = download(earlyPath).then((bytes) => WebAssembly.compile((earlyBytes = bytes)));

  /**
   * The module as it was built, and the same code for an instance that shares the early one's state.
   * @param {Uint8Array} rest
   */
  function assemble(rest) {
    let taken = rest.indexOf(10) + 1;
    const take = (/** @type {number} */ count) => rest.subarray(taken, (taken += count));
    const plan = JSON.parse(new TextDecoder().decode(rest.subarray(0, taken)));
    const head = take(plan.lateHead);

    const whole = new Uint8Array(plan.length);
    let [written, read] = [0, 0];
    for (const [missing, skipped, copied] of plan.steps) {
      whole.set(take(missing), written);
      whole.set(earlyBytes.subarray(read + skipped, (read += skipped + copied)), written + missing);
      written += missing + copied;
    }
    const code = whole.subarray(...plan.code);
    const late = new Uint8Array(head.length + code.length);
    late.set(head);
    late.set(code, head.length);
    return { whole, late };
  }

  /** @type {Uint8Array | undefined} */
  let fetched;
  /** @type {WebAssembly.Imports} */
  let lateImports;
  let joined = false;

  /** Instantiating the late module points the page's stubs at it. */
  function join(/** @type {WebAssembly.Module} */ late) {
    if (!joined) new WebAssembly.Instance(late, lateImports);
    joined = true;
  }

  /** The page has reached a stub, in the middle of a call that cannot wait. */
  function joinNow() {
    const request = new XMLHttpRequest();
    request.open("GET", urlOf(restPath), false);
    request.overrideMimeType("text/plain; charset=x-user-defined");
    try {
      request.send();
      if (request.status !== 200) throw new Error(`${restPath}: HTTP ${request.status}`);
    } catch (error) {
      // The call is cut off halfway, so the page cannot go on. Nothing has been edited yet.
      showFailure(error, "download");
      throw error;
    }
    fetched = bytesOf(request.responseText);
    join(new WebAssembly.Module(assemble(fetched).late));
  }

  /** The canvas is already moving, so a lost connection is waited out. */
  async function fetchRest() {
    for (let pause = 500; !fetched; pause = Math.min(2 * pause, 10_000)) {
      try {
        return await download(restPath);
      } catch {
        await new Promise((resolve) => setTimeout(resolve, pause));
      }
    }
    return fetched;
  }

  /** @type {(value?: unknown) => void} */
  let want = () => {};
  const wanted = new Promise((resolve) => (want = resolve));
  addEventListener("headroom:ready", () => requestAnimationFrame(want));
  // A hidden tab gets no animation frames.
  addEventListener("headroom:ready", () => setTimeout(want, 1000));

  return {
    early,

    adopt(imports, exports) {
      lateImports = { ...imports, early: exports };
      // A table takes only WASM functions, so a module of one import and one export wraps the hook.
      const wrapper = new WebAssembly.Module(bytesOf(atob(FUNCTION_WRAPPER)));
      const { f } = new WebAssembly.Instance(wrapper, { m: { f: joinNow } }).exports;
      /** @type {WebAssembly.Table} */ (exports.stubs).set(0, f);
    },

    async whole() {
      await wanted;
      const { whole, late } = assemble(await fetchRest());
      if (!joined) join(await WebAssembly.compile(late));
      return WebAssembly.compile(whole);
    },

    // The engine is deterministic, so a second one that is sent the same requests can take over.
    engine(first, startSecond) {
      /** @type {Uint8Array<ArrayBuffer>[] | undefined} */
      let sent = [];
      let [runner, secondIsReady] = [first, false];
      const second = startSecond();
      second.then(
        () => (secondIsReady = true),
        () => {},
      );
      return {
        async call(request, bytes) {
          if (sent && !secondIsReady) {
            try {
              const reply = await first.call(request, bytes.slice());
              sent.push(bytes);
              return reply;
            } catch {
              // It has reached a stub.
              want();
            }
          }
          if (sent) {
            runner = await second;
            first.end();
            for (const earlier of sent) await runner.call(request, earlier);
            sent = undefined;
          }
          return runner.call(request, bytes);
        },
        end() {
          first.end();
          second.then(
            (it) => it.end(),
            () => {},
          );
        },
      };
    },
  };
};

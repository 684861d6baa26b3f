// What the loader, the generated glue and the page share through the global scope.

/** One instance of a WASM module, as wasm-bindgen exposes it. */
interface Bindings {
  default(options: { module_or_path: WebAssembly.Module | Response }): Promise<unknown>;
  service(request: string): Promise<((bytes: Uint8Array) => Uint8Array<ArrayBuffer>) | undefined>;
  start(): Promise<void>;
}

interface WorkerStart {
  module: WebAssembly.Module;
  glueUrl?: string;
}

interface WorkerReply {
  bytes?: Uint8Array;
  error?: unknown;
  /** The worker holds the lock that it was started with. */
  locked?: boolean;
}

interface Runner {
  call(request: string, bytes: Uint8Array<ArrayBuffer>): Promise<Uint8Array>;
  end(): void;
}

/** Each call gives fresh bindings, which get the module's parts through `fetch`. */
declare var headroomGlue: (fetch: (part: URL) => Promise<Response>) => Bindings;
/** The site's files by path, gzipped and in base64. */
declare var headroomPacked: Record<string, string> | undefined;
declare var headroomLoader: {
  spawn(): Runner;
  partFailure(): unknown;
  asset(path: string): Promise<Uint8Array>;
};

declare function importScripts(url: string): void;

type AppCall = (name: string, first: unknown, second: unknown) => Promise<unknown>;

/** What the app and the loader call in `api.js`. */
declare var headroomPage: {
  ready(call: AppCall): void;
  fail(error: unknown): void;
  emit(event: string, detail: any): void;
};

/** Written at the top of `sw.js`. */
declare var headroomBuild: { folder: string; files: string[] };

/** What `scripts/figure-module.js` puts around the scripts of `public/figure`. */
declare var figureFiles: { scenarios: Record<string, object>; style: string; wasm: string };
declare var wasm_bindgen: ((options: { module_or_path: Response }) => Promise<unknown>) & {
  Core: new (attributes: string, source: string, isLink: boolean, calm: boolean) => FigureCore;
  say(lang: string, key: string, name: string): string;
};

/** `Core` in `crates/figure/src/main.rs`. */
interface FigureCore {
  lang(): string;
  views(): string;
  attach(view: number, canvas: HTMLCanvasElement): void;
  resize(view: number, width: number): number;
  paint(density: number, dark: boolean): void;
  controls(): string;
  report(chartWidth: number, dark: boolean): string;
  tick(wall: number, calm: boolean): void;
  work(): boolean;
  playing(): boolean;
  play(): void;
  pause(): void;
  setSpeed(speed: number): void;
  seek(millis: number): void;
  set(id: string, field: string, text: string): void;
  act(id: string, action: string): void;
  select(id: string | undefined): void;
  reset(): void;
  status(): string;
  statistics(id: string): string;
  free(): void;
}

/** `Shown` in `crates/figure/src/controls.rs`. */
interface FigureControl {
  kind: string;
  id: string;
  key: string;
  owner: string;
  label: string;
  values: [value: string, label: string][];
  at: number;
  value: string | null;
}

/** `Item` and `Report` in `crates/figure/src/report.rs`. */
interface FigureItem {
  id: string | null;
  selected: boolean;
  place: [number, number, number, number];
  label: string;
  tip: string[][];
}

interface FigureReport {
  millis: number;
  clock: string;
  progress: number | null;
  playing: boolean;
  items: FigureItem[][];
  pinned: string[][];
  chart: [svg: string, words: string] | null;
  full: [id: string, name: string][];
  notice: string | null;
}

/** The element that a figure lives in. The figure ends with `signal`. */
interface FigureHost {
  element: HTMLElement;
  root: ShadowRoot;
  signal: AbortSignal;
  emit(event: string, detail: object): void;
}

type StartFigure = (host: FigureHost) => Promise<import("../public/headroom-sim.js").Figure>;

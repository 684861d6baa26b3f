// What the loader, the generated glue and the page share through the global scope.

/** One instance of a WASM module, as wasm-bindgen exposes it. */
interface Bindings {
  (options: { module_or_path: WebAssembly.Module }): Promise<WebAssembly.Exports>;
  imports(): WebAssembly.Imports;
  handle(request: string, bytes: Uint8Array): Uint8Array<ArrayBuffer>;
  start(): void;
}

interface WorkerStart {
  name: string;
  module: WebAssembly.Module;
  glueUrl?: string;
}

interface Runner {
  call(request: string, bytes: Uint8Array<ArrayBuffer>): Promise<Uint8Array>;
  end(): void;
}

/** By module name. Each call gives fresh bindings. */
declare var headroomGlue: Record<string, () => Bindings>;
/** The site's files by path, gzipped and in base64. */
declare var headroomPacked: Record<string, string> | undefined;
declare var headroomLoader: {
  spawn(name: string): Runner;
  /** Resolves once the page has all of its code. */
  complete(): Promise<unknown>;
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

interface HeadStart {
  early: Promise<WebAssembly.Module>;
  /** Takes note of the page's instance of the early module, before it runs. */
  adopt(imports: WebAssembly.Imports, exports: WebAssembly.Exports): void;
  /** Completes the page's instance, and gives the module as it was built. */
  whole(): Promise<WebAssembly.Module>;
  /** Runs on the early module until it can move to the whole one. */
  engine(first: Runner, startSecond: () => Promise<Runner>): Runner;
}

type ShowFailure = (error: unknown, cause?: "wasm" | "download") => void;

/** There is none unless this is a first visit to a site that was built for it. */
declare var headroomHeadStart:
  | ((urlOf: (path: string) => string, showFailure: ShowFailure) => HeadStart | undefined)
  | undefined;

// What the loader, the generated glue and the page share through the global scope.

/** One instance of a WASM module, as wasm-bindgen exposes it. */
interface Bindings {
  (options: { module_or_path: WebAssembly.Module }): Promise<WebAssembly.Exports>;
  handle(request: string, bytes: Uint8Array): Uint8Array<ArrayBuffer>;
  start(): void;
}

interface WorkerStart {
  name: string;
  module: WebAssembly.Module;
  glueUrl?: string;
}

interface WorkerReply {
  bytes?: Uint8Array;
  error?: string;
  /** The worker holds the lock that it was started with. */
  locked?: boolean;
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

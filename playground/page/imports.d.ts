// What bundle.js supplies.

declare const WORKER_SOURCE: string;
declare const CATALOGUE: { name: string; text: string }[];

/** The script that Emscripten writes. */
declare module "compiled-engine" {
  export interface Instance {
    /** Files in the worker's memory. */
    FS: {
      mkdir(path: string): void;
      chdir(path: string): void;
      readdir(path: string): string[];
      readFile(path: string): Uint8Array<ArrayBuffer>;
      writeFile(path: string, text: string): void;
      unlink(path: string): void;
    };
    HEAPU8: Uint8Array;
    _run_request(checkAsHtml: boolean): number;
  }
  export default function instantiate(options: {
    instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): void;
    onProgress(share: number): void;
  }): Promise<Instance>;
}

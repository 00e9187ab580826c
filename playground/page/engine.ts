// The page's side of a worker.
import type { FromWorker, Reply, Request, ToWorker } from "./messages.ts";

async function compile(): Promise<WebAssembly.Module> {
  const packed = atob(document.getElementById("wasm")?.textContent ?? "");
  const bytes = new Uint8Array(packed.length);
  for (let index = 0; index < packed.length; index++) bytes[index] = packed.charCodeAt(index);
  const wasm = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(wasm, { headers: { "Content-Type": "application/wasm" } }));
}

export const compiled = compile();
const workerAddress = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

const UNDECIDED = 3;

function crashed(cause: string): Reply {
  const errors = `undecided: the browser stopped the work (${cause}); try fewer cards, or the command line`;
  return { status: UNDECIDED, output: "", errors, files: {} };
}

/** Runs one command at a time. A new one cancels the one before, whose promise then never settles. */
export class Engine {
  #worker: Worker | undefined;
  #running: Request | undefined;

  /** @param onProgress is given the share of a long step that is done, or 1 between such steps */
  constructor(private readonly onProgress: (share: number) => void = () => {}) {}

  async run(request: Request): Promise<Reply> {
    this.cancel();
    this.#running = request;
    const worker = (this.#worker ??= new Worker(workerAddress));
    const module = await compiled;
    return new Promise((resolve) => {
      worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        if (worker !== this.#worker) return;
        if ("progress" in data) return this.onProgress(data.progress);
        if ("crash" in data) this.close(); // its memory can no longer be trusted
        this.#running = undefined;
        resolve("crash" in data ? crashed(data.crash) : data.reply);
      };
      worker.postMessage({ module, request } satisfies ToWorker);
    });
  }

  /** Compiled code cannot be interrupted, so its worker is ended. */
  cancel() {
    if (this.#running) this.close();
  }

  close() {
    this.#worker?.terminate();
    this.#worker = this.#running = undefined;
  }
}

/** What the command said on standard error, without the program's name. */
export const complaintOf = (reply: Reply) => reply.errors.replaceAll(/^shuffleproof: /gm, "").trim();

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
  const errors = `undecided: the browser stopped the work (${cause}); the command line can go further`;
  return { status: UNDECIDED, output: "", errors, files: {} };
}

/** Runs one command at a time. A new one cancels the one before, whose promise then never settles. */
export class Engine {
  #worker: Worker | undefined;
  #isRunning = false;

  /** @param onProgress is given the share of a long step that is done, or 1 between such steps */
  constructor(private readonly onProgress: (share: number) => void = () => {}) {}

  run(request: Request): Promise<Reply> {
    this.cancel();
    this.#isRunning = true;
    const worker = (this.#worker ??= new Worker(workerAddress));
    return new Promise((resolve) => {
      const hear = (message: FromWorker) => {
        if (worker !== this.#worker) return;
        if ("progress" in message) return this.onProgress(message.progress);
        if ("crash" in message) this.close(); // its memory can no longer be trusted
        this.#isRunning = false;
        resolve("crash" in message ? crashed(message.crash) : message.reply);
      };
      worker.onmessage = ({ data }) => hear(data);
      worker.onerror = ({ message }) => hear({ crash: message ?? "it allows no worker here" });
      void compiled.then((module) => worker.postMessage({ module, request } satisfies ToWorker));
    });
  }

  /** Compiled code cannot be interrupted, so its worker is ended. */
  cancel() {
    if (this.#isRunning) this.close();
  }

  close() {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#isRunning = false;
  }
}

/** What the command said on standard error, without the program's name. */
export const complaintOf = (reply: Reply) => reply.errors.replaceAll(/^shuffleproof: /gm, "").trim();

// Runs command lines off the page's thread, one at a time.
import instantiate, { type Instance } from "compiled-engine";
import type { FromWorker, Reply, Request, ToWorker } from "./messages.ts";

const tell = (message: FromWorker) => postMessage(message);

let lastPercent = 0;
function onProgress(share: number) {
  const percent = Math.floor(share * 100);
  if (percent !== lastPercent) tell({ progress: share });
  lastPercent = percent;
}

async function start(module: WebAssembly.Module): Promise<Instance> {
  const instance = await instantiate({
    instantiateWasm: (imports, done) => done(new WebAssembly.Instance(module, imports)),
    onProgress,
  });
  instance.FS.mkdir("/work");
  instance.FS.chdir("/work");
  return instance;
}

function run(instance: Instance, { words, files = {}, checkAsHtml = false }: Request): Reply {
  const { FS } = instance;
  const read = (path: string) => new TextDecoder().decode(FS.readFile(path));
  FS.writeFile("/request", ["shuffleproof", ...words, ""].join("\0"));
  for (const [name, text] of Object.entries(files)) FS.writeFile(name, text);

  const status = instance._run_request(checkAsHtml);

  const reply: Reply = { status, output: read("/stdout"), errors: read("/stderr"), files: {} };
  for (const name of FS.readdir(".").filter((name) => name !== "." && name !== "..")) {
    if (!(name in files)) reply.files[name] = read(name);
    FS.unlink(name);
  }
  return reply;
}

const MOST_BYTES_KEPT = 128 * 2 ** 20;

let started: Promise<Instance> | undefined;

addEventListener("message", async ({ data }: MessageEvent<ToWorker>) => {
  try {
    const instance = await (started ??= start(data.module));
    tell({ reply: run(instance, data.request) });
    // An instance never gives memory back, so a large one is dropped.
    if (instance.HEAPU8.length > MOST_BYTES_KEPT) started = undefined;
  } catch (error) {
    tell({ crash: String(error) });
  }
});

// Puts the page, its scripts and the compiled commands into one HTML file.
// Usage: node bundle.js WASM_BUILD_FOLDER OUTPUT
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const [wasmFolder, output] = process.argv.slice(2);

/**
 * A script or style sheet with all that it imports.
 * @param {string} entry
 * @param {import("esbuild").BuildOptions} [options]
 */
function bundled(entry, options) {
  const built = buildSync({ entryPoints: [entry], bundle: true, minify: true, write: false, target: "es2022", ...options });
  return /** @type {import("esbuild").OutputFile[]} */ (built.outputFiles)[0].text;
}

// A page on disk may start a worker only from a plain script, which has no import.meta.
const worker = bundled("page/worker.ts", {
  alias: { "compiled-engine": join(wasmFolder, "engine.js") },
  define: { "import.meta.url": '""' },
});

// The files that the build has embedded, in its order. With them the editor need not wait for the commands to compile.
const embedded = readFileSync(join(wasmFolder, "languages/embedded/catalogue.inc"), "utf8");
const catalogue = [...embedded.matchAll(/"([\w-]+)\.shuffle\.inc"/g)].map(([, name]) => ({
  name,
  text: readFileSync(`../languages/catalogue/${name}.shuffle`, "utf8"),
}));

const script = bundled("page/main.ts", {
  define: { WORKER_SOURCE: JSON.stringify(worker), CATALOGUE: JSON.stringify(catalogue) },
});

/** @type {Record<string, string>} */
const parts = {
  script,
  scriptHash: createHash("sha256").update(script).digest("base64"),
  style: bundled("page/playground.css"),
  wasm: gzipSync(readFileSync(join(wasmFolder, "engine.wasm"))).toString("base64"),
};
const page = readFileSync("page/playground.html", "utf8").replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name]);
mkdirSync(dirname(output), { recursive: true });
writeFileSync(output, page);
console.error(`Made ${output} (${(Buffer.byteLength(page) / 1e6).toFixed(1)} MB).`);

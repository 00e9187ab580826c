// Makes a report with the built program, and opens it in Chromium.
// @ts-check
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const program = process.env.SHUFFLEPROOF ?? "shuffleproof";
export const folder = mkdtempSync(join(tmpdir(), "shuffleproof-"));

const browser = await chromium.launch({
  executablePath:
    process.env.CHROMIUM ??
    execFileSync("sh", ["-c", "command -v chromium || command -v chromium-browser"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
});

export async function cleanUp() {
  await browser.close();
  rmSync(folder, { recursive: true });
}

/**
 * The results of another command, as JSON.
 * @param {string[]} args
 * @returns {any[]}
 */
export function results(...args) {
  return JSON.parse(execFileSync(program, [...args, "--format", "json"], { encoding: "utf8" }));
}

/**
 * Runs `use` on the report, and fails if the page logged anything, threw, opened a dialog or asked for any resource.
 * @param {string[]} args of `shuffleproof report`
 * @param {import("playwright-core").BrowserContextOptions} options
 * @param {(page: import("playwright-core").Page) => Promise<void>} use
 */
export async function onReport(args, options, use) {
  const file = join(folder, "report.html");
  const made = spawnSync(program, ["report", ...args, "-o", file], { cwd: folder, encoding: "utf8" });
  assert.ok(made.status === 0 || made.status === 1, made.stderr);

  const url = pathToFileURL(file).href;
  const context = await browser.newContext({ offline: true, viewport: { width: 1280, height: 800 }, ...options });
  const page = await context.newPage();
  /** @type {string[]} */
  const mishaps = [];
  page.on("console", (message) => mishaps.push(`console: ${message.text()}`));
  page.on("pageerror", (error) => mishaps.push(`error: ${error.message}`));
  page.on("request", (request) => request.url() === url || mishaps.push(`request: ${request.url()}`));
  page.on("dialog", (dialog) => {
    mishaps.push(`dialog: ${dialog.message()}`);
    return dialog.dismiss();
  });
  try {
    await page.goto(url);
    await use(page);
    assert.deepEqual(mishaps, []);
  } finally {
    await context.close();
  }
}

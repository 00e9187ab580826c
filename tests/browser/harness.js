// What the browser tests share: the built program, the browsers, and a page that may fetch and log nothing.
// @ts-check
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";

/** @typedef {import("playwright-core").Browser} Browser */
/** @typedef {import("playwright-core").BrowserContextOptions} Options */
/** @typedef {import("playwright-core").Page} Page */
/** @typedef {"chromium" | "firefox"} BrowserName */

export const program = process.env.SHUFFLEPROOF ?? "shuffleproof";
export const playground = pathToFileURL(process.env.PLAYGROUND ?? "playground.html").href;
export const folder = mkdtempSync(join(tmpdir(), "shuffleproof-"));
const downloads = mkdtempSync(join(folder, "downloads-"));

/** @type {BrowserName[]} */
export const BROWSERS = ["chromium", "firefox"];

/** @type {(...names: string[]) => string} */
const onPath = (...names) =>
  execFileSync("sh", ["-c", names.map((name) => `command -v ${name}`).join(" || ")], { encoding: "utf8" }).trim();

/** @type {Record<BrowserName, () => Promise<Browser>>} */
export const launch = {
  chromium: () =>
    chromium.launch({
      executablePath: process.env.CHROMIUM ?? onPath("chromium", "chromium-browser"),
      args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
    }),
  // This channel drives an unpatched Firefox, by WebDriver BiDi.
  firefox: () =>
    firefox.launch({
      channel: "moz-firefox",
      executablePath: process.env.FIREFOX ?? onPath("firefox-esr", "firefox"),
      firefoxUserPrefs: { "browser.download.folderList": 2, "browser.download.dir": downloads },
    }),
};

/** @type {Partial<Record<BrowserName, Promise<Browser>>>} */
const running = {};

export async function cleanUp() {
  for (const browser of Object.values(running)) await (await browser).close();
  rmSync(folder, { recursive: true });
}

/**
 * What the command line prints, whatever its status.
 * @param {string[]} args
 * @param {string} [cwd]
 */
export const printed = (args, cwd = folder) => spawnSync(program, args, { cwd, encoding: "utf8", maxBuffer: 1 << 28 }).stdout;

/**
 * The results of another command, as JSON.
 * @param {string[]} args
 * @returns {any[]}
 */
export function results(...args) {
  return JSON.parse(execFileSync(program, [...args, "--format", "json"], { encoding: "utf8" }));
}

/**
 * Opens the address with no network and runs `use`. It fails if the page logged anything, threw, opened a dialog or
 * asked for any resource.
 * @param {BrowserName} browserName
 * @param {string} url
 * @param {Options} options
 * @param {(page: Page) => Promise<void>} use
 */
export async function onPage(browserName, url, options, use) {
  const browser = await (running[browserName] ??= launch[browserName]());
  const context = await browser.newContext({ offline: true, viewport: { width: 1280, height: 800 }, ...options });
  const page = await context.newPage();
  /** @type {(address: string) => boolean} */
  const isItsOwn = (address) => address.split("#")[0] === url.split("#")[0] || /^(blob|data):/.test(address);
  /** @type {string[]} */
  const mishaps = [];
  page.on("console", (message) => mishaps.push(`console: ${message.text()}`));
  page.on("pageerror", (error) => mishaps.push(`error: ${error.message}`));
  page.on("request", (request) => isItsOwn(request.url()) || mishaps.push(`request: ${request.url()}`));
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

/**
 * Runs `use` on the report, in Chromium.
 * @param {string[]} args of `shuffleproof report`
 * @param {Options} options
 * @param {(page: Page) => Promise<void>} use
 */
export function onReport(args, options, use) {
  const file = join(folder, "report.html");
  const made = spawnSync(program, ["report", ...args, "-o", file], { cwd: folder, encoding: "utf8" });
  assert.ok(made.status === 0 || made.status === 1, made.stderr);
  return onPage("chromium", pathToFileURL(file).href, options, use);
}

/**
 * Presses a button that saves a file, and gives the file's text.
 * @param {BrowserName} browserName
 * @param {import("playwright-core").Locator} button
 */
export async function savedBy(browserName, button) {
  if (browserName === "chromium") {
    const [download] = await Promise.all([button.page().waitForEvent("download"), button.click()]);
    return readFileSync(await download.path(), "utf8");
  }
  // Playwright is not told when Firefox saves a blob. Firefox first makes an empty file, with a .part beside it.
  await button.click();
  for (const deadline = Date.now() + 30_000; Date.now() < deadline; await sleep(50)) {
    const names = readdirSync(downloads);
    if (names.length !== 1 || names[0].endsWith(".part")) continue;
    const text = readFileSync(join(downloads, names[0]), "utf8");
    if (text === "") continue;
    rmSync(join(downloads, names[0]));
    return text;
  }
  throw new Error("no file was saved");
}

/**
 * Runs a command line in the playground's worker.
 * @param {Page} page
 * @param {import("../../playground/page/messages.ts").Request} request
 * @returns {Promise<import("../../playground/page/messages.ts").Reply>}
 */
export const runInPage = (page, request) => page.evaluate((each) => Reflect.get(window, "shuffleproof")(each), request);

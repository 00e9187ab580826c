// The playground's commands give the very bytes that the command line gives.
// More folders with an expected.tsv can be named in MORE_CASES, with colons between them.
// @ts-check
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { BROWSERS, cleanUp, folder, onPage, playground, printed, results, runInPage } from "./harness.js";

/** @typedef {import("../../playground/page/messages.ts").Request} Request */

after(cleanUp);

const CASE_FOLDERS = ["../scripted/cases", "../proofs/cases/samples", ...(process.env.MORE_CASES?.split(":") ?? [])];

/** @type {(file: string) => string[][]} */
const rowsOf = (file) =>
  readFileSync(file, "utf8").trimEnd().split("\n").slice(1).map((row) => row.split("\t"));

/** @type {(line: string) => string[]} */
const wordsOf = (line) => (line.match(/'[^']*'|\S+/g) ?? []).map((word) => word.replaceAll("'", ""));

/** @type {(cases: string) => Request[]} */
const checksIn = (cases) =>
  rowsOf(resolve(cases, "expected.tsv"))
    .filter(([file]) => /^[^/]*\.(shuffle|py|java|[jt]sx?)$/.test(file))
    .map(([file, options]) => ({
      words: ["check", file, ...wordsOf(options)],
      files: { [file]: readFileSync(resolve(cases, file), "utf8") },
    }));

/** @type {Record<string, Request[]>} */
const GROUPS = {
  "the catalogue": results("list").flatMap(({ shuffle }) =>
    ["check", "check -n 52", "count -n 4", "positions -n 5", "draws -n 4"].map((line) => ({ words: [...wordsOf(line), shuffle] })),
  ),
  "the sample programs": CASE_FOLDERS.flatMap(checksIn),
  "numbers past 32 and 64 bits": [
    "count naive -n 9 --summary",
    "count riffle -n 52 --summary",
    "count fisher-yates -n 4 --rand-max 18446744073709551615",
    "check -e 'swap a[0], a[random(0, 2^40) % n]' -n 3",
    "trace naive -n 52 --seed 18446744073709551615",
    "positions naive -n 20",
    "chance naive -n 52 --of inversions",
    "divides --not n! n^n -n 3..",
    "divides 4294967311 '2^n - 1' -n 1..70 --table",
  ].map((line) => ({ words: wordsOf(line) })),
};

/** @type {Map<Request, string>} */
const expectations = new Map();

/** @param {Request} request */
function onCommandLine(request) {
  if (!expectations.has(request)) {
    const place = mkdtempSync(join(folder, "case-"));
    for (const [name, text] of Object.entries(request.files ?? {})) writeFileSync(join(place, name), text);
    expectations.set(request, printed([...request.words, "--format", "json"], place));
  }
  return expectations.get(request);
}

for (const browser of BROWSERS) {
  for (const [group, requests] of Object.entries(GROUPS)) {
    test(`${browser}: the same JSON for ${group} (${requests.length} commands)`, () =>
      onPage(browser, playground, {}, async (page) => {
        for (const request of requests) {
          const { output } = await runInPage(page, { ...request, words: [...request.words, "--format", "json"] });
          assert.match(output, /^\[\n {2}\{/, `no result for ${request.words.join(" ")}`);
          assert.equal(output, onCommandLine(request));
        }
      }));
  }
}

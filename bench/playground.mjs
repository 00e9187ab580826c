// The playground's speed targets, in each browser. `scripts/playground bench` runs it; see docs/playground.md.
// @ts-check
import { spawnSync } from "node:child_process";
import { BROWSERS, cleanUp, launch, playground, program } from "../tests/browser/harness.js";

const OPENINGS = 5;
const RUNS = 21;
const FIRST_VERDICT_MILLISECONDS = 1000;
const TIMES_NATIVE = 10;
const COMMANDS = ["check naive -n 52", "count naive -n 9 --summary"];

/** @type {(times: number[]) => number} */
const median = (times) => [...times].sort((a, b) => a - b)[times.length >> 1];

/** The whole process, timed by a shell so that Node's cost of starting one is left out. */
function nativeMilliseconds(/** @type {string} */ command) {
  const script = `for _ in {1..${RUNS}}; do s=$EPOCHREALTIME; "$0" ${command} >/dev/null; echo $s $EPOCHREALTIME; done`;
  const { stdout } = spawnSync("bash", ["-c", script, program], { encoding: "utf8", env: { ...process.env, LC_ALL: "C" } });
  const spans = stdout.trim().split("\n").map((line) => line.split(" ").map(Number));
  return median(spans.map(([start, end]) => (end - start) * 1000));
}

/**
 * From sending each request to the worker until its reply. It runs in the page.
 * @param {{words: string[], runs: number}} job
 */
async function timesInPage({ words, runs }) {
  const run = Reflect.get(window, "shuffleproof");
  await run({ words: ["list"] }); // starts the worker
  const times = [];
  while (times.length < runs) {
    const start = performance.now();
    const { output, errors } = await run({ words });
    if (!output.includes("biased")) throw new Error(errors);
    times.push(performance.now() - start);
  }
  return times;
}

/** @type {(browser: string, work: string, measured: string, target: string, isMet: boolean) => void} */
function printRow(browser, work, measured, target, isMet) {
  console.log(`| ${browser} | ${work} | ${measured} | ${target} | ${isMet ? "met" : "MISSED"} |`);
  if (!isMet) process.exitCode = 1;
}

const native = COMMANDS.map(nativeMilliseconds);
console.log("| browser | work | measured | target | |\n| --- | --- | --- | --- | --- |");
for (const name of BROWSERS) {
  const browser = await launch[name]();
  const label = `${name} ${browser.version().split(".")[0]}`;
  const open = async () => {
    const page = await browser.newPage(); // in a context of its own, so nothing is cached
    await page.goto(playground);
    await page.locator("#figures[aria-busy=false]").waitFor();
    return page;
  };

  const openings = [];
  while (openings.length < OPENINGS) {
    const page = await open();
    openings.push(await page.evaluate(() => performance.getEntriesByName("verdict")[0].startTime));
    await page.close();
  }
  const opening = median(openings);
  printRow(label, "opening, to the first verdict", `${opening.toFixed(0)} ms`, "1 s", opening <= FIRST_VERDICT_MILLISECONDS);

  const page = await open();
  for (const [index, command] of COMMANDS.entries()) {
    const times = await page.evaluate(timesInPage, { words: command.split(" "), runs: RUNS });
    const ratio = median(times) / native[index];
    const measured = `${median(times).toFixed(1)} ms (the first run ${times[0].toFixed(0)} ms)`;
    const beside = `${ratio.toFixed(1)} times the native ${native[index].toFixed(1)} ms`;
    printRow(label, `\`${command}\``, `${measured}: ${beside}`, `${TIMES_NATIVE} times`, ratio <= TIMES_NATIVE);
  }
  await browser.close();
}
await cleanUp();

// The playground, opened from disk and used as a student would use it.
// @ts-check
import assert from "node:assert/strict";
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, describe, test } from "node:test";
import { BROWSERS, cleanUp, folder, onPage, playground, printed, results, savedBy } from "./harness.js";

/** @typedef {import("playwright-core").Page} Page */

after(cleanUp);

const NAIVE = "for i = 0 to n - 1 {\n  j = random(0, n - 1)\n  swap a[i], a[j]\n}\n";
const FAIR = "for i = n - 1 downto 1 {\n  swap a[i], a[random(0, i)]\n}";
const PAST_THE_END = "for i = 0 to n - 1 {\n  j = random(i, n)\n  swap a[i], a[j]\n}";
const SLOW = "x = 0\nfor i = 1 to 10^7 { for j = 1 to 10^7 { x = (x * 3 + i + j) % 7^500 } }";

writeFileSync(join(folder, "naive.shuffle"), NAIVE);

/** @type {(parameters: Record<string, string>) => string} */
const link = (parameters) => `${playground}#${new URLSearchParams(parameters)}`;

/** @type {(page: Page, index?: number) => import("playwright-core").Locator} */
const editor = (page, index = 0) => page.locator(".cm-content").nth(index);

/** @type {(page: Page) => Promise<string>} */
const textIn = async (page) => (await editor(page).locator(".cm-line").allTextContents()).join("\n");

/** @type {(page: Page) => Promise<void>} */
const settled = (page) => page.locator("#figures[aria-busy=false]").waitFor({ state: "attached", timeout: 120_000 });

/** @type {(page: Page) => Promise<string[]>} */
const verdicts = async (page) => {
  await settled(page);
  return (await page.locator(".pane:not([hidden]) .verdict").allTextContents()).map((text) => text.replaceAll(/\s/g, " ").trim());
};

/**
 * Replaces the first shuffle, as a paste would.
 * @type {(page: Page, text: string) => Promise<void>}
 */
async function paste(page, text) {
  await editor(page).press("ControlOrMeta+a");
  await editor(page).evaluate((element, pasted) => {
    const event = new Event("paste", { bubbles: true, cancelable: true });
    element.dispatchEvent(Object.assign(event, { clipboardData: { getData: () => pasted } }));
  }, text);
}

test("it is one file of at most 10 MB", () => assert.ok(statSync(new URL(playground)).size <= 10_000_000));

test("in dark mode the editor has light text on a dark ground", () =>
  onPage("chromium", playground, { colorScheme: "dark" }, async (page) => {
    /** @type {(selector: string, property: string) => Promise<number>} */
    const redOf = (selector, property) =>
      page.locator(selector).first().evaluate((element, name) => Number(getComputedStyle(element).getPropertyValue(name).match(/\d+/)), property);
    assert.ok((await redOf(".program", "background-color")) < 64);
    for (const property of ["color", "caret-color"]) assert.ok((await redOf(".cm-content", property)) > 192);
  }));

for (const browser of BROWSERS) {
  /** @type {(name: string, use: (page: Page) => Promise<void>, url?: string, options?: import("./harness.js").Options) => void} */
  const scenario = (name, use, url = playground, options = {}) =>
    void test(name, () =>
      onPage(browser, url, options, async (page) => {
        await settled(page);
        await use(page);
      }),
    );

  describe(browser, () => {
    scenario("it opens on the naive swap, answered and drawn, and follows the number of cards", async (page) => {
      assert.deepEqual(await verdicts(page), ["biased for every n ≥ 3"]);
      assert.equal(await textIn(page), NAIVE);
      assert.equal(await page.locator("#counts .bar:visible").count(), 6);
      await page.locator("[name=n]").fill("4");
      assert.deepEqual(await verdicts(page), ["biased at n = 4"]);
      assert.equal(await page.locator("#counts .bar:visible").count(), 24);
      await page.locator("[name=n]").fill("many");
      await settled(page);
      assert.match(await page.locator("#usage").innerText(), /many/);
    });

    scenario("typing gives a verdict, and marks the line of an error or a fault", async (page) => {
      await editor(page).press("ControlOrMeta+a");
      await page.keyboard.type("for i = n - 1 downto 1 { swap a[i], a[random(0, i)] }");
      assert.deepEqual(await verdicts(page), ["uniform for every n"]);
      await page.keyboard.type("\nswap a[0], )");
      assert.deepEqual(await verdicts(page), ["error"]);
      assert.equal(await page.locator(".marked").textContent(), "swap a[0], )");
      await paste(page, PAST_THE_END);
      assert.match((await verdicts(page))[0], /^faulty/);
      assert.equal(await page.locator(".marked").textContent(), "  swap a[i], a[j]");
      assert.ok(await page.locator("#paths .stepper").isVisible());
    });

    scenario("one click applies a proved remedy, and it can be undone", async (page) => {
      await page.getByRole("button", { name: "Apply the remedy" }).click();
      assert.deepEqual(await verdicts(page), ["uniform for every n"]);
      assert.equal(await textIn(page), JSON.parse(printed(["check", "naive.shuffle", "--format", "json"]))[0].mended);
      await editor(page).press("ControlOrMeta+z");
      assert.deepEqual(await verdicts(page), ["biased for every n ≥ 3"]);
    });

    scenario("the examples are the catalogue, and one in each other language", async (page) => {
      const menu = page.locator(".example").first();
      const listed = await menu.locator("optgroup").first().locator("option").allTextContents();
      assert.deepEqual(listed, results("list").map(({ shuffle }) => shuffle));
      for (const [name, verdict] of [["naive.py", /^biased/], ["Dealer.java", /^uniform/], ["sort.js", /^biased/]]) {
        await menu.selectOption(String(name));
        assert.match((await verdicts(page))[0], new RegExp(verdict));
      }
    });

    scenario("pasted code picks its language, and C is sent to the command line", async (page) => {
      await paste(page, "import random\ndef mix(cards):\n    random.shuffle(cards)\n");
      assert.match((await verdicts(page))[0], /^uniform/);
      assert.equal(await page.locator(".language").first().inputValue(), "python");
      await paste(page, "#include <stdlib.h>\nvoid mix(int *a, int n) {}\n");
      await settled(page);
      assert.match(await page.locator(".answer").innerText(), /Use the command line/);
      await paste(page, FAIR);
      assert.deepEqual(await verdicts(page), ["uniform for every n"]);
      await page.locator(".language").first().selectOption("java");
      await page.getByRole("button", { name: "Read it as Pseudo-code" }).click();
      assert.deepEqual(await verdicts(page), ["uniform for every n"]);
    });

    scenario("a second shuffle stands beside the first, and the goal holds for both", async (page) => {
      await page.getByRole("button", { name: "Compare with another" }).click();
      assert.deepEqual(await verdicts(page), ["biased for every n ≥ 3", "uniform for every n"]);
      const [first, second] = await Promise.all([0, 1].map((index) => editor(page, index).boundingBox()));
      assert.ok(first && second && first.y === second.y && first.x + first.width <= second.x);
      assert.equal(await page.locator("#counts figure:visible").count(), 2);
      await page.locator(".example").nth(1).selectOption("sattolo");
      await page.locator("[name=goal]").selectOption("cycle");
      assert.deepEqual((await verdicts(page)).map((verdict) => verdict.split(" ")[0]), ["biased", "uniform"]);
    });

    scenario("the panels print what chance and divides print", async (page) => {
      /** @type {(panel: string) => Promise<string | null>} */
      const resultOf = (panel) => page.locator(`#${panel} .result[aria-busy=false] pre`).textContent();
      await page.getByRole("tab", { name: "Chance" }).click();
      assert.equal(await resultOf("chance"), printed(["chance", "naive.shuffle", "-n", "52", "--of", "a[0] == 2"]));
      await page.getByRole("tab", { name: "Divides" }).click();
      assert.equal(await resultOf("divides"), printed(["divides", "--not", "n!", "n^n", "-n", "3.."]));
      await page.locator("[name=claim-n]").fill("2..");
      await page.locator("#divides pre", { hasText: "n >= 2" }).waitFor();
      assert.equal(await resultOf("divides"), printed(["divides", "--not", "n!", "n^n", "-n", "2.."]));
    });

    scenario("a link carries the work, and an edit survives a reload", async (page) => {
      await paste(page, `# 100% café & more\n${FAIR}`);
      await page.locator("[name=n]").fill("5");
      await page.getByRole("button", { name: "Copy link" }).click();
      await onPage(browser, await page.evaluate(() => location.href), {}, async (other) => {
        assert.deepEqual(await verdicts(other), ["uniform at n = 5"]);
        assert.equal(await textIn(other), await textIn(page));
      });
      await paste(page, PAST_THE_END);
      await page.reload();
      assert.match((await verdicts(page))[0], /^faulty at n = 5/);
      assert.equal(await textIn(page), PAST_THE_END);
    });

    scenario("it saves the command line's files, and the command line verifies its certificate", async (page) => {
      const saved = (/** @type {string} */ name) => savedBy(browser, page.getByRole("button", { name }).first());
      assert.equal(await saved("Report"), printed(["report", "naive.shuffle"]));
      assert.equal(await saved("Figure (SVG)"), printed(["count", "naive.shuffle", "-n", "3", "--format", "svg"]));
      assert.equal(await saved("Table (CSV)"), printed(["count", "naive.shuffle", "-n", "3", "--format", "csv"]));
      assert.equal(await saved("Verdict (CSV)"), printed(["check", "naive.shuffle", "--format", "csv"]));
      for (const example of ["naive", "Dealer.java"]) {
        await page.locator(".example").first().selectOption(example);
        writeFileSync(join(folder, "proof.json"), await saved("Certificate"));
        assert.equal(results("verify", join(folder, "proof.json"))[0].verdict, "valid");
      }
    });

    scenario("slow work shows progress and gives way to the next edit, and endless work ends", async (page) => {
      await paste(page, SLOW);
      await page.locator("progress").first().waitFor();
      await paste(page, FAIR);
      assert.deepEqual(await verdicts(page), ["uniform for every n"]);
      await page.locator("[name=n]").fill("3");
      await paste(page, "x = 1\nwhile x > 0 { x = 1 }");
      assert.match((await verdicts(page))[0], /^(faulty|undecided)/);
      // Either shuffleproof's limit or the browser's stack ends this one.
      await paste(page, `x = ${"(".repeat(5000)}1${")".repeat(5000)}`);
      await settled(page);
      assert.match(await page.locator("main").innerText(), /undecided/i);
      await paste(page, FAIR);
      assert.deepEqual(await verdicts(page), ["uniform at n = 3"]);
    });

    const MARKUP = `</script></textarea><b id="bold" title='"'>&amp;</b>`;
    scenario(
      "text from a link stays text",
      async (page) => {
        assert.equal(await textIn(page), `# ${MARKUP}\n${PAST_THE_END}`);
        assert.match(await page.locator("#paths").innerText(), /fails/);
        await page.locator("[name=options]").fill(`--set '${MARKUP}'`);
        await settled(page);
        assert.match(await page.locator("#usage").innerText(), /<b id/);
        assert.equal(await page.locator("#bold").count(), 0);
      },
      link({ program: `# ${MARKUP}\n${PAST_THE_END}`, language: MARKUP, second: MARKUP, goal: MARKUP, question: MARKUP }),
    );

    scenario("the keyboard passes through the editor to the remedy and the figures", async (page) => {
      await editor(page).focus();
      await page.keyboard.press("Tab");
      await page.keyboard.press("Enter");
      assert.deepEqual(await verdicts(page), ["uniform for every n"]);
      for (const key of ["Tab", "Tab", "ArrowLeft"]) await page.keyboard.press(key);
      assert.ok(await page.locator("#paths .tree").isVisible());
    });

    scenario(
      "on a phone, no tab is wider than the screen",
      async (page) => {
        for (const tab of await page.getByRole("tab").all()) {
          await tab.click();
          assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), await tab.innerText());
        }
      },
      link({ program: FAIR, second: NAIVE }),
      { viewport: { width: 375, height: 667 } },
    );
  });
}

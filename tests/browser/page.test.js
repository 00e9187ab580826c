// The report page, used as a lecturer would use it.
// @ts-check
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { cleanUp, folder, onReport, results } from "./harness.js";

/** @typedef {import("playwright-core").Locator} Locator */

after(cleanUp);

const BOTH = ["naive", "fisher-yates"];

/** @type {(rows: Locator) => Promise<string[][]>} */
const cellsOf = (rows) => rows.evaluateAll((all) => all.map((row) => [...row.children].map((cell) => cell.textContent ?? "")));

/**
 * The cards from left to right, as they lie on the screen.
 * @type {(root: Locator) => Promise<string>}
 */
const deckOf = (root) =>
  root.locator(".deck span").evaluateAll((cards) =>
    cards
      .sort((a, b) => a.getBoundingClientRect().x - b.getBoundingClientRect().x)
      .map((card) => card.textContent)
      .join(" "),
  );

/**
 * The words that run off their figure, or sideways into other words. It runs in the page.
 * @param {Element[]} figures
 * @returns {string[]}
 */
function spoiltLettering(figures) {
  return figures.flatMap((figure) => {
    const outer = figure.getBoundingClientRect();
    const texts = [...figure.querySelectorAll("text:not([stroke])")].map((text) => ({
      words: text.textContent ?? "",
      box: text.getBoundingClientRect(),
    }));
    /** @type {(a: DOMRect, b: DOMRect) => boolean} */
    const collide = (a, b) =>
      a !== b && a.left < b.right && b.left < a.right && Math.abs(a.top - b.top) < Math.min(a.height, b.height) / 2;
    /** @type {(box: DOMRect) => boolean} */
    const isCut = (box) => box.left < outer.left || box.right > outer.right || box.bottom > outer.bottom;
    return texts.filter(({ box }) => isCut(box) || texts.some((other) => collide(box, other.box))).map(({ words }) => words);
  });
}

for (const n of ["3", "4"]) {
  test(`at n = ${n} the bars and their table are those of count`, () =>
    onReport([...BOTH, "-n", n], {}, async (page) => {
      for (const [index, { counts }] of results("count", ...BOTH, "-n", n).entries()) {
        const panel = page.locator("#counts article").nth(index);
        /** @type {string[][]} */
        const expected = counts.map((/** @type {any} */ row) => [row.order.join(" "), row.count]);
        assert.deepEqual((await cellsOf(panel.locator("tbody tr"))).map((row) => row.slice(0, 2)), expected);
        const bars = await panel.locator(".bar").evaluateAll((all) =>
          all.map((bar) => ({ order: bar.dataset.order, height: bar.getBoundingClientRect().height })),
        );
        assert.deepEqual(bars.map((bar) => bar.order), expected.map((row) => row[0]));
        const unit = bars[0].height / Number(expected[0][1]);
        assert.deepEqual(bars.map((bar) => String(Math.round(bar.height / unit))), expected.map((row) => row[1]));
      }
    }));
}

test("at n = 9 the summary is that of count", () =>
  onReport(["naive", "-n", "9"], {}, async (page) => {
    const [{ min, max, total, total_variation }] = results("count", "naive", "-n", "9", "--summary");
    const facts = (await page.locator("#counts dl").innerText()).replaceAll(",", "");
    for (const part of [`${max} of ${total}`, `${min} of ${total}`, total_variation]) assert.ok(facts.includes(part), part);
  }));

test("the growth table is that of count, to the digits that it shows", () =>
  onReport(["coin-sort"], {}, async (page) => {
    const rows = await cellsOf(page.locator("#growth tbody tr"));
    const counted = results("count", "coin-sort", "-n", "2..9", "--summary");
    assert.equal(rows.length, counted.length);
    let orders = 1;
    for (const [index, { n, reached, min, max, total, total_variation }] of counted.entries()) {
      orders *= n;
      const [top, bottom = 1] = total_variation.split("/").map(Number);
      const exact = [n, reached, (min * orders) / total, (max * orders) / total, top / bottom];
      rows[index].forEach((cell, column) => {
        const error = Math.abs(Number(cell.replaceAll(",", "")) - exact[column]);
        assert.ok(error <= (column < 2 ? 0 : 0.005 * exact[column]), `${cell} for ${exact[column]}`);
      });
    }
  }));

test("the tree and its table are those of paths", () =>
  onReport(["coin-sort"], { javaScriptEnabled: false }, async (page) => {
    /** @type {string[][]} */
    const expected = results("paths", "coin-sort", "-n", "3")[0].paths.map((/** @type {any} */ path) => [
      path.draws.join(" "),
      path.order.join(" "),
      path.probability,
    ]);
    assert.deepEqual(await cellsOf(page.locator(".path-table tbody tr")), expected);
    const leaves = await page.locator(".leaf text:nth-of-type(2)").allTextContents();
    assert.deepEqual(leaves, expected.map((row) => row[1]));
  }));

test("choosing an order lights its paths, and choosing it again puts them out", () =>
  onReport(BOTH, {}, async (page) => {
    const walk = page.locator(".walk").first();
    const button = walk.locator('button[data-order="2 1 3"]');
    await button.click();
    const expected = results("paths", "naive", "-n", "3", "--to", "2,1,3")[0].paths;
    assert.deepEqual(
      await walk.locator("tr.lit button").allTextContents(),
      expected.map((/** @type {any} */ path) => path.draws.join(" ")),
    );
    assert.equal(await walk.locator(".leaf.lit").count(), 5);
    assert.equal(await walk.locator(".leaf:not(.lit)").first().evaluate((leaf) => getComputedStyle(leaf).opacity), "0.25");
    await button.click();
    assert.equal(await walk.locator(".lit").count(), 0);
  }));

test("choosing a path steps the cards through it as trace does, beside the current line", () =>
  onReport(["naive"], { reducedMotion: "reduce" }, async (page) => {
    const walk = page.locator(".walk");
    await walk.locator('.leaf[data-first="24"] text:nth-of-type(2)').click();
    assert.equal(await walk.locator("tr.chosen button").textContent(), "2 2 0");
    assert.equal(await deckOf(walk), "1 2 3");
    for (const [index, step] of results("trace", "naive", "-n", "3", "--draws", "2,2,0")[0].steps.entries()) {
      await walk.locator(".next").click();
      assert.equal(await deckOf(walk), step.cards.join(" "));
      assert.equal(await walk.locator(".current").getAttribute("data-line"), String(step.line));
      assert.equal(await walk.locator(".taken").count(), index + 1);
    }
    assert.match(await walk.locator(".current").innerText(), /random/);
    assert.match(await walk.locator(".status").innerText(), /The order is 2\s1\s3/);
  }));

test("the keyboard alone reaches the orders, the paths and the heat map", () =>
  onReport(["naive"], { reducedMotion: "reduce" }, async (page) => {
    /** @param {string} selector */
    async function tabTo(selector) {
      for (let presses = 0; (await page.locator(`${selector}:focus`).count()) === 0; ++presses) {
        assert.ok(presses < 20, `Tab does not reach ${selector}`);
        await page.keyboard.press("Tab");
      }
    }
    await tabTo('button[data-order="1 3 2"]');
    await page.keyboard.press("Enter");
    assert.equal(await page.locator("tr.lit").count(), 5);
    await page.keyboard.press("Escape");
    assert.equal(await page.locator("tr.lit").count(), 0);

    await tabTo(".path-table button");
    for (const key of ["ArrowUp", "ArrowRight", "ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
    assert.equal(await page.locator("tr.chosen button").textContent(), "0 1 0");
    assert.equal(await deckOf(page.locator(".walk")), "3 2 1");

    await tabTo(".heat-map svg");
    assert.match(await page.locator("figcaption p").innerText(), /^Card 1 in position 0: 1\/52, which is exactly fair/);
    await page.keyboard.press("ArrowDown");
    assert.match(await page.locator("figcaption p").innerText(), /^Card 2 in position 0: .* 1\.352 times fair/);
  }));

test("the value under the pointer is that of positions", () =>
  onReport(["naive"], {}, async (page) => {
    const [{ probabilities }] = results("positions", "naive", "-n", "52");
    const cells = page.locator(".cells rect");
    await cells.scrollIntoViewIfNeeded();
    const box = await cells.boundingBox();
    assert.ok(box);
    for (const [row, column] of [[51, 0], [7, 30], [30, 7]]) {
      await page.mouse.move(box.x + (box.width * (column + 0.5)) / 52, box.y + (box.height * (row + 0.5)) / 52);
      const [top, bottom] = probabilities[row][column].split("/").map(Number);
      const expected = `Card ${row + 1} in position ${column}: about ${Number((top / bottom).toPrecision(4))},`;
      assert.equal((await page.locator("figcaption p").innerText()).slice(0, expected.length), expected);
    }
  }));

test("a failing path steps to the line that fails", () =>
  onReport(["-e", "for i = 0 to n - 1 {\nj = random(i, n)\nswap a[i], a[j]\n}"], {}, async (page) => {
    await page.locator(".failing .next").click();
    assert.match(await page.locator(".failing .status").innerText(), /It fails: a\[2\] is outside/);
    assert.match(await page.locator(".failing .current").innerText(), /^swap/);
  }));

const SMALL_PROJECTOR = { viewport: { width: 1280, height: 720 } };
const PHONE = { viewport: { width: 360, height: 720 } };

/** @type {(items: Locator) => Promise<boolean>} */
const areInView = (items) =>
  items.evaluateAll((all) => {
    const isSeen = (/** @type {Element} */ item) => {
      const box = item.getBoundingClientRect();
      return item.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
    };
    return all.length > 0 && all.every(isSeen);
  });

test("a sampler has its sets in the tree, the bars and the stepper, and a bar for each card", () => {
  const sampler = ["-e", "for i = 2 to n - 1 { j = random(0, i - 1); if j < 2 { a[j] = a[i] } }", "--take", "2"];
  return onReport(sampler, { reducedMotion: "reduce" }, async (page) => {
    const [{ counts }] = results("count", ...sampler, "-n", "4");
    assert.deepEqual(
      (await cellsOf(page.locator("#counts tbody tr"))).map((row) => row.slice(0, 2)),
      counts.map((/** @type {any} */ row) => [row.order.join(" "), row.count]),
    );
    await page.locator("tr button", { hasText: "1 0" }).click();
    for (let step = 0; step < 2; ++step) await page.locator(".next").click();
    assert.match(await page.locator(".status").innerText(), /The set is 3\s4/);
    assert.equal(await page.locator(".deck span:visible").count(), 2);
    assert.equal(await page.locator("#positions .card").count(), 52);
    assert.doesNotMatch((await page.locator("section:not(#proof)").allInnerTexts()).join(), /n!|orders|(the|an|each) order/);
    assert.deepEqual(await page.locator("svg").evaluateAll(spoiltLettering), []);
  });
});

for (const screen of [SMALL_PROJECTOR, PHONE]) {
  const width = screen.viewport.width;

  test(`at ${width} the reading of a cell and the legend are in view`, () =>
    onReport(["naive"], screen, async (page) => {
      await page.locator("#positions").evaluate((section) => section.scrollIntoView());
      await page.locator(".cells rect").hover({ position: { x: 20, y: 20 }, force: true });
      assert.match(await page.locator("figcaption p").innerText(), /^Card \d+ in position/);
      assert.ok(await areInView(page.locator("figcaption > *")));
    }));

  test(`at ${width} the paths of an order that is lit from the keyboard come into view`, () =>
    onReport(["naive"], screen, async (page) => {
      await page.locator("#paths").evaluate((section) => section.scrollIntoView());
      await page.locator('button[data-order="2 1 3"]').press("Enter");
      assert.ok(await areInView(page.locator("tr.lit, :focus")));
    }));

  test(`at ${width} a failing path of 52 cards is whole, and so is the line that fails`, () => {
    const line = "swap a[i], a[random(0, n - 1) + (i == 30) * n + 0 * (n + n + n + n + n + n + n + n + n + n)]";
    return onReport(["-e", `for i = 0 to n - 1 {\n${line}\n}`, "-n", "52"], screen, async (page) => {
      assert.equal(await page.locator("#programs .fails").getAttribute("data-line"), "2");
      await page.locator(".failing .next").click();
      const spills = (/** @type {Element} */ box) => box.scrollWidth > box.clientWidth;
      for (const selector of [".failing .listing", ".failing .current", ".failing > div:first-child", "html"]) {
        assert.equal(await page.locator(selector).evaluate(spills), false, selector);
      }
      await page.emulateMedia({ media: "print" });
      assert.equal(await page.locator(".failing").evaluate(spills), false);
    });
  });
}

test("three shuffles stand side by side", () =>
  onReport([...BOTH, "sattolo"], SMALL_PROJECTOR, async (page) => {
    for (const section of ["programs", "counts", "pigeonholes", "positions", "proof"]) {
      const tops = await page.locator(`#${section} article`).evaluateAll((all) => all.map((panel) => panel.getBoundingClientRect().top));
      assert.deepEqual(tops, Array(3).fill(tops[0]), section);
    }
  }));

test("a faulty shuffle's page has only the sections that have something to show", () =>
  onReport(["offset-draw"], {}, async (page) => {
    assert.deepEqual(await page.locator("nav a").allTextContents(), ["Paths", "Proof"]);
    assert.equal(await page.locator(".absent").count(), 0);
  }));

test("a C file and its header are listed apart, and a step marks its line in the right one", async () => {
  /** @type {(range: string) => void} */
  const writeDeal = (range) =>
    writeFileSync(
      join(folder, "deal.c"),
      `#include "pick.h"\nvoid shuffle(int *a, int n) {\n  int j = pick(${range});\n\n  int t = a[j]; a[j] = a[0]; a[0] = t;\n}\n`,
    );
  writeFileSync(join(folder, "pick.h"), "#pragma once\n#include <stdlib.h>\nstatic int pick(int m) {\n  return rand() % m;\n}\n");
  writeDeal("n");
  await onReport(["deal.c"], {}, async (page) => {
    const rows = await page.locator("#programs .listing span").evaluateAll((all) => all.map((row) => `${row.dataset.line} ${row.textContent}`));
    assert.deepEqual([rows[0], rows[5], rows[6], rows.length], ['1 #include "pick.h"\n', "6 }\n", "1 #pragma once\n", 11]);
    await page.locator(".next").click();
    assert.match(await page.locator(".current").innerText(), /return rand/);
  });
  writeDeal("n + 1");
  await onReport(["deal.c"], {}, async (page) => {
    await page.locator(".next").click();
    assert.match(await page.locator(".current").innerText(), /int t = a\[j\]/);
  });
});

test("with scripts off every figure and table is there, and no dead control", () =>
  onReport(BOTH, { javaScriptEnabled: false }, async (page) => {
    assert.equal(await page.locator("svg:visible").count(), 12);
    assert.equal(await page.locator(".path-table tbody tr:visible").count(), 27 + 6);
    assert.equal(await page.locator("button:visible, figcaption p:visible").count(), 0);
    assert.match(await page.locator(".verdict").first().innerText(), /biased for every n\s≥\s3/);
  }));

test("the figures follow a dark screen, and print dark on white without the controls", () =>
  onReport(["naive"], { colorScheme: "dark" }, async (page) => {
    const ink = () => page.locator("svg text", { hasText: "naive, n = 3" }).first().evaluate((text) => getComputedStyle(text).fill);
    assert.equal(await ink(), "rgb(230, 233, 237)");
    await page.emulateMedia({ media: "print" });
    assert.equal(await ink(), "rgb(28, 33, 40)");
    assert.equal(await page.locator(".tools:visible, nav:visible").count(), 0);
  }));

// The widest font that a reader is likely to have, and the one that the page asks for.
for (const font of ["DejaVu Sans", "Helvetica"]) {
  /** @type {(page: import("playwright-core").Page) => Promise<unknown>} */
  const useFont = (page) => page.addStyleTag({ content: `:root, svg { font-family: "${font}", sans-serif; }` });

  test(`in ${font} nothing runs off a phone or a projector, and no lettering off its figure or into other lettering`, async () => {
    const longName = `${"WÉm".repeat(40)}.shuffle`;
    writeFileSync(join(folder, longName), "for k = 1 to 2 * n { if random(0, 1) { swap a[0], a[k % n] } }\n");
    for (const n of ["2", "4", "5", "9"]) {
      const shuffles = ["naive", "riffle", "rejection-off-by-one", "offset-draw", "redraw", "cut", longName];
      await onReport([...shuffles, "-n", n], {}, async (page) => {
        await useFont(page);
        for (const width of [320, 900, 1920]) {
          await page.setViewportSize({ width, height: 800 });
          assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
        }
        assert.deepEqual(await page.locator("svg").evaluateAll(spoiltLettering), []);
      });
    }
  });

  test(`in ${font} the stepper and the chosen row are beside the tree on a projector`, () =>
    onReport(["naive"], {}, async (page) => {
      await useFont(page);
      for (const width of [1024, 1200, 1920]) {
        await page.setViewportSize({ width, height: 768 });
        await page.locator('.leaf[data-first="26"] text:nth-of-type(2)').click();
        const [tree, tools, table, row] = await Promise.all(
          [".tree svg", ".tools", ".path-table", "tr.chosen"].map((selector) => page.locator(selector).boundingBox()),
        );
        assert.ok(tree && tools && table && row);
        assert.ok(Math.min(tools.x, table.x) >= tree.x + tree.width, `at ${width}`);
        assert.ok(row.y + row.height <= table.y + table.height + 1, `at ${width}`);
      }
    }));
}

test("a name and a comment that look like markup are shown as they are", () => {
  const name = `<img src=x onerror=alert(1)>'".shuffle`;
  const comment = "# </code></pre><script>alert(2)</script> <!--";
  writeFileSync(join(folder, name), `${comment}\nswap a[0], a[random(0, n - 1)]\n`);
  return onReport([name], {}, async (page) => {
    assert.equal(await page.title(), `Is ${name} fair?`);
    assert.equal(await page.locator("#programs .listing i").textContent(), comment);
    assert.equal(await page.locator("img").count(), 0);
  });
});

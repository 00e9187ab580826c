// The interactions of the report page. It only shows values that are already in the page, and computes none.
// @ts-check

/**
 * The deck after a draw. The first step of a path is the deck before any draw, and has only `cards`.
 * `row` counts the lines of the listing from 0, and is null if it is not known which file `line` is in.
 * @typedef {{cards: string, line?: number, row?: number | null, value?: string, range?: string}} Step
 */
/** @typedef {{row: number | null, cause: string}} Fault */
/** @typedef {{cards: number, places: number, origin: number, readings: string[], cells: number[]}} HeatMap */

/** @type {(root: ParentNode, selector: string) => HTMLElement} */
const one = (root, selector) => /** @type {HTMLElement} */ (root.querySelector(selector));

/** @type {(root: ParentNode, selector: string) => HTMLElement[]} */
const all = (root, selector) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.min(most, Math.max(least, value));

/**
 * Brings the item to the middle of its box if it is out of sight there. Unlike scrollIntoView, it leaves the page still.
 * @param {HTMLElement} box
 * @param {HTMLElement} item
 */
function scrollWithin(box, item) {
  const [outer, inner] = [box.getBoundingClientRect(), item.getBoundingClientRect()];
  if (inner.top >= outer.top && inner.bottom <= outer.bottom) return;
  box.scrollTop += inner.top - outer.top - (outer.height - inner.height) / 2;
}

const MOST_CARDS_LAID_OUT = 13;

/**
 * A short list of numbers stays on one line. A long one may break between them.
 * @type {(list: string) => string}
 */
const keptTogether = (list) => (list.split(" ").length > MOST_CARDS_LAID_OUT ? list : list.replaceAll(" ", "\u00a0"));

/** Steps the cards through one path, beside a copy of the program. */
class Stepper {
  /** @type {Step[]} */ steps = [];
  /** @type {Map<string, HTMLElement>} */ cards = new Map();
  outcome = "";
  at = 0;

  /**
   * @param {HTMLElement} root
   * @param {{fault?: Fault, onStep?: (draws: number) => void}} options
   */
  constructor(root, { fault, onStep }) {
    this.root = root;
    this.fault = fault;
    this.onStep = onStep;
    this.listing = /** @type {HTMLElement} */ (one(document, `#${root.dataset.listing}`).cloneNode(true));
    this.listing.removeAttribute("id");
    root.append(this.listing);
    root.hidden = false;
    one(root, ".back").addEventListener("click", () => this.show(this.at - 1));
    one(root, ".next").addEventListener("click", () => this.show(this.at + 1));
  }

  /** @param {HTMLElement} holder has the path in its data-steps */
  follow(holder) {
    this.steps = JSON.parse(holder.dataset.steps ?? "");
    this.outcome = holder.dataset.order ?? "";
    this.show(0);
  }

  /** @param {KeyboardEvent} event */
  handleKey(event) {
    const change = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (change === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    this.show(this.at + change);
  }

  /** @param {number} step */
  show(step) {
    const last = this.steps.length - 1;
    this.at = clamp(step, 0, last);
    const fault = this.at === last ? this.fault : undefined;
    this.layCards();
    this.markRow((fault ?? this.steps[this.at]).row, this.steps[1]?.row);
    one(this.root, ".status").textContent = this.describe(fault);
    one(this.root, ".back").ariaDisabled = String(this.at === 0);
    one(this.root, ".next").ariaDisabled = String(this.at === last);
    this.onStep?.(this.at);
  }

  /** @param {Fault | undefined} fault */
  describe(fault) {
    const { line, value, range } = this.steps[this.at];
    const cards = keptTogether(this.steps[this.at].cards);
    const draws = this.steps.slice(1).map((step) => step.value);
    const path = draws.length > 0 ? `The draws on this path: ${keptTogether(draws.join(" "))}.` : "This path has no draws.";
    const start = this.at === 0 ? path : `Draw ${this.at} of ${draws.length}: line ${line} draws ${value} from ${range}.`;
    if (fault) return `${start} It fails: ${fault.cause}.`;
    if (this.at === draws.length) return `${start} The ${this.root.dataset.noun} is ${keptTogether(this.outcome || cards)}.`;
    return `${start} The cards ${this.at === 0 ? "start as" : "are now"} ${cards}.`;
  }

  layCards() {
    const deck = one(this.root, ".deck");
    const now = this.steps[this.at].cards.split(" ");
    const before = this.steps[Math.max(0, this.at - 1)].cards.split(" ");
    const size = this.steps[0].cards.split(" ").length;
    deck.hidden = size > MOST_CARDS_LAID_OUT;
    deck.style.setProperty("--cards", String(size));
    for (const [name, card] of this.cards) card.hidden = !now.includes(name); // a sample stands alone at the end
    now.forEach((name, slot) => {
      if (!this.cards.has(name)) {
        deck.appendChild(document.createElement("small")).textContent = String(slot + Number(this.root.dataset.origin));
      }
      const card = this.cards.get(name) ?? deck.appendChild(document.createElement("span"));
      this.cards.set(name, card);
      card.textContent = name;
      card.style.setProperty("--slot", String(slot));
      card.classList.toggle("moved", before[slot] !== name);
    });
  }

  /**
   * @param {number | null | undefined} row
   * @param {number | null | undefined} fallback is scrolled into view if no row is current
   */
  markRow(row, fallback) {
    const rows = all(this.listing, "span");
    rows.forEach((span, index) => span.classList.toggle("current", index === row));
    const shown = rows[row ?? fallback ?? 0];
    if (shown) scrollWithin(this.listing, shown);
  }
}

/**
 * A tree with its table of paths: choosing an order lights its paths, and choosing a path steps through it.
 * @param {HTMLElement} walk
 */
function enlivenWalk(walk) {
  const rows = all(walk, "tbody tr");
  const branches = all(walk, ".branch");
  const orders = all(walk, ".orders button");
  /** @type {(branch: HTMLElement) => HTMLElement[]} */
  const rowsOf = (branch) => rows.slice(Number(branch.dataset.first), Number(branch.dataset.end));
  /** @type {HTMLElement[]} */
  let route = [];
  const stepper = new Stepper(one(walk, ".stepper"), {
    onStep: (draws) => branches.forEach((b) => b.classList.toggle("taken", route.slice(0, draws).includes(b))),
  });

  // The table is one stop for the Tab key, and the arrow keys move within it.
  const buttons = rows.map((row) => {
    const button = document.createElement("button");
    const cell = one(row, "td");
    button.append(...cell.childNodes);
    return cell.appendChild(button);
  });

  /** @param {HTMLElement} chosen */
  function choosePath(chosen) {
    route = branches.filter((branch) => rowsOf(branch).includes(chosen));
    for (const branch of branches) branch.classList.toggle("chosen", route.includes(branch));
    for (const branch of route) branch.parentNode?.append(branch); // on top of the lines that it shares
    rows.forEach((row, index) => {
      row.classList.toggle("chosen", row === chosen);
      buttons[index].ariaPressed = String(row === chosen);
      buttons[index].tabIndex = row === chosen ? 0 : -1;
    });
    scrollWithin(one(walk, ".path-table"), chosen);
    stepper.follow(chosen);
  }

  /** @param {string | undefined} order */
  function lightOrder(order) {
    walk.classList.toggle("narrowed", order !== undefined);
    for (const button of orders) button.ariaPressed = String(button.dataset.order === order);
    for (const row of rows) row.classList.toggle("lit", row.dataset.order === order);
    for (const branch of branches) {
      branch.classList.toggle("lit", rowsOf(branch).some((row) => row.dataset.order === order));
    }
    const lit = all(walk, "tbody .lit");
    if (lit.length === 0) return;
    choosePath(lit[0]);
    // The last and then the first, so that as many as fit are in view.
    for (const row of [lit[lit.length - 1], lit[0]]) row.scrollIntoView({ block: "nearest" });
  }

  rows.forEach((row, index) => {
    row.addEventListener("click", () => {
      choosePath(row);
      buttons[index].focus();
    });
    row.addEventListener("keydown", (event) => {
      const change = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (change === undefined) return;
      event.preventDefault();
      const shown = rows.filter((each) => each.offsetParent !== null);
      shown[shown.indexOf(row) + change]?.click();
    });
  });
  for (const leaf of all(walk, ".leaf")) {
    leaf.addEventListener("click", () => {
      choosePath(rowsOf(leaf)[0]);
      one(walk, ".next").focus({ preventScroll: true });
    });
  }
  for (const button of orders) {
    button.addEventListener("click", () => lightOrder(button.ariaPressed === "true" ? undefined : button.dataset.order));
  }
  walk.addEventListener("keydown", (event) => (event.key === "Escape" ? lightOrder(undefined) : stepper.handleKey(event)));
  walk.classList.add("live");
  one(walk, ".orders").hidden = false;
  choosePath(rows[0]);
}

/** @param {HTMLElement} article */
function enlivenLonePath(article) {
  const { row, cause } = article.dataset;
  const fault = row && cause ? { row: JSON.parse(row), cause } : undefined;
  const stepper = new Stepper(one(article, ".stepper"), { fault });
  article.addEventListener("keydown", (event) => stepper.handleKey(event));
  stepper.follow(article);
}

/**
 * Reads out the cell that is under the pointer, or that the arrow keys have moved to.
 * @param {HTMLElement} figure
 */
function enlivenHeatMap(figure) {
  /** @type {HeatMap} */
  const map = JSON.parse(figure.dataset.map ?? "");
  const svg = one(figure, "svg");
  const caption = one(figure, "figcaption p");
  const background = one(figure, ".cells rect");
  const cursor = document.createElementNS(svg.namespaceURI, "path");
  cursor.classList.add("cursor");
  one(figure, ".cells").append(cursor);
  let row = 0;
  let column = 0;

  /** @type {(newRow: number, newColumn: number) => void} */
  const moveTo = (newRow, newColumn) => {
    row = clamp(newRow, 0, map.cards - 1);
    column = clamp(newColumn, 0, map.places - 1);
    cursor.setAttribute("d", `M${column},${row}h1v1h-1z`);
    const reading = map.readings[map.cells[row * map.places + column]];
    caption.textContent = `Card ${row + 1} in position ${column + map.origin}: ${reading}.`;
  };

  /** @param {PointerEvent} event */
  const point = (event) => {
    const box = background.getBoundingClientRect();
    const down = (event.clientY - box.top) / box.height;
    const across = (event.clientX - box.left) / box.width;
    if (Math.min(down, across) < 0 || Math.max(down, across) > 1) return;
    moveTo(Math.floor(down * map.cards), Math.floor(across * map.places));
  };

  svg.addEventListener("pointermove", point);
  svg.addEventListener("pointerdown", point);
  svg.addEventListener("focus", () => moveTo(row, column));
  svg.addEventListener("keydown", (event) => {
    const change = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
    if (change === undefined) return;
    event.preventDefault();
    moveTo(row + change[0], column + change[1]);
    const cell = cursor.getBoundingClientRect();
    const covered = cell.bottom - one(figure, "figcaption").getBoundingClientRect().top;
    window.scrollBy(0, Math.min(cell.top, Math.max(covered, 0)));
  });
  svg.tabIndex = 0;
  caption.textContent = "Point at a cell, or use the arrow keys, to read its chance.";
  caption.hidden = false;
}

/**
 * The playground calls this again for each report that it takes figures from.
 * @param {ParentNode} root
 */
export function enliven(root) {
  for (const row of all(root, ".listing .fails")) scrollWithin(/** @type {HTMLElement} */ (row.closest(".listing")), row);
  all(root, ".walk").forEach(enlivenWalk);
  all(root, ".lone-path:has(.stepper)").forEach(enlivenLonePath);
  all(root, ".heat-map").forEach(enlivenHeatMap);
}

enliven(document);

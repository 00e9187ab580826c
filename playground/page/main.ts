// Joins the parts of the playground. Every answer comes from the compiled commands: nothing is worked out here.
import { afterPause, all, one, parsed, say } from "./dom.ts";
import { Engine, compiled, complaintOf } from "./engine.ts";
import { ALL_EXAMPLES } from "./examples.ts";
import { showFigures } from "./figures.ts";
import type { Request } from "./messages.ts";
import { Pane } from "./pane.ts";
import { Panel } from "./panel.ts";
import { Progress } from "./progress.ts";
import { save } from "./saving.ts";
import { Subject, option, wordsOf } from "./subject.ts";
import { Tabs } from "./tabs.ts";
import { type Work, keep, keptWork, linkTo, linkedWork } from "./work.ts";

const TYPING_PAUSE_MILLISECONDS = 150;

const fields = all<HTMLInputElement | HTMLSelectElement>("input[name], select[name]");
const fieldValues = () => Object.fromEntries(fields.map(({ name, value }) => [name, value]));
const defaults = fieldValues();

const verdictProgress = new Progress(one("#panes"));
const figureProgress = new Progress(one("#figures"));
const engine = new Engine((share) => [verdictProgress, figureProgress].forEach((each) => each.advance(share)));

function claimRequest(): Request {
  const { divisor, relation, dividend, "claim-n": sizes, "claim-options": options } = fieldValues();
  const negation = relation === "not" ? ["--not"] : [];
  return { words: ["divides", ...negation, ...option("-n", sizes), ...wordsOf(options), divisor, dividend] };
}

class Playground {
  readonly #panes: Pane[];
  readonly #tabs = new Tabs(() => this.#updatePanels());
  readonly #chance = new Panel(one("#chance"));
  readonly #divides = new Panel(one("#divides"));
  readonly #updateSoon = afterPause(TYPING_PAUSE_MILLISECONDS, () => this.#update());
  /** The command line whose answers are shown, or are being worked out. */
  #judged = "";
  /** What is put in the editors is then no edit, so a link stays in the address bar. */
  #isOpening = false;

  constructor() {
    this.#panes = [
      new Pane("program", "The shuffle", () => this.#edited()),
      new Pane("second", "The second shuffle", () => this.#edited()),
    ];
    one("#panes").replaceChildren(...this.#panes.map((pane) => pane.root));
    for (const field of fields) field.addEventListener("input", () => this.#edited());
    this.#listen();
  }

  open(work: Work) {
    this.#isOpening = true;
    for (const field of fields) {
      field.value = work.fields[field.name] ?? defaults[field.name];
      if (field instanceof HTMLSelectElement && field.selectedIndex < 0) field.value = defaults[field.name];
    }
    work.programs.forEach((program, index) => (this.#panes[index].program = program));
    this.#compare(work.programs.length > 1);
    this.#isOpening = false;
    this.#update();
  }

  #listen() {
    const onClick = (selector: string, action: () => void) => one(selector).addEventListener("click", action);
    onClick("#compare", () => {
      const second = this.#panes[1];
      if (second.program.text === "") second.program = ALL_EXAMPLES[1];
      this.#compare(second.root.hidden);
      this.#edited();
    });
    onClick("#link", () => this.#copyLink());
    onClick("#save-report", () => save("report.html", this.#subject.request(["report"])));
    onClick("#save-verdict", () => save("verdict.csv", this.#subject.request(["check"])));
    onClick("#save-proof", () => save("certificate.json", this.#subject.request(["check"]), "--certificate"));
    onClick("#save-chance-figure", () => save("chance.svg", this.#chanceRequest));
    onClick("#save-chance-table", () => save("chance.csv", this.#chanceRequest));
    onClick("#save-claim", () => save("claim.json", claimRequest(), "--certificate"));
    // The report links its sections to each other, and here the fragment belongs to links to the playground.
    one("#figures").addEventListener("click", (event) => {
      const link = (event.target as Element).closest("a");
      if (!link) return;
      event.preventDefault();
      this.#tabs.choose(link.hash.slice(1));
    });
    addEventListener("hashchange", () => {
      const work = linkedWork();
      if (work) this.open(work);
    });
  }

  get #shownPanes() {
    return this.#panes.filter((pane) => !pane.root.hidden);
  }

  get #work(): Work {
    const changed = Object.entries(fieldValues()).filter(([name, value]) => value !== defaults[name]);
    return { programs: this.#shownPanes.map((pane) => pane.program), fields: Object.fromEntries(changed) };
  }

  get #subject() {
    const written = this.#shownPanes.filter((pane) => pane.program.text.trim() !== "");
    return new Subject(Object.fromEntries(written.map((pane) => [pane.fileName, pane.program.text])), fieldValues());
  }

  get #chanceRequest() {
    const { question, "chance-n": sizes } = fieldValues();
    return this.#subject.request(["chance", "--of", question], { sizes });
  }

  #compare(isOn: boolean) {
    this.#panes[1].root.hidden = !isOn;
    one("#panes").classList.toggle("two", isOn);
    one("#compare").textContent = isOn ? "Close the second" : "Compare with another";
  }

  async #copyLink() {
    const link = linkTo(this.#work);
    history.replaceState(null, "", link);
    try {
      await navigator.clipboard.writeText(link);
      say(one("#notice"), "The link is copied. It carries the program and the settings.");
    } catch {
      say(one("#notice"), "The link is in the address bar. It carries the program and the settings.");
    }
  }

  #edited() {
    if (this.#isOpening) return;
    keep(this.#work);
    say(one("#notice"), "");
    if (JSON.stringify(this.#subject.request([])) !== this.#judged) {
      this.#judged = "";
      engine.cancel();
      verdictProgress.begin();
      figureProgress.begin();
    }
    this.#updateSoon();
  }

  #update() {
    this.#updatePanels();
    const subject = this.#subject;
    const judged = JSON.stringify(subject.request([]));
    if (judged === this.#judged) return;
    this.#judged = judged;
    void this.#judge(subject);
  }

  #updatePanels() {
    void this.#chance.ask(this.#chanceRequest);
    void this.#divides.ask(claimRequest());
  }

  /** The verdict comes first, as the figures can take far longer. */
  async #judge(subject: Subject) {
    verdictProgress.begin();
    figureProgress.begin();
    const checked = await engine.run({ ...subject.request(["check"]), checkAsHtml: true });
    const answers = all(".answer", parsed(checked.output));
    for (const pane of this.#shownPanes) {
      pane.show(answers.filter((answer) => answer.dataset.shuffle === pane.fileName).map(copy));
    }
    const isBlank = Object.keys(subject.files).length === 0;
    say(one("#usage"), answers.length > 0 || isBlank ? "" : complaintOf(checked));
    verdictProgress.end();
    performance.mark("verdict");

    // While a program is half typed, the last figures stay, dimmed, so that the page does not jump.
    const isReadable = answers.some((answer) => !answer.classList.contains("error"));
    const report = isReadable ? await engine.run(subject.request(["report"])) : undefined;
    if (report?.output) showFigures(report.output, subject);
    say(one("#no-figures"), report && !report.output ? complaintOf(report) : "");
    one("#figures").inert = !report?.output;
    this.#tabs.update();
    figureProgress.end();
  }
}

// Both panes may hold the same example.
const copy = (element: HTMLElement) => element.cloneNode(true) as HTMLElement;

new Playground().open(linkedWork() ?? keptWork() ?? { programs: [ALL_EXAMPLES[0]], fields: {} });

compiled.catch((error) => {
  say(one("#usage"), `This browser cannot run the playground (${error}). A recent Chrome, Edge, Firefox or Safari can.`);
});

// For scripts, such as the tests: `await shuffleproof({ words: ["check", "naive"] })` runs a command line.
const forScripts = new Engine();
Object.assign(window, { shuffleproof: (request: Request) => forScripts.run(request) });

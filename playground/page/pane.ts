// One shuffle: its menus, its editor and its verdict.
import { button, one } from "./dom.ts";
import { Editor } from "./editor.ts";
import { ALL_EXAMPLES, EXAMPLES, type Example } from "./examples.ts";
import { LANGUAGES, type LanguageName, MENU, guessLanguage } from "./languages.ts";
import type { Program } from "./work.ts";

export class Pane {
  readonly root = one<HTMLTemplateElement>("#pane").content.firstElementChild?.cloneNode(true) as HTMLElement;
  readonly editor: Editor;
  readonly #languageMenu = one<HTMLSelectElement>(".language", this.root);
  readonly #exampleMenu = one<HTMLSelectElement>(".example", this.root);
  readonly #answers = one(".answers", this.root);

  /** @param stem names the shuffle in figures and files, unless it is an example */
  constructor(
    private readonly stem: string,
    label: string,
    private readonly onChange: () => void,
  ) {
    this.root.ariaLabel = label;
    this.editor = new Editor(one(".editor", this.root), label, (isMostlyNew) => {
      const guess = isMostlyNew && guessLanguage(this.editor.text);
      if (guess) this.#setLanguage(guess);
      this.#changed();
    });

    this.#languageMenu.append(...MENU.map((name) => new Option(LANGUAGES[name].label, name)));
    this.#languageMenu.addEventListener("change", () => {
      this.#setLanguage(this.program.language);
      this.#changed();
    });

    for (const [label, examples] of Object.entries(EXAMPLES)) {
      const group = this.#exampleMenu.appendChild(Object.assign(document.createElement("optgroup"), { label }));
      group.append(...examples.map(({ name }) => new Option(name)));
    }
    this.#exampleMenu.addEventListener("change", () => {
      this.program = ALL_EXAMPLES.find(({ name }) => name === this.#exampleMenu.value) ?? this.program;
    });
  }

  get program(): Program {
    return { language: this.#languageMenu.value as LanguageName, text: this.editor.text };
  }

  set program({ language, text }: Program) {
    this.#setLanguage(language);
    this.editor.text = text;
    this.#changed();
  }

  get fileName(): string {
    const { extension } = LANGUAGES[this.program.language];
    const name = this.#example?.name ?? this.stem;
    return name.endsWith(extension) ? name : name + extension;
  }

  /** Takes the articles that `check` has written about this shuffle: one, or one for each value of a range. */
  show(answers: HTMLElement[]) {
    const { line, cause = "" } = answers.find((answer) => answer.dataset.line)?.dataset ?? {};
    this.editor.mark(line ? { line: Number(line), cause } : undefined);
    for (const answer of answers) {
      this.#offerRemedy(answer);
      if (answer.classList.contains("error")) this.#offerLanguage(answer);
    }
    this.#answers.replaceChildren(...answers);
  }

  #offerRemedy(answer: HTMLElement) {
    const { mended } = answer.dataset;
    if (mended === undefined) return;
    const judged = this.editor.text;
    this.#offer(answer, "Apply the remedy", () => {
      if (this.editor.text === judged) this.editor.text = mended; // or else it would undo a newer edit
    });
  }

  #offerLanguage(answer: HTMLElement) {
    const guess = guessLanguage(this.editor.text);
    if (!guess || guess === this.program.language) return;
    this.#offer(answer, `Read it as ${LANGUAGES[guess].label}`, () => {
      this.#setLanguage(guess);
      this.#changed();
    });
  }

  #offer(answer: HTMLElement, label: string, action: () => void) {
    const offer = button(label, () => {
      action();
      this.#answers.focus({ preventScroll: true }); // the button will be gone
    });
    offer.className = "offer";
    one(".verdict", answer).after(offer);
  }

  #changed() {
    this.#exampleMenu.value = this.#example?.name ?? "";
    one(".summary", this.root).textContent = this.#example?.summary ?? "";
    this.onChange();
  }

  get #example(): Example | undefined {
    const { language, text } = this.program;
    return ALL_EXAMPLES.find((example) => example.language === language && example.text === text);
  }

  #setLanguage(name: LanguageName) {
    this.#languageMenu.value = name;
    this.editor.language = name;
  }
}

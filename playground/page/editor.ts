// CodeMirror, with a mark for the line that a verdict points at.
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { bracketMatching, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { Compartment, EditorState, StateEffect, StateField, Transaction } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { LANGUAGES, type LanguageName } from "./languages.ts";

export interface Mark {
  line: number;
  cause: string;
}

const setMark = StateEffect.define<Mark | undefined>();

const markedLine = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { effects, changes, newDoc }) {
    const effect = effects.find((each) => each.is(setMark));
    if (!effect) return marks.map(changes);
    const mark: Mark | undefined = effect.value;
    if (!mark) return Decoration.none;
    const line = newDoc.line(Math.min(mark.line, newDoc.lines)); // an error at the end may lie past the last line
    return Decoration.set(Decoration.line({ class: "marked", attributes: { title: mark.cause } }).range(line.from));
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** Whether the user has brought in most of the text at once, as by pasting or dropping it. */
function isMostlyNew(transaction: Transaction): boolean {
  let inserted = 0;
  transaction.changes.iterChanges((_from, _to, from, to) => (inserted += to - from));
  return transaction.annotation(Transaction.userEvent) !== undefined && inserted * 2 > transaction.newDoc.length;
}

export class Editor {
  readonly #view: EditorView;
  readonly #language = new Compartment();

  constructor(parent: HTMLElement, label: string, onEdit: (isMostlyNew: boolean) => void) {
    this.#view = new EditorView({
      parent,
      extensions: [
        lineNumbers(),
        history(),
        indentOnInput(),
        bracketMatching(),
        syntaxHighlighting(classHighlighter),
        keymap.of([...defaultKeymap, ...historyKeymap]), // Tab is left to move the focus
        placeholder("Type or paste a shuffle"),
        markedLine,
        this.#language.of([]),
        EditorState.tabSize.of(4),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": label }),
        EditorView.updateListener.of((update) => update.docChanged && onEdit(update.transactions.some(isMostlyNew))),
      ],
    });
  }

  get text() {
    return this.#view.state.doc.toString();
  }

  /** It is one step that can be undone, unless the editor was empty. */
  set text(text: string) {
    const { length } = this.#view.state.doc;
    this.#view.dispatch({
      changes: { from: 0, to: length, insert: text },
      annotations: [isolateHistory.of("full"), Transaction.addToHistory.of(length > 0)],
    });
  }

  set language(name: LanguageName) {
    this.#view.dispatch({ effects: this.#language.reconfigure(LANGUAGES[name].editing) });
  }

  mark(mark: Mark | undefined) {
    this.#view.dispatch({ effects: setMark.of(mark) });
    if (!mark || this.#view.hasFocus) return;
    const { doc } = this.#view.state;
    const { top, bottom } = this.#view.lineBlockAt(doc.line(Math.min(mark.line, doc.lines)).from);
    const box = this.#view.scrollDOM;
    if (top < box.scrollTop || bottom > box.scrollTop + box.clientHeight) box.scrollTop = top - box.clientHeight / 2;
  }
}

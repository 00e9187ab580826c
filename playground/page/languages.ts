// The languages of the menu: how the editor colours each, and the kind of file that the commands are given.
import { java } from "@codemirror/lang-java";
import { javascript } from "@codemirror/lang-javascript";
import { python } from "@codemirror/lang-python";
import { StreamLanguage, indentUnit } from "@codemirror/language";
import type { Extension } from "@codemirror/state";

// Only for colour, so it need not know every notation that is read.
const pseudocode = StreamLanguage.define({
  token(stream) {
    if (stream.match(/^(#|\/\/|▷).*/)) return "comment";
    if (stream.match(/^\d+/)) return "number";
    if (stream.match(/^(for|to|downto|do|if|then|else|while|repeat|until|end|swap|return|param|goal|and|or|not)\b/i)) {
      return "keyword";
    }
    if (!stream.match(/^\w+/)) stream.next();
    return null;
  },
  languageData: { commentTokens: { line: "#" } },
});

interface Language {
  label: string;
  extension: string;
  editing: Extension;
  /** What gives it away in pasted text. The first language that matches is proposed. */
  tell: RegExp;
}

export const LANGUAGES = {
  c: {
    label: "C or C++",
    extension: ".c",
    editing: java(),
    tell: /^[ \t]*#\s*include\s*[<"]|^[^#\n]*\b(std::|vector<)|^(static )?void \w+\s*\([^)]*(\w\s*\*+\s*\w|\w \w+\[\w*\]|&\s*\w)/m,
  },
  java: {
    label: "Java",
    extension: ".java",
    editing: [java(), indentUnit.of("    ")],
    tell: /^import java\.|\b(public|private|static) (class|void|int|final|<)|\bnew Random\(|\bint\[\] |\.nextInt\(/m,
  },
  typescript: {
    label: "TypeScript",
    extension: ".ts",
    editing: javascript({ typescript: true }),
    tell: /\w: (\w+\[\]|Array<)[^]*\bMath\.random\(/,
  },
  javascript: {
    label: "JavaScript",
    extension: ".js",
    editing: javascript({ jsx: true }),
    tell: /\bMath\.random\(|^[ \t]*(export )?const \w+ =|\) => |\brequire\(/m,
  },
  python: {
    label: "Python",
    extension: ".py",
    editing: [python(), indentUnit.of("    ")],
    tell: /^(import \w+( as \w+)?|from [\w.]+ import .*)[ \t]*$|^[ \t]*def \w+\(.*:\s*$/m,
  },
  pseudocode: {
    label: "Pseudo-code",
    extension: ".shuffle",
    editing: pseudocode,
    tell: /←|:=|\bdownto\b|\bfor \w+ (=|from) .* to |\b(swap|exchange) \w+\[/i,
  },
} satisfies Record<string, Language>;

export type LanguageName = keyof typeof LANGUAGES;

export const MENU: LanguageName[] = ["pseudocode", "python", "java", "javascript", "typescript", "c"];

export const isLanguage = (name: string | null): name is LanguageName => MENU.some((known) => known === name);

const CHARACTERS_SEARCHED = 20_000; // so that a huge paste does not hold up the page

export function guessLanguage(text: string): LanguageName | undefined {
  const start = text.slice(0, CHARACTERS_SEARCHED);
  return (Object.keys(LANGUAGES) as LanguageName[]).find((name) => LANGUAGES[name].tell.test(start));
}

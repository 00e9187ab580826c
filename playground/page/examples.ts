// The menu of examples: the catalogue, and one in each other language.
import type { Program } from "./work.ts";

export interface Example extends Program {
  name: string;
  summary: string;
}

const NAIVE_PY = `import random


def shuffle(cards):
    for i in range(len(cards)):
        j = random.randrange(len(cards))
        cards[i], cards[j] = cards[j], cards[i]
`;

const DEALER_JAVA = `import java.util.Random;

class Dealer {
    private static final Random random = new Random();

    static void shuffle(int[] cards) {
        for (int i = cards.length - 1; i > 0; i--) {
            int j = random.nextInt(i + 1);
            int held = cards[i];
            cards[i] = cards[j];
            cards[j] = held;
        }
    }
}
`;

const SORT_JS = `function shuffle(cards) {
  return cards.sort(() => Math.random() - 0.5);
}
`;

/** The comment that opens a catalogue entry would be untrue after an edit, so its first line becomes the summary. */
function fromCatalogue({ name, text }: { name: string; text: string }): Example {
  const summary = text.slice("# ".length, text.indexOf("\n"));
  const program = text.replace(/^(#.*\n)+/, "");
  return { name, summary, language: "pseudocode", text: program };
}

/** By the heading in the menu. The catalogue starts with the naive swap, and Fisher-Yates. */
export const EXAMPLES = {
  "The catalogue": CATALOGUE.map(fromCatalogue),
  "Other languages": [
    { name: "naive.py", summary: "The naive swap.", language: "python", text: NAIVE_PY },
    { name: "Dealer.java", summary: "Fisher-Yates.", language: "java", text: DEALER_JAVA },
    { name: "sort.js", summary: "Sorts by tossing a coin.", language: "javascript", text: SORT_JS },
  ],
} satisfies Record<string, Example[]>;

export const ALL_EXAMPLES: Example[] = Object.values(EXAMPLES).flat();

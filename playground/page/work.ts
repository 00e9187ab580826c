// All that the user has entered. One form of it serves for links, and for surviving a reload.
import { type LanguageName, isLanguage } from "./languages.ts";

export interface Program {
  language: LanguageName;
  text: string;
}

export interface Work {
  programs: Program[];
  /** The values of the page's named fields. */
  fields: Record<string, string>;
}

const SLOTS = [
  { text: "program", language: "language" },
  { text: "second", language: "second-language" },
];

function encoded({ programs, fields }: Work): string {
  const parameters = new URLSearchParams(Object.entries(fields));
  programs.forEach(({ language, text }, index) => {
    parameters.set(SLOTS[index].language, language);
    parameters.set(SLOTS[index].text, text);
  });
  return parameters.toString();
}

function decoded(text: string): Work | undefined {
  const parameters = new URLSearchParams(text);
  if (!parameters.has(SLOTS[0].text)) return undefined;
  const programs = SLOTS.filter((slot) => parameters.has(slot.text)).map((slot): Program => {
    const language = parameters.get(slot.language);
    return { language: isLanguage(language) ? language : "pseudocode", text: parameters.get(slot.text) ?? "" };
  });
  return { programs, fields: Object.fromEntries(parameters) };
}

const pageAddress = () => location.href.split("#")[0];

export const linkTo = (work: Work) => `${pageAddress()}#${encoded(work)}`;

export const linkedWork = () => decoded(location.hash.slice(1));

// Each tab has its own, so a link that is opened in another tab overwrites nothing.
const STORAGE_KEY = "shuffleproof";

export function keptWork(): Work | undefined {
  try {
    return decoded(sessionStorage.getItem(STORAGE_KEY) ?? "");
  } catch {
    return undefined; // the browser allows no storage
  }
}

/** A reload then gives this, and no longer the link that was opened. */
export function keep(work: Work) {
  try {
    sessionStorage.setItem(STORAGE_KEY, encoded(work));
    if (location.hash) history.replaceState(null, "", pageAddress());
  } catch {
    history.replaceState(null, "", linkTo(work)); // without storage, the address bar keeps it
  }
}

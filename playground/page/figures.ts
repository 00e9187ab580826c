// Takes the figures out of a report, and sets under each the buttons that save it.
import { enliven } from "../../report/page/page.js";
import { all, button, one, parsed } from "./dom.ts";
import { save } from "./saving.ts";
import type { Subject } from "./subject.ts";

/** The command that writes each section's figure and its table. */
const COMMANDS: Record<string, string[]> = {
  paths: ["paths"],
  counts: ["count"],
  pigeonholes: ["count", "--summary"],
  growth: ["count", "--summary"],
  positions: ["positions"],
};

/** @param program is the shuffle's article in the report, which has the sizes that each section drew */
function saveButtons(section: string, program: HTMLElement, subject: Subject): HTMLElement[] {
  const { shuffle = "", [section]: sizes } = program.dataset;
  if (!sizes) return [];
  const request = subject.request(COMMANDS[section], { shuffle, sizes });
  const line = Object.assign(document.createElement("p"), { className: "saving aside" });
  line.append(
    `Save for ${shuffle}:`,
    button("Figure (SVG)", () => save(`${section}.svg`, request)),
    button("Table (CSV)", () => save(`${section}.csv`, request)),
  );
  return [line];
}

export function showFigures(report: string, subject: Subject) {
  const page = parsed(report);
  const programs = one("#programs", page);
  programs.hidden = true; // but kept, as the stepper copies its listings
  const byName = new Map(all("article", programs).map((program) => [program.dataset.shuffle, program]));
  const sections = all("section", page).filter(({ id }) => id in COMMANDS);
  for (const section of sections) {
    one("h2", section).remove();
    section.append(...[...byName.values()].flatMap((program) => saveButtons(section.id, program, subject)));
  }
  one("#figures").replaceChildren(programs, ...sections);
  enliven(one("#figures"));
}

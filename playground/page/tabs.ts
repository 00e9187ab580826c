// The row of tabs under the editors. Each shows the section whose id is in its aria-controls.
import { all, one } from "./dom.ts";

export class Tabs {
  readonly #tabs = all<HTMLButtonElement>("[role=tab]");
  #wanted = "counts";

  constructor(private readonly onShow: () => void) {
    for (const tab of this.#tabs) tab.addEventListener("click", () => this.choose(sectionOf(tab)));
    one("[role=tablist]").addEventListener("keydown", (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (step === undefined) return;
      const offered = this.#tabs.filter((tab) => !tab.hidden);
      const next = offered.at((offered.findIndex((tab) => tab === event.target) + step) % offered.length);
      next?.click();
      next?.focus();
    });
  }

  choose(section: string) {
    this.#wanted = section;
    this.update();
  }

  /** Offers the sections that the page now has. The one that was chosen comes back when it can. */
  update() {
    const offered = this.#tabs.filter((tab) => document.getElementById(sectionOf(tab)));
    const shown = offered.find((tab) => sectionOf(tab) === this.#wanted) ?? offered[0];
    for (const tab of this.#tabs) {
      tab.hidden = !offered.includes(tab);
      tab.ariaSelected = String(tab === shown);
      tab.tabIndex = tab === shown ? 0 : -1;
      const section = document.getElementById(sectionOf(tab));
      if (section) Object.assign(section, { hidden: tab !== shown, role: "tabpanel", ariaLabel: tab.textContent });
    }
    this.onShow();
  }
}

const sectionOf = (tab: HTMLElement) => tab.getAttribute("aria-controls") ?? "";

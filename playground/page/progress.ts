// Shows that a part of the page is out of date, and how far the work on it has come.

export class Progress {
  readonly #bar = Object.assign(document.createElement("progress"), { ariaLabel: "Working" });

  /** The style sheet dims the region and shows the bar, but only once it has been busy for a moment. */
  constructor(private readonly region: HTMLElement) {
    region.before(this.#bar);
  }

  begin() {
    this.region.ariaBusy = "true";
    this.advance(1);
  }

  /** @param share of a long step; 1 when it is over, and it is not known what remains */
  advance(share: number) {
    if (share < 1) this.#bar.value = share;
    else this.#bar.removeAttribute("value");
  }

  end() {
    this.region.ariaBusy = "false";
  }
}

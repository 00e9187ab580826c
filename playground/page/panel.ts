// A small panel that shows what one command prints: `chance` or `divides`.
import { one, say } from "./dom.ts";
import { Engine, complaintOf } from "./engine.ts";
import type { Request } from "./messages.ts";
import { Progress } from "./progress.ts";

export class Panel {
  readonly #progress: Progress;
  readonly #engine: Engine;
  #asked = "";

  constructor(private readonly root: HTMLElement) {
    this.#progress = new Progress(one(".result", root));
    this.#engine = new Engine((share) => this.#progress.advance(share));
  }

  /** Works only while it is in view, and only if the question is new. */
  async ask(request: Request) {
    const question = JSON.stringify(request);
    if (question === this.#asked) return;
    this.#engine.cancel();
    this.#asked = "";
    if (this.root.hidden) return;
    this.#asked = question;
    this.#progress.begin();
    const reply = await this.#engine.run(request);
    say(one("pre", this.root), reply.output);
    say(one(".complaint", this.root), complaintOf(reply));
    this.#progress.end();
  }
}

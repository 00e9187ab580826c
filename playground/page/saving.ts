// Saves what a command writes, so that each file is the one that the command line would give.
import { one, say } from "./dom.ts";
import { Engine, complaintOf } from "./engine.ts";
import type { Request } from "./messages.ts";

/** @param option is the one that names the file */
export async function save(name: string, request: Request, option = "-o") {
  const notice = one("#notice");
  say(notice, `Making ${name}…`);
  const engine = new Engine();
  const reply = await engine.run({ ...request, words: [...request.words, option, name] });
  engine.close();
  if (!(name in reply.files)) return say(notice, complaintOf(reply));
  say(notice, "");
  const href = URL.createObjectURL(new Blob([reply.files[name]]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// Turns the editors and the fields beside them into command lines.
import type { Request } from "./messages.ts";

/** Splits at spaces, but for those within quotes, as a shell would. */
export const wordsOf = (line: string) =>
  (line.match(/(?:'[^']*'|"[^"]*"|\S)+/g) ?? []).map((word) => word.replaceAll(/'([^']*)'|"([^"]*)"/g, "$1$2"));

/** The option and its value, or nothing if the field is empty. */
export const option = (name: string, value: string) => (value.trim() === "" ? [] : [name, value.trim()]);

/** The shuffles and their options, as they were at one moment. */
export class Subject {
  constructor(
    readonly files: Record<string, string>,
    private readonly fields: Record<string, string>,
  ) {}

  /** @param only narrows it to one shuffle, or gives other sizes than the field does */
  request(command: string[], only: { shuffle?: string; sizes?: string } = {}): Request {
    const { n, goal, take, options } = this.fields;
    const words = [
      ...command,
      ...(only.shuffle ? [only.shuffle] : Object.keys(this.files)),
      ...option("-n", only.sizes ?? n),
      ...option("--goal", goal),
      ...option("--take", take),
      ...wordsOf(options),
    ];
    return { words, files: this.files };
  }
}

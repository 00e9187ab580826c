// What the page and its workers say to each other.

/** A command line, and the files that lie in its folder. */
export interface Request {
  words: string[];
  files?: Record<string, string>;
  /** `check` then writes the HTML that stands beside the editor. */
  checkAsHtml?: boolean;
}

export interface Reply {
  status: number;
  output: string;
  errors: string;
  /** Those that the command wrote, as with -o. */
  files: Record<string, string>;
}

export interface ToWorker {
  module: WebAssembly.Module;
  request: Request;
}

export type FromWorker = { progress: number } | { reply: Reply } | { crash: string };

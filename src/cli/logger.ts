import type { Logger } from "../model/logger.ts";
import { pacer } from "../model/pacer.ts";
import { plainLine, truncate } from "../model/text.ts";

export type Verbosity = "quiet" | "normal" | "verbose";

const ERASE_LINE = "\r\u001b[K";
/** In a log file, progress is a sign of life: a line now and then, and none for quick work. */
const LOGGED_PROGRESS_INTERVAL_MS = 2000;

/** Writes to standard error. On a terminal, progress is one line that is rewritten in place. */
export class TerminalLogger implements Logger {
  verbosity: Verbosity = "normal";
  readonly #stream: NodeJS.WriteStream;
  readonly #interactive: boolean;
  #lastProgress = "";
  readonly #isTimeToLog = pacer(LOGGED_PROGRESS_INTERVAL_MS);

  constructor(stream: NodeJS.WriteStream, interactive: boolean) {
    this.#stream = stream;
    this.#interactive = interactive;
  }

  progress(message: string): void {
    if (this.verbosity === "quiet" || message === this.#lastProgress) return;
    if (this.#interactive) {
      this.#stream.write(ERASE_LINE + truncate(plainLine(message), (this.#stream.columns || 80) - 1));
    } else if (this.#isTimeToLog()) this.#line(message);
    else return;
    this.#lastProgress = message;
  }

  warn(message: string): void {
    if (this.verbosity !== "quiet") this.#line(`warning: ${message}`);
  }

  debug(message: string): void {
    if (this.verbosity === "verbose") this.#line(`[${Math.round(performance.now())} ms] ${message}`);
  }

  error(message: string): void {
    this.#line(`error: ${message}`);
  }

  clearProgress(): void {
    if (this.#interactive && this.#lastProgress) this.#stream.write(ERASE_LINE);
    this.#lastProgress = "";
  }

  #line(text: string): void {
    this.clearProgress();
    this.#stream.write(`${plainLine(text)}\n`);
  }
}

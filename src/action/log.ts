import * as core from "@actions/core";
import type { Place } from "../model/errors.ts";
import type { Logger } from "../model/logger.ts";
import { pacer } from "../model/pacer.ts";
import { plainLine, plainLines, truncate } from "../model/text.ts";
import { TOOL_NAME } from "../model/tool.ts";

export interface Annotation extends Place {
  readonly level: "error" | "warning" | "notice";
  readonly message: string;
  readonly title?: string;
}

const COMMANDS = { error: core.error, warning: core.warning, notice: core.notice };

/** GitHub cuts a message here. */
const LONGEST_MESSAGE = 4096;
const LONGEST_TITLE = 255;
const PROGRESS_INTERVAL_MS = 2000;

/** `core.info` escapes nothing, so all text goes to the log through here. */
export function print(text: string): void {
  core.info(plainLines(text));
}

export function annotate({ level, message, title = TOOL_NAME, file, line }: Annotation): void {
  COMMANDS[level](truncate(plainLine(message), LONGEST_MESSAGE), {
    title: truncate(plainLine(title), LONGEST_TITLE),
    file: file && plainLine(file),
    startLine: line,
  });
}

export function actionLogger(): Logger {
  const isTimeToLog = pacer(PROGRESS_INTERVAL_MS);
  return {
    progress(message) {
      if (isTimeToLog()) print(plainLine(message));
    },
    warn: (message) => annotate({ level: "warning", message }),
    debug(message) {
      if (core.isDebug()) core.debug(plainLine(message));
    },
  };
}

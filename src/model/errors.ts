import type { Code } from "./code.ts";

export interface Place {
  readonly file?: string | undefined;
  readonly line?: number | undefined;
}

/** An expected failure. Its message is written for the user, so it is shown without a stack trace. */
export class GateError extends Error {
  override readonly name: string = "GateError";
  readonly code: Code;
  readonly file: string | undefined;
  readonly line: number | undefined;

  constructor(code: Code, message: string, options: Place & { readonly cause?: unknown } = {}) {
    super(message, options.cause === undefined ? undefined : { cause: options.cause });
    this.code = code;
    this.file = options.file;
    this.line = options.line;
  }
}

/** A wrong flag, input or configuration: exit code 2. */
export class UsageError extends GateError {
  override readonly name: string = "UsageError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The system's codes that are tested for. There are others, and `string` would let a misspelt code of ours compile. */
type SystemCode = `E${string}` | "ABORT_ERR";

/** The `code` of one of our errors or of a system error, such as `ENOENT`. It is for comparing, and is no `Code`. */
export function codeOf(error: unknown): Code | SystemCode | undefined {
  if (error instanceof GateError) return error.code;
  const code = error instanceof Error && "code" in error ? error.code : undefined;
  return typeof code === "string" ? (code as SystemCode) : undefined;
}

/** Why a call to the system failed, in a word where it has one. */
export function causeOf(error: unknown): string {
  return codeOf(error) ?? messageOf(error);
}

import type { Code } from "./code.ts";
import { GateError, messageOf, type Place } from "./errors.ts";

/** An `error` makes the scan incomplete. A `warning` changes no verdict. */
export interface Diagnostic extends Place {
  readonly level: "error" | "warning";
  readonly code: Code;
  /** Names the cause and, where there is one, the remedy. The file and line are not repeated in it. */
  readonly message: string;
}

export function errorDiagnostic(code: Code, message: string, place: Place = {}): Diagnostic {
  return { level: "error", code, message, file: place.file, line: place.line };
}

export function warningDiagnostic(code: Code, message: string, place: Place = {}): Diagnostic {
  return { ...errorDiagnostic(code, message, place), level: "warning" };
}

/** `otherwise` is the code for an error that is not ours. */
export function diagnosticFrom(error: unknown, file?: string, otherwise: Code = "unexpected-error"): Diagnostic {
  if (!(error instanceof GateError)) return errorDiagnostic(otherwise, messageOf(error), { file });
  return errorDiagnostic(error.code, error.message, { file: error.file ?? file, line: error.line });
}

export function hasErrors(diagnostics: readonly Diagnostic[]): boolean {
  return diagnostics.some((diagnostic) => diagnostic.level === "error");
}

/** `file:line`, `file`, or the empty string. */
export function formatPlace({ file, line }: Place): string {
  if (file === undefined) return "";
  return line === undefined ? file : `${file}:${line}`;
}

/** `package-lock.json:3: It holds a merge conflict.` */
export function diagnosticSentence(problem: Place & { readonly message: string }): string {
  return [formatPlace(problem), problem.message].filter(Boolean).join(": ");
}

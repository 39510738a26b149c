import { type Diagnostic, diagnosticSentence } from "../model/diagnostic.ts";
import type { TerminalLogger } from "./logger.ts";

/** For when standard output goes to a program, and a person would not see why the run fell short. */
export function logDiagnostics(diagnostics: readonly Diagnostic[], log: TerminalLogger): void {
  for (const diagnostic of diagnostics) {
    if (diagnostic.level === "error") log.error(diagnosticSentence(diagnostic));
    else log.warn(diagnosticSentence(diagnostic));
  }
}

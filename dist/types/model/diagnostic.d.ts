import type { Code } from "./code.js";
import { type Place } from "./errors.js";
/** An `error` makes the scan incomplete. A `warning` changes no verdict. */
export interface Diagnostic extends Place {
    readonly level: "error" | "warning";
    readonly code: Code;
    /** Names the cause and, where there is one, the remedy. The file and line are not repeated in it. */
    readonly message: string;
}
export declare function errorDiagnostic(code: Code, message: string, place?: Place): Diagnostic;
export declare function warningDiagnostic(code: Code, message: string, place?: Place): Diagnostic;
/** `otherwise` is the code for an error that is not ours. */
export declare function diagnosticFrom(error: unknown, file?: string, otherwise?: Code): Diagnostic;
export declare function hasErrors(diagnostics: readonly Diagnostic[]): boolean;
/** `file:line`, `file`, or the empty string. */
export declare function formatPlace({ file, line }: Place): string;
/** `package-lock.json:3: It holds a merge conflict.` */
export declare function diagnosticSentence(problem: Place & {
    readonly message: string;
}): string;

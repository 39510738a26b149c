import type { Code } from "./code.js";
export interface Place {
    readonly file?: string | undefined;
    readonly line?: number | undefined;
}
/** An expected failure. Its message is written for the user, so it is shown without a stack trace. */
export declare class GateError extends Error {
    readonly name: string;
    readonly code: Code;
    readonly file: string | undefined;
    readonly line: number | undefined;
    constructor(code: Code, message: string, options?: Place & {
        readonly cause?: unknown;
    });
}
/** A wrong flag, input or configuration: exit code 2. */
export declare class UsageError extends GateError {
    readonly name: string;
}
export declare function messageOf(error: unknown): string;
/** The system's codes that are tested for. There are others, and `string` would let a misspelt code of ours compile. */
type SystemCode = `E${string}` | "ABORT_ERR";
/** The `code` of one of our errors or of a system error, such as `ENOENT`. It is for comparing, and is no `Code`. */
export declare function codeOf(error: unknown): Code | SystemCode | undefined;
/** Why a call to the system failed, in a word where it has one. */
export declare function causeOf(error: unknown): string;
export {};

import type { Exemption } from "./finding.js";
import type { Package } from "./package.js";
/** The rules that need no advisory, gravest first. A rule's name is also the `id` that waives it. */
export declare const RULES: readonly ["deny", "tampered", "install-script", "age"];
export type Rule = (typeof RULES)[number];
/** A package that breaks a rule, before the policy has judged it. */
export interface Breach {
    readonly rule: Rule;
    readonly package: Package;
    /** Says what was seen and what to do. It names neither the package nor its file, and holds outside text. */
    readonly message: string;
}
/** Gravest first. */
export declare const VIOLATION_STATUSES: readonly ["blocking", "allowed", "waived"];
export interface Violation extends Breach {
    readonly status: (typeof VIOLATION_STATUSES)[number];
    readonly exemption: Exemption | null;
}

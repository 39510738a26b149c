import type { Exemption } from "./finding.ts";
import type { Package } from "./package.ts";

/** The rules that need no advisory, gravest first. A rule's name is also the `id` that waives it. */
export const RULES = ["deny", "tampered", "install-script", "age"] as const;
export type Rule = (typeof RULES)[number];

/** A package that breaks a rule, before the policy has judged it. */
export interface Breach {
  readonly rule: Rule;
  readonly package: Package;
  /** Says what was seen and what to do. It names neither the package nor its file, and holds outside text. */
  readonly message: string;
}

/** Gravest first. */
export const VIOLATION_STATUSES = ["blocking", "allowed", "waived"] as const;

export interface Violation extends Breach {
  readonly status: (typeof VIOLATION_STATUSES)[number];
  readonly exemption: Exemption | null;
}

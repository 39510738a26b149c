import type { Base } from "../../files/tree.ts";
import type { Diagnostic } from "../../model/diagnostic.ts";
import type { Inventory, Package } from "../../model/package.ts";
import type { Side } from "../../policy/baseline.ts";
import type { Layout } from "../../policy/lineage.ts";
import type { Settings } from "../settings/settings.ts";

/** What a scan judges, and under whose rules. */
export interface ScanInput {
  readonly inventory: Inventory;
  readonly base: ScannedBase | undefined;
  /** Set whenever there is a base, even one that is to excuse no finding. */
  readonly compared?: ComparedSides | undefined;
  /** What `--baseline` names. */
  readonly earlier?: (Side<Layout> & { readonly file: string }) | undefined;
  readonly settings: Settings;
  readonly policyFrom: "head" | "base";
  readonly policyEdited: boolean;
  /** Those of both sides: a name that either calls private is not sent. */
  readonly privatePatterns: readonly string[];
  /** Packages that the change adds, and that nothing in the base makes private. */
  readonly selfPrivate: readonly SelfPrivate[];
  readonly diagnostics: readonly Diagnostic[];
}

interface ScannedBase extends Base, Touch {
  readonly inventory: Inventory;
  /** The places, as `file:line`, of the unchecked entries whose line the change rewrites. */
  readonly rewritten: ReadonlySet<string>;
}

export interface ComparedSides extends Touch {
  readonly base: Inventory;
  readonly head: Inventory;
}

export interface SelfPrivate {
  readonly package: Package;
  /** A new `private` pattern, a new tie to a registry, or a name that is tied to one somewhere else. */
  readonly cause: "pattern" | "registry" | "namesake";
}

export interface Touch {
  /** By a reported path. */
  readonly hasChanged: (file: string) => boolean;
  /** The change edits a file of the project that holds `file`, or of one above it in its build. */
  readonly isTouched: (file: string) => boolean;
}

/** A fault that is not the change's. */
export function excused(diagnostic: Diagnostic): Diagnostic {
  return { ...diagnostic, level: "warning", message: `${diagnostic.message} It was so before this change.` };
}

export function plainInput(inventory: Inventory, settings: Settings): ScanInput {
  return {
    inventory,
    base: undefined,
    settings,
    policyFrom: "head",
    policyEdited: false,
    privatePatterns: settings.privatePatterns,
    selfPrivate: [],
    diagnostics: settings.warnings,
  };
}

import type { Details } from "./advisory.js";
import type { Evidence } from "./evidence.js";
import type { Package } from "./package.js";
/** One flaw of one release: every record that shares an alias, with the evidence for all its CVEs. */
export interface Flaw extends Details, Evidence {
    /** The lowest CVE, where there is one. */
    readonly id: string;
    readonly aliases: readonly string[];
    readonly fixedVersion: string | null;
    readonly malicious: boolean;
    /** As in `Advisory`. */
    readonly isAboutUpload?: true | undefined;
    readonly informational: string | null;
    /** Why a flaw of an OS package blocks only when the conditions include this word. */
    readonly spared?: Sparing | undefined;
}
/**
 * - `unfixed`: the distribution has no fix
 * - `unimportant`: the distribution calls it that, or negligible
 * - `kernel`: it is the kernel's, and a container runs on its host's
 */
export declare const SPARINGS: readonly ["unfixed", "unimportant", "kernel"];
export type Sparing = (typeof SPARINGS)[number];
export type Status = "blocking" | "allowed" | "waived" | "existing";
/** Why a finding is `waived`. `file` is the config or VEX file that says so. */
export type Exemption = {
    readonly kind: "waiver";
    readonly reason: string;
    readonly file: string;
    readonly expires: string;
    readonly approvedBy?: string | undefined;
} | {
    readonly kind: "vex";
    readonly reason: string;
    readonly file: string;
    readonly status: "not_affected" | "fixed";
    /** As the statement spells it, in OpenVEX's or CycloneDX's vocabulary. */
    readonly justification: string | null;
};
export interface Finding extends Flaw {
    readonly package: Package;
    /** PURLs from a direct dependency down to this package, shortest first. Empty where the file has no graph. */
    readonly paths: readonly (readonly string[])[];
    readonly status: Status;
    /** The conditions that match, whatever the status. Empty for a finding that is out of scope. */
    readonly reasons: readonly string[];
    readonly exemption: Exemption | null;
    /** Whether the base has it too. Null when the scan has no base. */
    readonly inBase: boolean | null;
}
/** What a waiver names: a flaw, or a rule, of one package. */
export type Blocker = Pick<Finding, "id" | "package">;
/** A finding of the base that the change removes. */
export interface FixedFinding {
    readonly id: string;
    readonly title: string | null;
    readonly package: Package;
    readonly reasons: readonly string[];
}
/** A flaw where a file has it, before the policy has judged it. */
export interface Occurrence {
    readonly flaw: Flaw;
    readonly package: Package;
}
export declare function idsOf(flaw: Pick<Flaw, "id" | "aliases">): string[];
export declare function sharesId(a: Pick<Flaw, "id" | "aliases">, b: Pick<Flaw, "id" | "aliases">): boolean;

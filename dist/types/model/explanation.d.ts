import type { Details } from "./advisory.js";
import type { Diagnostic } from "./diagnostic.js";
import type { Evidence } from "./evidence.js";
import type { SourceCredit } from "./report.js";
/** What `explain --format json` prints. An `error` diagnostic means that a part is missing. */
export interface Explanation extends Details, Evidence {
    readonly schemaVersion: 1;
    /** The id that was asked about, in its usual spelling. */
    readonly id: string;
    readonly aliases: readonly string[];
    readonly malicious: boolean;
    readonly attackers: readonly Attackers[];
    /** Oldest first. */
    readonly timeline: readonly TimelineEvent[];
    readonly packages: readonly AffectedPackage[];
    readonly sources: readonly SourceCredit[];
    readonly diagnostics: readonly Diagnostic[];
}
export interface Attackers {
    readonly kind: "threat-actor" | "ransomware" | "botnet";
    /** A source may count more than it names. */
    readonly count: number;
    readonly names: readonly string[];
}
export interface TimelineEvent {
    /** `YYYY-MM-DD`. */
    readonly date: string;
    readonly event: string;
}
export interface AffectedPackage {
    /** The PURL type, where the source gives one. */
    readonly type: string | null;
    readonly name: string;
    readonly ranges: readonly AffectedRange[];
    /** Single releases, where no range describes them. */
    readonly versions: readonly string[];
}
export interface AffectedRange {
    /** Null for a range that starts with the first release. */
    readonly introduced: string | null;
    readonly fixed: string | null;
    readonly lastAffected: string | null;
}
/** One source's part of an explanation. */
export interface ExplanationPart {
    readonly ids: readonly string[];
    /** Best first. Empty when the source has no record of the flaw. */
    readonly details: readonly Details[];
    readonly evidence: readonly Evidence[];
    readonly malicious: boolean;
    readonly attackers: readonly Attackers[];
    readonly timeline: readonly TimelineEvent[];
    readonly packages: readonly AffectedPackage[];
    readonly credit: SourceCredit;
    readonly diagnostics: readonly Diagnostic[];
}
export declare const CISA_DEADLINE = "CISA's deadline for federal agencies";
/** None for a time that is missing or unset. */
export declare function eventAt(time: unknown, event: string): TimelineEvent[];

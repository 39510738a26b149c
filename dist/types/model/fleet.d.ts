import type { Diagnostic } from "./diagnostic.js";
import type { Finding } from "./finding.js";
import type { Fix } from "./fix.js";
import type { Package, Unchecked } from "./package.js";
import type { ProjectSummary } from "./project.js";
import { type AppliedPolicy, type SourceCredit, type Summary, type Verdict } from "./report.js";
import type { Violation } from "./violation.js";
/** Without the prose that every repository would repeat. `explain` has it. */
export type FleetFinding = Omit<Finding, "description" | "references">;
/** "Where do we have it?" Both are empty when nothing was asked. */
export interface FleetQuery {
    readonly ids: readonly string[];
    /** PURLs, with or without a version. */
    readonly packages: readonly string[];
}
/** A query narrows its lists. The verdict, summary and projects are always those of the whole repository. */
export interface FleetRepository {
    /** Unique in its fleet. */
    readonly name: string;
    readonly verdict: Verdict;
    readonly repository: string | null;
    readonly commit: string | null;
    /** When it was scanned. */
    readonly generatedAt: string;
    /** This and `summary` are null when it could not be scanned. */
    readonly policy: AppliedPolicy | null;
    readonly summary: Summary | null;
    readonly projects: readonly ProjectSummary[];
    readonly findings: readonly FleetFinding[];
    readonly violations: readonly Violation[];
    /** Those of its blocked packages. */
    readonly fixes: readonly Pick<Fix, "purl" | "name" | "file" | "from" | "to" | "clears" | "action" | "advice">[];
    /** Where it has the packages that were asked for, flawed or not. Null when none was, or when that is unknown. */
    readonly packages: readonly Package[] | null;
    /** The entries that have the name of a package that was asked for, and could not be checked. */
    readonly unchecked: readonly Unchecked[];
    readonly diagnostics: readonly Diagnostic[];
}
/** What `fleet --format json` prints. */
export interface FleetReport {
    readonly schemaVersion: 1;
    readonly tool: {
        readonly name: string;
        readonly version: string;
    };
    readonly generatedAt: string;
    /** The worst of its repositories'. */
    readonly verdict: Verdict;
    readonly query: FleetQuery;
    readonly sources: readonly SourceCredit[];
    /** Worst first. */
    readonly repositories: readonly FleetRepository[];
}
export declare function blockersOf({ summary }: FleetRepository): number;

import type { Diagnostic } from "./diagnostic.js";
import type { Blocker, Finding, FixedFinding } from "./finding.js";
import type { Fix } from "./fix.js";
import type { DependencyFile, Edge, Package, Unchecked } from "./package.js";
import type { Project, ProjectSummary } from "./project.js";
import type { Violation } from "./violation.js";
export type Verdict = "pass" | "fail" | "incomplete";
/** A data set that a source drew on. */
export interface Dataset {
    readonly name: string;
    readonly asOf: string | null;
    /** The credit that its publisher asks for, as one short sentence. */
    readonly attribution: string;
    /** A sentence that says how this copy falls short of a whole one. */
    readonly caveat?: string | undefined;
}
export interface SourceCredit {
    readonly name: string;
    /** The date of its oldest data, as an ISO 8601 time. Null for a database that could not be opened. */
    readonly asOf: string | null;
    readonly datasets: readonly Dataset[];
}
export interface Summary {
    readonly packages: number;
    readonly findings: number;
    readonly blocking: number;
    readonly allowed: number;
    readonly waived: number;
    readonly existing: number;
    readonly fixed: number;
    readonly unchecked: number;
    /** Unchecked entries that fail the scan under `--fail-on unchecked`. */
    readonly blockingUnchecked: number;
    /** Violations that fail the scan. `blocking` counts findings alone. */
    readonly blockingViolations: number;
    /** Dependency files that `exclude` left out. */
    readonly excluded: number;
}
export interface AppliedPolicy {
    readonly failOn: readonly string[];
    readonly scope: "all" | "production";
    readonly configFile: string | null;
    /** The side of a comparison that the config and VEX files were read from. */
    readonly from: "head" | "base";
    /** The change edits the config or a VEX file. */
    readonly edited: boolean;
    /** The organisation's policy, where there is one. */
    readonly organisation?: string | undefined;
    /** With an organisation's policy: the file that each condition comes from, or `the options`. */
    readonly origins?: readonly {
        readonly from: string;
        readonly failOn: readonly string[];
    }[] | undefined;
    /** Whom to ask when blocked. */
    readonly contact?: string | undefined;
}
/** What `--format json` prints. */
export interface JsonReport {
    readonly schemaVersion: 1;
    readonly tool: {
        readonly name: string;
        readonly version: string;
    };
    readonly generatedAt: string;
    /** Such as `owner/name`. Null outside a git checkout. */
    readonly repository: string | null;
    /** As in `Report`. Earlier releases left it out. */
    readonly folder?: string | undefined;
    /** The commit that was checked out. The files may have been edited since. */
    readonly commit: string | null;
    readonly verdict: Verdict;
    readonly summary: Summary;
    readonly policy: AppliedPolicy;
    /** The commit that the scan was compared with. */
    readonly base: string | null;
    readonly sources: readonly SourceCredit[];
    readonly files: readonly DependencyFile[];
    readonly projects: readonly ProjectSummary[];
    /** Worst first. */
    readonly findings: readonly Finding[];
    readonly fixed: readonly FixedFinding[];
    /** Blocking ones first, then by rule. */
    readonly violations: readonly Violation[];
    /** In the order of each package's worst finding. */
    readonly fixes: readonly Fix[];
    readonly unchecked: readonly Unchecked[];
    readonly diagnostics: readonly Diagnostic[];
}
export interface Scanned {
    /** The name of the root's folder, for when there is no repository. */
    readonly root: string;
    /** The deepest folder that holds every scanned path, from the root. Null when no path was scanned. */
    readonly folder: string | null;
    /** The names of images and streams. */
    readonly others: readonly string[];
}
/** All that a renderer may draw on. */
export interface Report extends JsonReport {
    /** The folder that every path starts from, relative to the repository's root. Empty for the root itself. */
    readonly folder: string;
    readonly scanned: Scanned;
    /** The earlier report that the scan was compared with. */
    readonly baseline: string | null;
    readonly projects: readonly Project[];
    readonly packages: readonly Package[];
    /** The dependency files that `exclude` left out. */
    readonly excluded: readonly string[];
    /** The packages that an error kept from being looked up. They lower coverage, and never block as `unchecked` ones can. */
    readonly lost: readonly Unchecked[];
    /** YAML for the config. */
    waiverFor(blockers: readonly Blocker[]): string;
    edgesOf(file: string): readonly Edge[];
}
export declare function blockersIn({ blocking, blockingUnchecked, blockingViolations }: Summary): number;

import type { Diagnostic } from "./diagnostic.js";
import type { Project } from "./project.js";
import type { SbomNames } from "./sbom.js";
import type { Traits } from "./traits.js";
export type Scope = "production" | "development" | "unknown";
export type Relation = "direct" | "transitive" | "unknown";
/** One version of one package: what a source is asked about. */
export interface Release {
    readonly purl: string;
    /** The PURL type, such as `npm` or `maven`. */
    readonly type: string;
    /** As the ecosystem spells it: `@scope/name`, `group:artifact`, a Go module path, `vendor/name`, `owner/repo`. */
    readonly name: string;
    readonly version: string;
}
/** A release, as one file lists it. */
export interface Package extends Release, Traits {
    readonly file: string;
    readonly line: number;
    readonly scope: Scope;
    readonly relation: Relation;
    /** The file gave no PURL, and this one is the API's best match for its vendor, name and version. */
    readonly inferred?: true;
    /** The file whose build takes it in, where that is not the one that declares it. */
    readonly project?: string | undefined;
}
/** A dependency, or a whole manifest, that could not be looked up. */
export interface Unchecked {
    readonly name: string;
    readonly file: string;
    readonly line: number;
    readonly reason: string;
    /** As a package's. */
    readonly project?: string | undefined;
    /** Set when the package is known and a source could not answer for it. */
    readonly purl?: string;
    /** Set on an SBOM component that has no PURL, so that it can be identified later. */
    readonly component?: {
        readonly vendor: string | null;
        readonly version: string;
        readonly scope: Scope;
    };
    /** Set when the entry stands for a manifest whose lockfile is missing. */
    readonly missingLockfile?: true;
    /** Set when one of its project's faults already tells why. */
    readonly isExplained?: true;
    /** Set when the registry was asked, and does not have it. */
    readonly isAbsent?: true;
    /** Set on a Dockerfile's base image, which is no gap in any project and never blocks. */
    readonly baseImage?: true;
    /** In a comparison, whether the base has it too. */
    readonly inBase?: boolean;
}
/** A dependency of which only the name is known. */
export type Unversioned = Pick<Package, "type" | "name" | "file" | "line" | "project">;
export interface DependencyFile {
    readonly path: string;
    readonly format: string;
    readonly status: "read" | "failed";
    /** What this kind of file can't tell, such as a POM's transitive dependencies. */
    readonly note?: string;
}
export interface Edge {
    /** The dependent's PURL, or null for the project itself. */
    readonly from: string | null;
    readonly to: string;
    /** The range that the dependent asks for, where the file records it. */
    readonly range?: string | undefined;
    /** The name that the dependent uses, where it is an alias. */
    readonly alias?: string | undefined;
    /** On the project's own edges: the workspace member's folder, relative to the file. Absent for the root. */
    readonly member?: string | undefined;
}
export interface Inventory {
    readonly files: readonly DependencyFile[];
    readonly projects: readonly Project[];
    readonly packages: readonly Package[];
    readonly unchecked: readonly Unchecked[];
    /** Those that `unchecked` doesn't name, or not with their type. */
    readonly unversioned?: readonly Unversioned[] | undefined;
    readonly diagnostics: readonly Diagnostic[];
    /** The dependency files that `exclude` left out. */
    readonly excluded: readonly string[];
    /** By file. */
    readonly sboms?: ReadonlyMap<string, SbomNames> | undefined;
    /** A file's dependency graph, built on first use. Empty where the format has none. */
    edgesOf(file: string): readonly Edge[];
}

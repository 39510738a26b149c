export declare const SEVERITIES: readonly ["unknown", "none", "low", "medium", "high", "critical"];
export type Severity = (typeof SEVERITIES)[number];
/** The id of malware that no advisory names. */
export declare const MALWARE_ID = "MALICIOUS-PACKAGE";
/** What describes a flaw, whichever package has it. */
export interface Details {
    readonly title: string | null;
    readonly description: string | null;
    readonly cvss: number | null;
    readonly cvssVector: string | null;
    readonly severity: Severity;
    /** Such as `CWE-502`. */
    readonly cwes: readonly string[];
    /** Only http and https URLs. */
    readonly references: readonly string[];
}
/** One record's statement that one release has a flaw. */
export interface Advisory extends Details {
    readonly id: string;
    /** Other ids of the same flaw. */
    readonly aliases: readonly string[];
    /** CVEs that a distribution's record inherits. They lend evidence, and never join records. */
    readonly upstream: readonly string[];
    /** The fix on the release's own branch. */
    readonly fixedVersion: string | null;
    /** The source said nothing of a fix, which is not to say that there is none. */
    readonly isFixUnknown?: true | undefined;
    readonly malicious: boolean;
    /** Malware in every version of the name. It is about the registry's upload, not about a repository of that name. */
    readonly isAboutUpload?: true | undefined;
    /** RustSec's label, such as `unmaintained`, for a record that reports no vulnerability. */
    readonly informational: string | null;
}
export declare const NO_DETAILS: Details;
export declare function advisoryOf(fields: Partial<Advisory> & Pick<Advisory, "id">): Advisory;
/** Text comes from the first that has it; a score from the one that scores highest, so that no threshold is missed. */
export declare function mergeDetails(all: readonly Details[]): Details;
/** The qualitative bands of CVSS 3 and 4. */
export declare function severityOf(cvss: number | null): Severity;
export declare function isCve(id: string): boolean;
export declare function isCwe(id: string): boolean;
/** The CVEs whose evidence counts for a flaw. */
export declare function cvesOf({ id, aliases, upstream }: Pick<Advisory, "id" | "aliases" | "upstream">): string[];
export declare function isWebUrl(text: string): boolean;

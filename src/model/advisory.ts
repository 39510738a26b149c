import { unique } from "./collections.ts";

export const SEVERITIES = ["unknown", "none", "low", "medium", "high", "critical"] as const;
export type Severity = (typeof SEVERITIES)[number];

/** The id of malware that no advisory names. */
export const MALWARE_ID = "MALICIOUS-PACKAGE";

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

export const NO_DETAILS: Details = {
  title: null,
  description: null,
  cvss: null,
  cvssVector: null,
  severity: "unknown",
  cwes: [],
  references: [],
};

export function advisoryOf(fields: Partial<Advisory> & Pick<Advisory, "id">): Advisory {
  return {
    ...NO_DETAILS,
    aliases: [],
    upstream: [],
    fixedVersion: null,
    malicious: false,
    informational: null,
    ...fields,
  };
}

/** Text comes from the first that has it; a score from the one that scores highest, so that no threshold is missed. */
export function mergeDetails(all: readonly Details[]): Details {
  const scored = all.reduce((best, next) => ((next.cvss ?? -1) > (best.cvss ?? -1) ? next : best), NO_DETAILS);
  const worst = Math.max(0, ...all.map((details) => SEVERITIES.indexOf(details.severity)));
  return {
    title: all.find((details) => details.title)?.title ?? null,
    description: all.find((details) => details.description)?.description ?? null,
    cvss: scored.cvss,
    cvssVector: scored.cvssVector,
    severity: SEVERITIES[worst] ?? "unknown",
    cwes: unique(all.flatMap((details) => details.cwes)),
    references: unique(all.flatMap((details) => details.references)),
  };
}

/** The qualitative bands of CVSS 3 and 4. */
export function severityOf(cvss: number | null): Severity {
  if (cvss === null) return "unknown";
  if (cvss >= 9) return "critical";
  if (cvss >= 7) return "high";
  if (cvss >= 4) return "medium";
  return cvss > 0 ? "low" : "none";
}

export function isCve(id: string): boolean {
  return /^CVE-\d{4}-\d{4,}$/.test(id);
}

export function isCwe(id: string): boolean {
  return /^CWE-\d+$/.test(id);
}

/** The CVEs whose evidence counts for a flaw. */
export function cvesOf({ id, aliases, upstream }: Pick<Advisory, "id" | "aliases" | "upstream">): string[] {
  return unique([id, ...aliases, ...upstream].filter(isCve)).sort();
}

export function isWebUrl(text: string): boolean {
  return /^https?:\/\/\S+$/i.test(text) && URL.canParse(text);
}

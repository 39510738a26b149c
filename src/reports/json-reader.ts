import * as v from "valibot";
import { SEVERITIES } from "../model/advisory.ts";
import { UsageError } from "../model/errors.ts";
import { SPARINGS } from "../model/finding.ts";
import { parseJson } from "../model/json.ts";
import type { JsonReport } from "../model/report.ts";
import { validate } from "../model/validation.ts";
import { RULES, VIOLATION_STATUSES } from "../model/violation.ts";

const text = v.string();
const texts = v.array(text);
const maybeText = v.nullable(text);
const maybeNumber = v.nullable(v.number());
const maybeFlag = v.nullable(v.boolean());

export const StoredPackage = v.object({
  ...v.entriesFromList(["purl", "type", "name", "version", "file"], text),
  line: v.number(),
  scope: v.picklist(["production", "development", "unknown"]),
  relation: v.picklist(["direct", "transitive", "unknown"]),
});

const StoredExemption = v.variant("kind", [
  v.object({ kind: v.literal("waiver"), reason: text, file: text, expires: text, approvedBy: v.optional(text) }),
  v.object({
    kind: v.literal("vex"),
    reason: text,
    file: text,
    status: v.picklist(["not_affected", "fixed"]),
    justification: maybeText,
  }),
]);

export const StoredViolation = v.object({
  rule: v.picklist(RULES),
  package: StoredPackage,
  message: text,
  status: v.picklist(VIOLATION_STATUSES),
  exemption: v.nullable(StoredExemption),
});

export const StoredFinding = v.object({
  id: text,
  ...v.entriesFromList(["aliases", "reasons", "cwes", "references"], texts),
  ...v.entriesFromList(["title", "description", "fixedVersion", "cvssVector", "informational"], maybeText),
  ...v.entriesFromList(["kev", "exploited", "ransomware", "inBase"], maybeFlag),
  ...v.entriesFromList(["epss", "epssPercentile", "cvss"], maybeNumber),
  status: v.picklist(["blocking", "allowed", "waived", "existing"]),
  spared: v.optional(v.picklist(SPARINGS)),
  package: StoredPackage,
  paths: v.array(texts),
  malicious: v.boolean(),
  maturity: v.picklist(["weaponized", "poc", "none", "unknown"]),
  severity: v.picklist(SEVERITIES),
  kevListings: v.array(v.object({ list: v.picklist(["cisa", "vulncheck"]), added: maybeText })),
  exploits: v.array(
    v.object({ source: text, name: text, url: maybeText, maturity: v.picklist(["weaponized", "poc"]) }),
  ),
  exemption: v.nullable(StoredExemption),
});

export type StoredReport = Pick<JsonReport, "verdict" | "files" | "projects" | "findings" | "unchecked">;

export const Stored = v.object({
  schemaVersion: v.literal(1),
  verdict: v.picklist(["pass", "fail", "incomplete"]),
  files: v.array(v.object({ path: text, format: text, status: v.picklist(["read", "failed"]) })),
  // The first reports of this version had none.
  projects: v.optional(
    v.array(
      v.object({
        ...v.entriesFromList(["path", "ecosystem", "build"], text),
        coverage: v.picklist(["complete", "partial", "none"]),
        reasons: texts,
        packages: v.number(),
      }),
    ),
    [],
  ),
  findings: v.array(StoredFinding),
  unchecked: v.array(v.object({ name: text, file: text, line: v.number(), reason: text })),
});

/** Reads what `--format json` wrote. */
export function parseReport(json: string, file: string): StoredReport {
  return parseStored(Stored, json, file);
}

export function parseStored<Output>(schema: v.GenericSchema<unknown, Output>, json: string, file: string): Output {
  const refusal = (problem: string): UsageError =>
    new UsageError("invalid-report", `It is not a JSON report of a scan (${problem}).`, { file });
  const value = parseJson(json);
  if (value === undefined) throw refusal("it is not JSON, or is cut short");
  return validate(schema, value, refusal);
}

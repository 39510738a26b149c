import * as v from "valibot";
import type { Code } from "../../model/code.ts";
import { errorDiagnostic, warningDiagnostic } from "../../model/diagnostic.ts";
import type { FleetReport } from "../../model/fleet.ts";
import { isTable } from "../../syntax/document.ts";
import { wouldBlock } from "../groups.ts";
import { parseStored, Stored, StoredFinding, StoredPackage, StoredViolation } from "../json-reader.ts";

const text = v.string();
const texts = v.array(text);
const maybeText = v.nullish(text, null);

const Summary = v.object({
  ...v.entriesFromList(
    ["packages", "findings", "blocking", "allowed", "waived", "existing", "fixed", "unchecked", "blockingUnchecked"],
    v.number(),
  ),
  ...v.entriesFromList(["blockingViolations", "excluded"], v.optional(v.number(), 0)),
});

const Policy = v.object({
  failOn: texts,
  scope: v.picklist(["all", "production"]),
  configFile: maybeText,
  from: v.picklist(["head", "base"]),
  edited: v.boolean(),
  organisation: v.optional(text),
  origins: v.optional(v.array(v.object({ from: text, failOn: texts }))),
  contact: v.optional(text),
});

/** What a scan's report and a fleet's entry have in common. */
const Judged = {
  ...v.pick(Stored, ["verdict", "projects", "unchecked"]).entries,
  ...v.entriesFromList(["repository", "commit"], maybeText),
  generatedAt: text,
  findings: v.array(v.omit(StoredFinding, ["description", "references"])),
  violations: v.optional(v.array(StoredViolation), []),
  fixes: v.array(
    v.object({
      ...v.entriesFromList(["purl", "name", "file", "from", "advice"], text),
      to: maybeText,
      clears: texts,
      action: v.picklist(["upgrade", "refresh", "override", "remove", "none"]),
    }),
  ),
  diagnostics: v.array(
    v.object({
      level: v.picklist(["error", "warning"]),
      // A later release may have codes that this one lacks.
      code: v.custom<Code>((code) => typeof code === "string"),
      message: text,
      file: v.optional(text),
      line: v.optional(v.number()),
    }),
  ),
};

const Header = {
  schemaVersion: v.literal(1),
  sources: v.array(
    v.object({
      name: text,
      asOf: maybeText,
      datasets: v.array(v.object({ name: text, asOf: maybeText, attribution: text })),
    }),
  ),
};

const OfScan = v.object({
  ...Header,
  ...Judged,
  unchecked: v.array(
    v.object({
      ...Stored.entries.unchecked.item.entries,
      inBase: v.optional(v.boolean()),
      baseImage: v.optional(v.literal(true)),
    }),
  ),
  summary: Summary,
  policy: Policy,
  base: maybeText,
});

const OfFleet = v.object({
  ...Header,
  query: v.object({ ids: texts, packages: texts }),
  repositories: v.pipe(
    v.array(
      v.object({
        name: text,
        ...Judged,
        policy: v.nullable(Policy),
        summary: v.nullable(Summary),
        packages: v.nullable(v.array(StoredPackage)),
      }),
    ),
    v.nonEmpty(),
  ),
});

const Either = v.lazy((value) => (isTable(value) && "repositories" in value ? OfFleet : OfScan));

/** Reads the JSON of `scan` or of `fleet`. A scan's that names no repository is called `file`. */
export function parseFleetInput(json: string, file: string): Pick<FleetReport, "query" | "sources" | "repositories"> {
  const stored = parseStored(Either, json, file);
  if ("repositories" in stored) return stored;
  const { schemaVersion: _version, sources, base, ...judged } = stored;
  const diagnostics = [...judged.diagnostics];
  const isUncheckedExcused =
    judged.policy.failOn.includes("unchecked") &&
    judged.unchecked.some(({ inBase, baseImage }) => inBase && !baseImage);
  if (base !== null || judged.summary.existing > 0 || isUncheckedExcused) {
    const excuses = isUncheckedExcused || judged.findings.some(wouldBlock);
    const message = "Its verdict is that of a change, so older findings don't block. Scan it with no base.";
    diagnostics.unshift((excuses ? errorDiagnostic : warningDiagnostic)("report-of-change", message));
  }
  const repository = { name: judged.repository ?? file, ...judged, packages: null, diagnostics };
  return { query: { ids: [], packages: [] }, sources, repositories: [repository] };
}

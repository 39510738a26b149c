import { readFile } from "node:fs/promises";
import { type Diagnostic, errorDiagnostic, hasErrors, warningDiagnostic } from "../../model/diagnostic.ts";
import { GateError } from "../../model/errors.ts";
import type { FleetRepository } from "../../model/fleet.ts";
import type { SourceCredit } from "../../model/report.ts";
import { parseFleetInput } from "../../reports/fleet/json-reader.ts";
import { decodeText } from "../../syntax/decode.ts";
import type { Member } from "./members.ts";
import type { NarrowingQuery } from "./query.ts";

/** What one member adds to the fleet. */
export interface Part {
  readonly repositories: readonly FleetRepository[];
  readonly sources: readonly SourceCredit[];
}

/** What a stored report must have been judged under. */
interface Demands {
  readonly failOn: readonly string[];
  readonly policy: string | undefined;
  readonly isScopeAll: boolean;
}

/** A report keeps the verdict that it was given, unless it can't answer what is asked now. */
export async function readStoredReport(
  { name, path }: Member,
  query: NarrowingQuery,
  required: Demands,
): Promise<Part> {
  const { repositories, sources, query: asked } = parseFleetInput(decodeText(await readFile(path)), name);
  const isSame = (key: "ids" | "packages"): boolean =>
    asked[key].length === 0 || asked[key].join() === query[key].join();
  if (!isSame("ids") || !isSame("packages")) {
    throw new GateError("invalid-report", "It holds only the answer to another --id or --package. Ask the same here.");
  }
  const checked = repositories.map(query.narrow).map((repository): FleetRepository => {
    const { policy } = repository;
    const lacking = required.failOn.filter((condition) => condition !== "none" && !policy?.failOn.includes(condition));
    if (required.policy !== undefined && !policy?.organisation) lacking.push(required.policy);
    if (required.isScopeAll && policy?.scope !== "all") lacking.push("the scope all");
    const problems: Diagnostic[] = [];
    if (repository.summary && lacking.length > 0) {
      problems.push(
        errorDiagnostic("report-other-policy", `It was not judged under ${lacking.join(", ")}. Scan it again.`),
      );
    }
    if (repository.summary && query.packages.length > 0 && !repository.packages) {
      const message = "Its report lists only the packages that have findings. Give --package to the run that scans it.";
      problems.push(warningDiagnostic("report-without-packages", message));
    }
    const diagnostics = [...problems, ...repository.diagnostics];
    const verdict = repository.verdict === "pass" && hasErrors(diagnostics) ? "incomplete" : repository.verdict;
    return { ...repository, verdict, diagnostics };
  });
  return { repositories: checked, sources };
}

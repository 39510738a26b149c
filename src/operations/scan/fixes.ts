import { setTimeout as sleep } from "node:timers/promises";
import type { Fetched, Missing, Registries } from "../../ecosystems/registry.ts";
import { joinTreePath } from "../../files/paths.ts";
import type { Workspace } from "../../files/tree.ts";
import { lookUp } from "../../findings/look-up.ts";
import { sourceFile } from "../../inventory/source-file.ts";
import { remember } from "../../model/collections.ts";
import { hasErrors } from "../../model/diagnostic.ts";
import type { Finding, Flaw } from "../../model/finding.ts";
import { gapDiagnostics } from "../../policy/cautions.ts";
import { matchingConditions } from "../../policy/conditions.ts";
import type { Policy } from "../../policy/policy.ts";
import type { Privacy } from "../../policy/private.ts";
import type { Plan } from "../../remediation/plan.ts";
import type { Workshop } from "../../remediation/revisions.ts";
import type { Recheck } from "../../remediation/target.ts";
import type { WaiverLimits } from "../../remediation/waiver.ts";
import type { Source } from "../../sources/source.ts";
import { decodeText } from "../../syntax/decode.ts";
import type { ResolveMode } from "../registries.ts";
import type { Assessment } from "./assess.ts";

/** How `fix` gets at the plans behind a report. */
export interface Planning {
  readonly takes: "blocking" | "all";
  receive(plans: readonly Plan[], mode: ResolveMode): void;
}

interface Means {
  readonly limits: WaiverLimits | undefined;
  readonly workspace: Workspace;
  readonly registries: Registries;
  readonly takes: Planning["takes"] | undefined;
}

const ADVICE_LIMIT_MS = 8000;
const TOO_SLOW: Missing = { missing: "unasked", reason: "the registry took too long for a report's advice" };

export async function plansFor(
  findings: readonly Finding[],
  assessment: Assessment,
  privacy: Privacy,
  { workspace, registries, takes, limits }: Means,
): Promise<Plan[]> {
  if (findings.length === 0) return [];
  const { planFixes } = await import("../../remediation/plan.ts");
  const { head, policy, today } = assessment;
  const sources = recheckingSources(assessment);
  return planFixes({
    findings,
    files: head.inventory.files,
    edgesOf: (file) => head.inventory.edgesOf(file),
    today,
    limits,
    recheck: sources.length > 0 ? recheckWith(sources, policy, privacy) : undefined,
    workshop: { registries: takes ? registries : hurried(registries), open: opener(workspace) },
    takes,
  });
}

/** Advice must not hold up a verdict. What is still under way ends with the scan's connections. */
function hurried(registries: Registries): Registries {
  let limit: Promise<Missing> | undefined;
  let isOver = false;
  async function inTime<Value>(ask: () => Promise<Fetched<Value>>): Promise<Fetched<Value>> {
    limit ??= sleep(ADVICE_LIMIT_MS, TOO_SLOW, { ref: false }).finally(() => (isOver = true));
    return isOver ? TOO_SLOW : Promise.race([ask(), limit]);
  }
  return (type) => ({
    ...registries(type),
    first: (request) => inTime(() => registries(type).first({ ...request, isOptional: true })),
    all: (request) => inTime(() => registries(type).all({ ...request, isOptional: true })),
  });
}

function opener({ tree, folder }: Workspace): Workshop["open"] {
  const opened = new Map<string, ReturnType<Workshop["open"]>>();
  return (reported) =>
    remember(opened, reported, async () => {
      const path = joinTreePath(folder, reported);
      const bytes = await tree.read(path);
      return bytes && sourceFile({ path }, decodeText(bytes), tree);
    });
}

function recheckWith(sources: readonly Source[], policy: Policy, privacy: Privacy): Recheck {
  const judged = (flaw: Flaw): Flaw & { blocks: boolean } => ({
    ...flaw,
    blocks: flaw.malicious || matchingConditions(policy.conditions, flaw).length > 0,
  });
  return async (releases) => {
    const found = await lookUp(releases, sources, privacy.coversPurl);
    const failed = hasErrors([...found.diagnostics, ...gapDiagnostics(found.gaps, policy)]);
    const answered = failed ? [] : releases.filter(({ purl }) => !found.unchecked.has(purl));
    return new Map(answered.map(({ purl }) => [purl, (found.flaws.get(purl) ?? []).map(judged)]));
  };
}

/** None after a failed look-up, which would only fail again. The built-in list vouches for no other source. */
function recheckingSources({ found }: Assessment): readonly Source[] {
  const full = found.sources.filter(({ isPartial }) => !isPartial);
  if (full.length === 0) return found.sources;
  return hasErrors(found.diagnostics) ? [] : full.filter((source) => source.hasRanges);
}

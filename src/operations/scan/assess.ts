import { describeFlaws, describerOf } from "../../findings/describe.ts";
import type { LookUp } from "../../findings/look-up.ts";
import { withCoverage } from "../../model/project.ts";
import { baselineOf, type Side } from "../../policy/baseline.ts";
import { type Criteria, type Judgement, judge } from "../../policy/judge.ts";
import type { Layout } from "../../policy/lineage.ts";
import { neededFacts, type Policy } from "../../policy/policy.ts";
import { sideOf } from "./consult.ts";
import type { ScanInput } from "./inputs.ts";

export interface Assessment extends Criteria {
  readonly found: LookUp;
  readonly head: Side;
  /** Worst first. */
  readonly judgements: readonly Judgement[];
}

/** Judges twice where a source gives bare CVEs: once to learn whose details come first, and again with their scores. */
export async function assess(input: ScanInput, found: LookUp, policy: Policy, today: string): Promise<Assessment> {
  const first = assessWith(input, found, policy, today);
  if (!describerOf(found)) return first;
  const ranked = [...first.judgements.map(({ flaw }) => flaw), ...[...found.flaws.values()].flat()];
  return assessWith(input, await describeFlaws(found, ranked, neededFacts(policy).has("cvss")), policy, today);
}

function assessWith(input: ScanInput, found: LookUp, policy: Policy, today: string): Assessment {
  const { inventory, occurrences } = sideOf(input.inventory, found);
  const head = {
    occurrences,
    inventory: { ...inventory, projects: withCoverage(inventory.projects, inventory.unchecked) },
  };
  const { base, earlier } = input;
  const inGit = base && sideOf(base.inventory, found);
  const before = inGit && earlier ? withEarlierReport(inGit, earlier) : (inGit ?? earlier);
  // A report can't show that a file is as it was.
  const { hasChanged, isTouched } = base ?? { hasChanged: () => false, isTouched: () => true };
  const baseline =
    before && baselineOf({ ...before, hasChanged, isTouched, rewritten: base?.rewritten }, head, policy, today);
  return { found, head, policy, baseline, today, judgements: judge(head.occurrences, { policy, baseline, today }) };
}

/** The report speaks only for the files that git's base doesn't hold. */
function withEarlierReport(base: Side<Layout>, earlier: Side<Layout>): Side<Layout> {
  const { inventory } = base;
  const held = new Set([...inventory.files.map(({ path }) => path), ...inventory.packages.map(({ file }) => file)]);
  const isFree = ({ file }: { readonly file: string }): boolean => !held.has(file);
  const isFreePath = ({ path }: { readonly path: string }): boolean => !held.has(path);
  return {
    occurrences: [...base.occurrences, ...earlier.occurrences.filter((occurrence) => isFree(occurrence.package))],
    inventory: {
      files: [...inventory.files, ...earlier.inventory.files.filter(isFreePath)],
      projects: [...inventory.projects, ...earlier.inventory.projects.filter(isFreePath)],
      packages: [...inventory.packages, ...earlier.inventory.packages.filter(isFree)],
      unchecked: [...inventory.unchecked, ...earlier.inventory.unchecked.filter(isFree)],
    },
  };
}

import { describeFlaws, describerOf } from "../../findings/describe.ts";
import type { LookUp } from "../../findings/look-up.ts";
import { pathFinder } from "../../inventory/paths.ts";
import { groupBy } from "../../model/collections.ts";
import type { Finding } from "../../model/finding.ts";
import type { Inventory } from "../../model/package.ts";
import { withCoverage } from "../../model/project.ts";
import { baselineOf, type Side } from "../../policy/baseline.ts";
import { type Criteria, type Judgement, judge } from "../../policy/judge.ts";
import type { Layout } from "../../policy/lineage.ts";
import { neededFacts, type Policy } from "../../policy/policy.ts";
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

/** The judged flaws, with the paths that lead to their packages. */
export function findingsOf({ judgements, head }: Assessment): Finding[] {
  const finders = new Map<string, ReturnType<typeof pathFinder>>();
  for (const [file, own] of groupBy(judgements, (one) => one.package.file)) {
    const purls = own.map((one) => one.package.purl);
    finders.set(file, pathFinder(head.inventory.edgesOf(file), purls));
  }
  return judgements.map(({ flaw, package: dependency, ...judged }) => {
    const paths = finders.get(dependency.file)?.(dependency.purl) ?? [];
    return { ...flaw, package: dependency, paths, ...judged };
  });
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

/** An inventory with its flaws, and with the packages that no source covers among its unchecked entries. */
function sideOf(inventory: Inventory, found: LookUp): Side {
  const uncovered = inventory.packages.flatMap(({ name, file, line, purl }) => {
    const reason = found.unchecked.get(purl);
    return reason === undefined ? [] : { name, file, line, reason, purl };
  });
  // A moving tag or a branch is unchecked already, and one entry for it is enough.
  const superseded = new Set(uncovered.map(({ file, line, name }) => `${line} ${name} ${file}`));
  const unresolved = inventory.unchecked.filter(
    ({ file, line, name }) => !superseded.has(`${line} ${name.split("@")[0]} ${file}`),
  );
  return {
    inventory: { ...inventory, unchecked: [...unresolved, ...uncovered] },
    occurrences: inventory.packages
      .filter(({ purl }) => found.flaws.has(purl))
      .flatMap((dependency) =>
        (found.flaws.get(dependency.purl) ?? [])
          .filter((flaw) => !(flaw.isAboutUpload && dependency.fromGit))
          .map((flaw) => ({ flaw, package: dependency })),
      ),
  };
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

import type { Revision } from "../ecosystems/editor.ts";
import { isPlainName, type Manager } from "../ecosystems/manager.ts";
import { groupBy, remember } from "../model/collections.ts";
import { mapBounded } from "../model/concurrency.ts";
import { edgesBy } from "../model/edges.ts";
import type { Finding } from "../model/finding.ts";
import type { Fix } from "../model/fix.ts";
import type { DependencyFile, Edge } from "../model/package.ts";
import { placeKey } from "../model/release.ts";
import { crossesMajor } from "../versions/ordering.ts";
import { adviceFor, warningsFor } from "./advice.ts";
import { loadManager } from "./managers.ts";
import { publishedReleases } from "./releases.ts";
import { remedyFor, type Surroundings } from "./remedy.ts";
import type { Solution, Workshop } from "./revisions.ts";
import { commandLine } from "./shell.ts";
import { findTargets, type Problem, type Recheck, type Target } from "./target.ts";
import { type WaiverLimits, waiverFor } from "./waiver.ts";

export interface PlanInput {
  /** Worst first, and the fixes keep that order. */
  readonly findings: readonly Finding[];
  readonly files: readonly DependencyFile[];
  readonly edgesOf: (file: string) => readonly Edge[];
  /** Undefined when the source has no ranges to judge another version by. */
  readonly recheck: Recheck | undefined;
  /** `YYYY-MM-DD`. */
  readonly today: string;
  readonly limits?: WaiverLimits | undefined;
  /** Without one, the advice is the manager's general one. */
  readonly workshop?: Workshop | undefined;
  /** What to find edits for. Default: the worst blocking findings, which is what a report has room for. */
  readonly takes?: "blocking" | "all" | undefined;
}

export interface Plan {
  readonly fix: Fix;
  /** The file that the revision's paths start from, and its format. */
  readonly project: string;
  readonly format: string | undefined;
  /** Undefined when it can only be done by hand, or not at all. */
  readonly revision: Revision | undefined;
  /** What to know before making it. */
  readonly cautions: readonly string[];
}

const MAX_SOLVED_IN_REPORT = 50;

/** One fix for each package version in each file: for its blocking findings, or with none, for its unwaived ones. */
export async function planFixes(input: PlanInput): Promise<Plan[]> {
  const { findings, files, edgesOf, recheck, workshop, takes } = input;
  const groups = groupBy(findings, (finding) => placeKey(finding.package));
  const problems = [...groups.values()].flatMap((group) => problemOf(group, takes === "all"));
  const wanted = problems.filter(({ blocking }) => workshop && (blocking || takes === "all"));
  const chosen = new Set(wanted.slice(0, takes ? undefined : MAX_SOLVED_IN_REPORT).map((one) => one.package));
  const withReleases = await mapBounded(problems, async (problem) =>
    workshop && chosen.has(problem.package)
      ? { ...problem, published: await publishedReleases(problem.package, workshop.registries) }
      : problem,
  );
  const targets = await findTargets(withReleases, recheck);
  const formats = new Map(files.map(({ path, format }) => [path, format]));
  const solutions =
    workshop && chosen.size > 0
      ? await (await import("./revisions.ts")).solveAll(
          targets.filter(({ problem }) => chosen.has(problem.package)),
          { ...workshop, edgesOf, recheck, formatOf: (path) => formats.get(path) },
        )
      : undefined;
  const survey = surveyor(edgesOf);
  const plans: Plan[] = [];
  for (const target of targets) {
    const { file, project = file, purl } = target.problem.package;
    const format = formats.get(project);
    const solution = solutions?.get(target);
    const fix = fixFor(
      target,
      await loadManager(format, target.problem.package.type),
      survey(file, purl),
      solution,
      input,
    );
    plans.push({
      fix,
      project,
      format,
      revision: solution?.revision,
      cautions: [solution?.majorNote ?? [], solution?.runtimeNote ?? [], warningsFor(target)].flat(),
    });
  }
  return plans;
}

function problemOf(findings: readonly Finding[], takesAll: boolean): Problem[] {
  const blockers = findings.filter(({ status }) => status === "blocking");
  const blocking = blockers.length > 0;
  const flaws = blocking && !takesAll ? blockers : findings.filter(({ status }) => status !== "waived");
  const [first] = flaws;
  return first ? [{ package: first.package, paths: first.paths, blocking, flaws, findings, published: [] }] : [];
}

function surveyor(edgesOf: PlanInput["edgesOf"]): (file: string, purl: string) => Surroundings {
  const workspaces = new Map<string, boolean>();
  return (file, purl) => ({
    edges: edgesBy("to", edgesOf(file)).get(purl) ?? [],
    inWorkspace: remember(workspaces, file, () => edgesOf(file).some((edge) => edge.member)),
  });
}

function fixFor(
  target: Target,
  manager: Manager,
  surroundings: Surroundings,
  solution: Solution | undefined,
  { today, limits }: PlanInput,
): Fix {
  const { package: owner, paths, blocking, flaws } = target.problem;
  const remedy = remedyFor(target, surroundings, manager, solution);
  const to = remedy.action === "remove" ? null : target.version;
  const unfixed = remedy.action === "remove" ? [] : target.left;
  const stuck = unfixed.filter(({ status }) => status === "blocking");
  return {
    purl: owner.purl,
    name: owner.name,
    file: owner.file,
    line: owner.line,
    from: owner.version,
    to,
    blocking,
    clears: flaws.filter((flaw) => !unfixed.includes(flaw)).map(({ id }) => id),
    unfixed: unfixed.map(({ id }) => id),
    crossesMajor: to !== null && crossesMajor(owner.version, to),
    rechecked: to !== null && target.answered && target.blockers.length === 0,
    paths,
    action: remedy.action,
    advice: adviceFor(target, remedy),
    command: commandLine(owner.file, remedy.commands ?? []),
    edit: isPlainName(owner.name) ? (remedy.edit ?? null) : null,
    waiver: stuck.length > 0 ? waiverFor(stuck, today, limits) : null,
  };
}

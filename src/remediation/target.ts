import { loadOrdering } from "../ecosystems/package-types.ts";
import type { PublishedRelease } from "../ecosystems/registry.ts";
import { asAdvised, atVersion } from "../ecosystems/system-release.ts";
import { isCve } from "../model/advisory.ts";
import { uniqueBy } from "../model/collections.ts";
import { type Finding, sharesId } from "../model/finding.ts";
import type { Package, Release } from "../model/package.ts";
import { isSystemType, releaseOf } from "../model/release.ts";
import type { Ordering } from "../versions/ordering.ts";
import { nextSeries, upgradesAmong } from "./candidates.ts";
import { usableFrom } from "./releases.ts";

/** A flaw of a version that the plan is considering. */
export interface Hit {
  readonly id: string;
  readonly aliases: readonly string[];
  readonly fixedVersion: string | null;
  readonly blocks: boolean;
}

/** Gives each release's flaws by PURL. One that is missing from the map went unanswered. */
export type Recheck = (releases: readonly Release[]) => Promise<ReadonlyMap<string, readonly Hit[]>>;

/** One package version in one file. */
export interface Problem {
  readonly package: Package;
  readonly paths: Finding["paths"];
  readonly blocking: boolean;
  /** What the plan is to clear. */
  readonly flaws: readonly Finding[];
  /** Those and all the others. */
  readonly findings: readonly Finding[];
  /** What its registry lists. Empty when that was not asked. */
  readonly published: readonly PublishedRelease[];
}

interface Attempt {
  readonly version: string;
  /** The problem's flaws that this version still has. */
  readonly left: readonly Finding[];
  /** What would block this version. */
  readonly blockers: readonly Hit[];
  readonly answered: boolean;
}

interface Outcome extends Omit<Attempt, "version"> {
  readonly version: string | null;
  /** A version that would do, but for a blocker of its own that has no fix. */
  readonly rejected?: { readonly version: string; readonly id: string } | undefined;
}

export interface Target extends Outcome {
  readonly problem: Problem;
  readonly ordering: Ordering | undefined;
  /** The start of a later series that nothing blocks. No advisory names it, so it may never have been released. */
  readonly unlisted: string | undefined;
  /** A version that would do, had it and all after it not been withdrawn. */
  readonly withdrawn: string | undefined;
}

/** Yields the releases that it wants looked up, and is resumed with the answers. */
type Search = Generator<Release[], Target, ReadonlyMap<string, readonly Hit[]>>;

const MAX_ROUNDS = 10;
const NEXT_RELEASES = 8;

/** Runs every problem's search in step, so that a round costs one look-up however many packages there are. */
export async function findTargets(problems: readonly Problem[], recheck: Recheck | undefined): Promise<Target[]> {
  const searches = await Promise.all(problems.map(async (one) => search(one, await loadOrdering(one.package.type))));
  const runs = searches.map((steps) => ({ steps, state: steps.next() }));
  for (let round = 0; ; round++) {
    const wanted = runs.flatMap(({ state }) => (state.done ? [] : state.value));
    if (wanted.length === 0) return runs.flatMap(({ state }) => (state.done ? [state.value] : []));
    const releases = uniqueBy(wanted, ({ purl }) => purl);
    const answers = recheck && round < MAX_ROUNDS ? await recheck(releases) : new Map<string, Hit[]>();
    for (const run of runs) if (!run.state.done) run.state = run.steps.next(answers);
  }
}

/** Moves from fix to fix until a version has none of the problem's flaws and no blocker. Silence ends it. */
function* search(problem: Problem, ordering: Ordering | undefined): Search {
  const current = asAdvised(problem.package);
  const attempts: Attempt[] = [];
  let release = current;
  let obstacles: readonly Pick<Hit, "fixedVersion">[] = problem.flaws;
  let left = problem.flaws;
  let unlisted: string | undefined;
  let withdrawn: string | undefined;
  while (obstacles.length > 0) {
    let version = upgradesAmong(fixesOf(obstacles), release, ordering).at(-1);
    const isNamedAsFix = version !== undefined;
    if (!isNamedAsFix && problem.blocking && ordering && !isSystemType(current.type)) {
      version = yield* laterRelease(problem, release, ordering);
      if (version === undefined) ({ version, unlisted } = yield* laterSeries(problem, release, ordering));
    }
    if (version === undefined) break;
    const usable = ordering && usableFrom(version, problem.package.version, problem.published, ordering);
    if (usable?.length === 0) {
      withdrawn = version;
      break;
    }
    version = usable?.[0] ?? version;

    release = atVersion(current, version);
    const hits = (yield [release]).get(release.purl);
    if (!hits) {
      const hasNoFix = (flaw: Finding): boolean => upgradesAmong([flaw.fixedVersion], current, ordering).length === 0;
      if (isNamedAsFix) attempts.push({ version, left: left.filter(hasNoFix), blockers: [], answered: false });
      break;
    }
    left = problem.flaws.filter((flaw) => hits.some((hit) => sharesId(hit, flaw)));
    attempts.push({ version, left, blockers: hits.filter((hit) => hit.blocks), answered: true });
    obstacles = hits.filter((hit) => isObstacle(hit, problem));
  }
  return { problem, ordering, unlisted, withdrawn, ...bestOf(problem, attempts) };
}

/** An advisory may name its last affected release and no fix. The registry knows what came next. */
function* laterRelease(
  problem: Problem,
  release: Release,
  ordering: Ordering,
): Generator<Release[], string | undefined, ReadonlyMap<string, readonly Hit[]>> {
  if (!isRealProject(problem)) return undefined;
  const later = usableFrom(release.version, problem.package.version, problem.published, ordering) ?? [];
  const probes = upgradesAmong(later, release, ordering)
    .slice(0, NEXT_RELEASES)
    .map((version) => releaseOf(release.type, release.name, version));
  if (probes.length === 0) return undefined;
  const answers = yield probes;
  return probes.find(({ purl }) => answers.get(purl)?.every((hit) => !isObstacle(hit, problem)))?.version;
}

/** A CVE marks a real project that was hijacked. An impostor's later releases are no safer for being unlisted. */
export function isRealProject({ flaws }: Problem): boolean {
  return flaws.every(({ id, malicious }) => !malicious || isCve(id));
}

/** A branch that was never fixed names no way off it, but the advisories of the next one name real releases. */
function* laterSeries(
  problem: Problem,
  release: Release,
  ordering: Ordering,
): Generator<Release[], { version?: string; unlisted?: string | undefined }, ReadonlyMap<string, readonly Hit[]>> {
  const starts = upgradesAmong(nextSeries(release.version), release, ordering);
  const probes = starts.map((version) => releaseOf(release.type, release.name, version));
  if (probes.length === 0) return {};
  const answers = yield probes;
  for (const probe of probes) {
    const hits = answers.get(probe.purl) ?? [];
    const obstacles = hits.filter((hit) => isObstacle(hit, problem));
    if (obstacles.some((hit) => hit.fixedVersion === null)) continue;
    const fix =
      upgradesAmong(fixesOf(obstacles), probe, ordering).at(-1) ?? upgradesAmong(fixesOf(hits), probe, ordering)[0];
    if (fix !== undefined) return { version: fix };
  }
  const isClear = ({ purl }: Release): boolean => answers.get(purl)?.some((hit) => isObstacle(hit, problem)) === false;
  return { unlisted: probes.find((_, index) => probes.slice(index).every(isClear))?.version };
}

/** The lowest version that leaves the least. One that brings a new blocker is never advised: it could be malware. */
function bestOf(problem: Problem, attempts: readonly Attempt[]): Outcome {
  let best: Outcome = { version: null, left: problem.flaws, blockers: [], answered: false };
  let rejected: Outcome["rejected"];
  for (const attempt of attempts) {
    const gain = best.left.length - attempt.left.length || best.blockers.length - attempt.blockers.length;
    if (gain <= 0) continue;
    const added = attempt.blockers.find((hit) => !problem.findings.some((finding) => sharesId(hit, finding)));
    if (!added) best = attempt;
    rejected = added && { version: attempt.version, id: added.id };
  }
  return { ...best, rejected };
}

function fixesOf(flaws: readonly Pick<Hit, "fixedVersion">[]): (string | null)[] {
  return flaws.map((flaw) => flaw.fixedVersion);
}

export function isObstacle(hit: Hit, problem: Problem): boolean {
  return hit.blocks || problem.flaws.some((flaw) => sharesId(hit, flaw));
}

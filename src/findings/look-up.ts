import { corrected } from "../advisories/corrections.ts";
import { loadOrdering } from "../ecosystems/package-types.ts";
import { type Advisory, cvesOf } from "../model/advisory.ts";
import { unique, uniqueBy } from "../model/collections.ts";
import { type Diagnostic, hasErrors } from "../model/diagnostic.ts";
import { type Evidence, mergeEvidence, UNKNOWN_EVIDENCE } from "../model/evidence.ts";
import { type Flaw, sharesId } from "../model/finding.ts";
import type { Gap } from "../model/gap.ts";
import type { Release } from "../model/package.ts";
import type { Answers, Matches, Source } from "../sources/source.ts";
import { askForEvidence, askForMatches, builtinList } from "./ask.ts";
import { mergeAdvisories } from "./merge.ts";
import { sparingOf, uncoveredSystems } from "./system.ts";

export interface LookUp {
  /** By PURL. */
  readonly flaws: ReadonlyMap<string, readonly Flaw[]>;
  /** What each source that was asked said, without the built-in list. */
  readonly matches: readonly Matches[];
  /** The reason, by PURL, for each release that no source covers. */
  readonly unchecked: ReadonlyMap<string, string>;
  /** The PURLs that an error left with no answer from any source. */
  readonly lost: ReadonlySet<string>;
  readonly diagnostics: readonly Diagnostic[];
  readonly gaps: readonly Gap[];
  /** Those that were asked, and the built-in list where it added to them. */
  readonly sources: readonly Source[];
}

type Merged = Advisory & Pick<Flaw, "spared">;

/**
 * Finds the flaws of distinct releases. The built-in list counts whichever sources are asked, since feeds lag or name
 * the wrong artifact, and it is credited where it adds to them.
 */
export async function lookUp(
  releases: readonly Release[],
  sources: readonly Source[],
  isPrivate: (purl: string) => boolean,
): Promise<LookUp> {
  const matches = await Promise.all(sources.map((source) => askForMatches(source, releases, isPrivate)));
  const diagnostics = matches.flatMap((result) => result.diagnostics);
  const full = matches.filter((_, index) => sources.length === 1 || !sources[index]?.isPartial);
  const unchecked = uncheckedByAll(full);
  const asked = releases.filter(({ purl }) => !isPrivate(purl));
  const uncovered = sources.every(({ isPartial }) => isPartial) ? [] : uncoveredSystems(asked, unchecked);
  // A source that is down or rejects the token would only fail again.
  const live = sources.filter(
    (_, index) => !hasErrors(matches[index]?.diagnostics ?? []) || matches[index]?.advisories.size,
  );

  const list = await builtinList();
  const { advisories, isAddedTo } = await mergeMatches(releases, matches, await list.match(releases));
  let listAdds = isAddedTo;
  const cves = unique([...advisories.values()].flat().flatMap(cvesOf));
  const intel = await Promise.all(live.map((source) => askForEvidence(source, cves)));
  const evidence = new Map(cves.map((cve) => [cve, evidenceIn(intel, cve)]));
  for (const [cve, own] of (await list.evidence(cves)).answers) {
    const known = evidence.get(cve) ?? UNKNOWN_EVIDENCE;
    if (!outweighs(own, known)) continue;
    evidence.set(cve, mergeEvidence([known, own]));
    listAdds = true;
  }
  return {
    flaws: new Map([...advisories].map(([purl, records]) => [purl, records.map((record) => flawOf(record, evidence))])),
    matches,
    unchecked,
    lost: lostByAll(full, unchecked),
    diagnostics: [...diagnostics, ...uncovered],
    gaps: intel.flatMap((result) => result.gaps),
    sources: listAdds ? uniqueBy([...sources, list], ({ name }) => name) : sources,
  };
}

/** Each release's corrected advisories, one for each flaw. `isAddedTo`: the list knew of one that no source did. */
async function mergeMatches(
  releases: readonly Release[],
  matches: readonly Matches[],
  listed: Matches,
): Promise<{ advisories: Map<string, Merged[]>; isAddedTo: boolean }> {
  const advisories = new Map<string, Merged[]>();
  let isAddedTo = false;
  const matched = new Set([...matches, listed].flatMap((result) => [...result.advisories.keys()]));
  for (const release of releases.filter(({ purl }) => matched.has(purl))) {
    const known = await corrected(
      matches.flatMap((result) => result.advisories.get(release.purl) ?? []),
      release,
    );
    const candidates = await corrected(listed.advisories.get(release.purl) ?? [], release);
    const news = candidates.filter((advisory) => !known.some((other) => saysAsMuch(other, advisory)));
    isAddedTo ||= news.length > 0;
    const all = [...known, ...news];
    const hasRivalFixes = all.some(({ fixedVersion }) => fixedVersion !== all[0]?.fixedVersion);
    const flaws = mergeAdvisories(all, hasRivalFixes ? await loadOrdering(release.type) : undefined);
    advisories.set(
      release.purl,
      flaws.map((flaw) => Object.assign(flaw, sparingOf(release, flaw))),
    );
  }
  return { advisories, isAddedTo };
}

function uncheckedByAll([first, ...others]: readonly Matches[]): Map<string, string> {
  return new Map([...(first?.unchecked ?? [])].filter(([purl]) => others.every((other) => other.unchecked.has(purl))));
}

function lostByAll(all: readonly Matches[], uncovered: ReadonlyMap<string, string>): Set<string> {
  const isUnanswered = (purl: string): boolean =>
    all.every(({ lost, unchecked }) => lost?.has(purl) || unchecked.has(purl));
  return new Set(
    all.flatMap(({ lost = [] }) => [...lost]).filter((purl) => isUnanswered(purl) && !uncovered.has(purl)),
  );
}

/** A release is hijacked only once, under whichever id. */
function saysAsMuch(known: Advisory, listed: Advisory): boolean {
  return listed.malicious ? known.malicious : sharesId(listed, known);
}

function outweighs(listed: Evidence, known: Evidence): boolean {
  if (listed.maturity === "weaponized" && known.maturity !== "weaponized") return true;
  return (["kev", "exploited", "ransomware"] as const).some((fact) => listed[fact] && !known[fact]);
}

function evidenceIn(intel: readonly Answers<Evidence>[], cve: string): Evidence {
  const answers = intel.flatMap((result) => result.answers.get(cve) ?? []);
  return answers.length > 0 ? mergeEvidence(answers) : UNKNOWN_EVIDENCE;
}

function flawOf(advisory: Advisory, evidence: ReadonlyMap<string, Evidence>): Flaw {
  const { upstream: _upstream, isFixUnknown: _isFixUnknown, ...described } = advisory;
  return Object.assign(described, mergeEvidence(cvesOf(advisory).flatMap((cve) => evidence.get(cve) ?? [])));
}

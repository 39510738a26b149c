import { type Details, isCve, mergeDetails } from "../model/advisory.ts";
import { unique, uniqueBy } from "../model/collections.ts";
import { type Flaw, idsOf } from "../model/finding.ts";
import type { Gap } from "../model/gap.ts";
import { plural } from "../model/text.ts";
import type { Source } from "../sources/source.ts";
import { builtinList, unanswered } from "./ask.ts";
import type { LookUp } from "./look-up.ts";

/** Each costs a request, so details that only fill a report are rationed. */
const MAX_DESCRIBED_FOR_DISPLAY = 500;

/** The source whose matches came as bare CVEs, if any did. */
export function describerOf({ sources }: LookUp): Source | undefined {
  return sources.find((source) => !source.isPartial && source.describe !== undefined);
}

/** Adds titles and scores to flaws that came as bare CVEs. `ranked` holds the flaws that matter, worst first. */
export async function describeFlaws(found: LookUp, ranked: readonly Flaw[], needsScores: boolean): Promise<LookUp> {
  const source = describerOf(found);
  const bare = ranked.filter(({ title, cvss }) => title === null || (needsScores && cvss === null));
  const wanted = unique(bare.flatMap((flaw) => idsOf(flaw).filter(isCve)));
  if (!source?.describe || wanted.length === 0) return found;

  const asked = needsScores ? wanted : wanted.slice(0, MAX_DESCRIBED_FOR_DISPLAY);
  const { answers, gaps } = await source
    .describe(asked)
    .catch((error: unknown) => unanswered<Details>(error, ["cvss"]));
  // The built-in list stands in, so that an outage of the scores doesn't let Log4Shell past `cvss>=9`.
  const lacksScores = needsScores && gaps.some(({ facts }) => facts.includes("cvss"));
  const unscored = lacksScores ? asked.filter((cve) => typeof answers.get(cve)?.cvss !== "number") : [];
  const list = await builtinList();
  const listed = (await list.describe?.(unscored))?.answers;
  const detailsOf = (id: string): Details[] => [answers, listed].flatMap((from) => from?.get(id) ?? []);
  const described = (flaw: Flaw): Flaw => ({ ...flaw, ...mergeDetails([flaw, ...idsOf(flaw).flatMap(detailsOf)]) });
  return {
    ...found,
    sources: uniqueBy([...found.sources, ...(listed?.size ? [list] : [])], ({ name }) => name),
    flaws: new Map([...found.flaws].map(([purl, flaws]) => [purl, flaws.map(described)])),
    gaps: [...found.gaps, ...gaps, ...(asked.length < wanted.length ? [rationed(wanted.length - asked.length)] : [])],
  };
}

function rationed(skipped: number): Gap {
  const message = `Titles and scores were fetched for the worst ${MAX_DESCRIBED_FOR_DISPLAY} CVEs, and not for ${plural(skipped, "other")}. The verdict does not depend on them.`;
  return { facts: [], code: "details-limited", message };
}

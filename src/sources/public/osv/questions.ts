import { type Filing, filingOf } from "../../../advisories/distributions.ts";
import { OSV_ECOSYSTEMS } from "../../../advisories/ecosystems.ts";
import { recordedSpellings } from "../../../advisories/spellings.ts";
import { loadOrdering, nameKey } from "../../../ecosystems/package-types.ts";
import { unique } from "../../../model/collections.ts";
import type { Release } from "../../../model/package.ts";
import { isSystemType } from "../../../model/release.ts";
import type { Ordering } from "../../../versions/ordering.ts";
import type { Query } from "./queries.ts";
import { systemQueries } from "./system.ts";

export interface Question {
  readonly release: Release;
  readonly ordering: Ordering | undefined;
  readonly query: Query;
  /** For an OS package. */
  readonly filing?: Filing;
}

/** OSV would answer a type that it doesn't cover like a clean package, so it is not asked. */
export async function questionsAbout(
  releases: readonly Release[],
  unchecked: Map<string, string>,
): Promise<Question[]> {
  const questions: Question[] = [];
  for (const release of releases) {
    const { type, purl } = release;
    const ordering = await loadOrdering(type);
    const filing = isSystemType(type) ? filingOf(release) : undefined;
    const ecosystem = OSV_ECOSYSTEMS.get(type);
    if (typeof filing === "object") {
      const queries = systemQueries(filing, ordering?.isValid(filing.version) ? filing.version : undefined);
      for (const query of queries) questions.push({ release, ordering, query, filing });
    } else if (ecosystem === undefined) {
      unchecked.set(purl, filing ?? `OSV does not cover ${type} packages`);
    } else {
      // OSV compares names by case, and where a registry doesn't, many records spell them otherwise than a project.
      for (const name of unique([
        release.name,
        nameKey(type, release.name),
        ...recordedSpellings(type, release.name),
      ])) {
        questions.push({ release, ordering, query: queryFor({ ...release, name }, ecosystem, ordering) });
      }
    }
  }
  return questions;
}

function queryFor({ name, version }: Release, ecosystem: string, ordering: Ordering | undefined): Query {
  const query = { package: { ecosystem, name } };
  // What OSV can't order, it calls clean. For that we take all of the package's records, and judge them here.
  if (ordering?.follows || !ordering?.isValid(version)) return query;
  // It would also place a local build after the last release that a record names.
  if ((ordering.builtFrom?.(version) ?? version) !== version) return query;
  return { ...query, version: ordering.asInOsv?.(version) ?? version };
}

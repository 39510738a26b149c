import { type Filing, filingOf, labelOf } from "../advisories/distributions.ts";
import { NO_LONGER_INDEXED } from "../advisories/ecosystems.ts";
import { aboutUpload, advisoryFrom, unorderedReason } from "../advisories/record.ts";
import { judgeSystem, splitByCve } from "../advisories/system.ts";
import { loadOrdering, nameKey } from "../ecosystems/package-types.ts";
import { type Advisory, advisoryOf } from "../model/advisory.ts";
import { recentCache } from "../model/collections.ts";
import { GateError } from "../model/errors.ts";
import type { Release } from "../model/package.ts";
import { isSystemType } from "../model/release.ts";
import { withoutLocalLabel } from "../versions/local.ts";
import type { Ordering } from "../versions/ordering.ts";
import { judgeVersion } from "../versions/ranges.ts";
import type { Database } from "./database.ts";
import { type PackageRow, releaseKey } from "./tables.ts";

export interface ReleaseMatch {
  readonly advisories: readonly Advisory[];
  /** Why the release may have more advisories than these. */
  readonly unchecked?: string | undefined;
}

const CLEAN: ReleaseMatch = { advisories: [] };

/** Finds the advisories of releases. It throws as its database does. */
export class Matcher {
  readonly #database: Database;
  /** Matches share these, so that thousands of one package's versions don't each hold a copy. */
  readonly #cachedAdvisory = recentCache<string, Advisory>(20_000);
  readonly #cachedMatch = recentCache<string, ReleaseMatch>(20_000);

  constructor(database: Database) {
    this.#database = database;
  }

  /** The part of the database that answers for a release: its PURL type, or an OS package's distribution. */
  partFor(release: Release): { readonly part: string; readonly isMissing: boolean; readonly uncovered?: string } {
    if (!isSystemType(release.type) || !this.#database.hasRanges) {
      const coverage = this.#database.coverage(release.type);
      const uncovered = coverage === "not-covered" ? `the database does not cover ${release.type} packages` : undefined;
      return { part: release.type, isMissing: coverage === "not-synced", uncovered };
    }
    const filing = filingOf(release);
    if (typeof filing === "string") return { part: release.type, isMissing: false, uncovered: filing };
    const part = filing.distribution.key;
    const synced = this.#database.info.ecosystems.find(({ type }) => type === part);
    const isUnknown = synced?.releases?.includes(filing.release) === false;
    const uncovered = isUnknown ? `the database has no advisories for ${labelOf(filing)}` : undefined;
    return { part, isMissing: !synced, uncovered };
  }

  /** False for most releases of a synced type, and far quicker than `match`. */
  mayMatch({ type, name }: Release): boolean {
    return (
      !this.#database.hasRanges ||
      isSystemType(type) ||
      this.#database.table(`packages/${type}`).mayHave(nameKey(type, name))
    );
  }

  /** For a release whose part is synced. The advisories are as stored: the caller applies the corrections. */
  async match(release: Release): Promise<ReleaseMatch> {
    const { type, name, version } = release;
    const filing = isSystemType(type) ? filingOf(release) : undefined;
    if (typeof filing === "object") return this.#matchSystem(filing);
    if (this.#database.coverage(type) !== "synced") throw new GateError("database-partial", `${type} was not synced.`);
    if (!this.#database.hasRanges) {
      const key = releaseKey(type, name, type === "pypi" ? withoutLocalLabel(version) : version);
      const rows = this.#database.table(`releases/${type}`).get(key);
      return { advisories: rows.map(advisoryOf), unchecked: NO_LONGER_INDEXED.get(type) };
    }
    if (!this.mayMatch(release)) return CLEAN;
    const ordering = await loadOrdering(type);
    return this.#cachedMatch(`${type}\t${name}\t${version}`, () =>
      this.#judge(this.#database.packageRows(type, name), version, ordering, judgeVersion),
    );
  }

  async #matchSystem({ distribution: { key, type }, release, names, version }: Filing): Promise<ReleaseMatch> {
    const ordering = await loadOrdering(type);
    return this.#cachedMatch(`${key}\t${release}\t${names.join(" ")}\t${version}`, () => {
      const rows = names.flatMap((name) => this.#database.table(`packages/${key}`).get(`${release}/${name}`));
      const { advisories, unchecked } = this.#judge(rows, version, ordering, judgeSystem);
      return { advisories: advisories.flatMap(splitByCve), unchecked };
    });
  }

  #judge(
    rows: readonly PackageRow[],
    version: string,
    ordering: Ordering | undefined,
    judge: typeof judgeSystem,
  ): ReleaseMatch {
    const advisories: Advisory[] = [];
    let unchecked: string | undefined;
    for (const row of rows) {
      const judgement = judge(version, row.entries, ordering);
      if (judgement.status === "unordered") unchecked ??= unorderedReason(version, row.id);
      if (judgement.status === "affected") advisories.push(this.#advisory(row, judgement.fixedVersion));
    }
    return { advisories, unchecked };
  }

  #advisory({ id, entries }: PackageRow, fixedVersion: string | null): Advisory {
    const labels = [
      aboutUpload(true, entries).isAboutUpload,
      ...entries.map(({ informational }) => informational),
    ].join("");
    return this.#cachedAdvisory(`${id}\t${fixedVersion}\t${labels}`, () => {
      const record = this.#database.storedRecord(id);
      if (!record) throw new GateError("database-damaged", `The database in ${this.#database.folder} has lost ${id}.`);
      return advisoryFrom(record, entries, fixedVersion);
    });
  }
}

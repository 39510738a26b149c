import { join } from "node:path";
import { recordsLacking, withAliases } from "../advisories/corrections.ts";
import { type Filing, filingOf, labelOf } from "../advisories/distributions.ts";
import { NO_LONGER_INDEXED, OSV_ECOSYSTEMS } from "../advisories/ecosystems.ts";
import type { KevEntry } from "../advisories/kev.ts";
import { aboutUpload, advisoryFrom, type NeutralRecord, unorderedReason } from "../advisories/record.ts";
import { judgeSystem, splitByCve } from "../advisories/system.ts";
import { loadOrdering, nameKey } from "../ecosystems/package-types.ts";
import { type Advisory, advisoryOf, type Details } from "../model/advisory.ts";
import { recentCache, unique } from "../model/collections.ts";
import { GateError } from "../model/errors.ts";
import { type Evidence, mergeEvidence, NO_EVIDENCE } from "../model/evidence.ts";
import type { Release } from "../model/package.ts";
import { isSystemType } from "../model/release.ts";
import { compareText } from "../model/text.ts";
import { withoutLocalLabel } from "../versions/local.ts";
import type { Ordering } from "../versions/ordering.ts";
import { judgeVersion } from "../versions/ranges.ts";
import { syncCommand } from "./location.ts";
import { StoreReader } from "./store/reader.ts";
import type { Table } from "./store/table.ts";
import { DATABASE_FILE, type DatabaseInfo, type PackageRow, type Rows, releaseKey } from "./tables.ts";

export interface ReleaseMatch {
  readonly advisories: readonly Advisory[];
  /** Why the release may have more advisories than these. */
  readonly unchecked?: string | undefined;
}

const CLEAN: ReleaseMatch = { advisories: [] };

/**
 * An open offline database. Opening it, and any call that reads it, may throw a `GateError`: `database-missing`,
 * `database-damaged`, `database-version` or `database-unreadable`. Iterators run in code-unit order of their keys,
 * starting at `from`.
 */
export class Database {
  readonly folder: string;
  readonly info: DatabaseInfo;
  readonly #store: StoreReader<DatabaseInfo>;
  readonly #cachedRows = recentCache<string, readonly PackageRow[]>(2000);
  readonly #cachedRecord = recentCache<string, NeutralRecord | undefined>(10_000);
  /** Matches share these, so that thousands of one package's versions don't each hold a copy. */
  readonly #cachedAdvisory = recentCache<string, Advisory>(20_000);
  readonly #cachedMatch = recentCache<string, ReleaseMatch>(20_000);

  constructor(folder: string) {
    this.folder = folder;
    this.#store = new StoreReader(join(folder, DATABASE_FILE), syncCommand(folder));
    this.info = this.#store.about;
  }

  /** `not-synced`: the origin covers this PURL type, and the sync left it out. */
  coverage(type: string): "synced" | "not-synced" | "not-covered" {
    if (this.info.ecosystems.some((ecosystem) => ecosystem.type === type)) return "synced";
    const canBeSynced = this.info.covers.includes(type) && (!this.hasRanges || OSV_ECOSYSTEMS.has(type));
    return canBeSynced ? "not-synced" : "not-covered";
  }

  /** It holds whole records. Otherwise it lists releases, each with its bare CVEs. */
  get hasRanges(): boolean {
    return this.#store.has("records");
  }

  /** The part of the database that answers for a release: its PURL type, or an OS package's distribution. */
  partFor(release: Release): { readonly part: string; readonly isMissing: boolean; readonly uncovered?: string } {
    if (!isSystemType(release.type) || !this.hasRanges) {
      const coverage = this.coverage(release.type);
      const uncovered = coverage === "not-covered" ? `the database does not cover ${release.type} packages` : undefined;
      return { part: release.type, isMissing: coverage === "not-synced", uncovered };
    }
    const filing = filingOf(release);
    if (typeof filing === "string") return { part: release.type, isMissing: false, uncovered: filing };
    const part = filing.distribution.key;
    const synced = this.info.ecosystems.find(({ type }) => type === part);
    const isUnknown = synced?.releases?.includes(filing.release) === false;
    const uncovered = isUnknown ? `the database has no advisories for ${labelOf(filing)}` : undefined;
    return { part, isMissing: !synced, uncovered };
  }

  /** False for most releases of a synced type, and far quicker than `match`. */
  mayMatch({ type, name }: Release): boolean {
    return !this.hasRanges || isSystemType(type) || this.#table(`packages/${type}`).mayHave(nameKey(type, name));
  }

  /** For a release whose part is synced. The advisories are as stored: the caller applies the corrections. */
  async match(release: Release): Promise<ReleaseMatch> {
    const { type, name, version } = release;
    const filing = isSystemType(type) ? filingOf(release) : undefined;
    if (typeof filing === "object") return this.#matchSystem(filing);
    if (this.coverage(type) !== "synced") throw new GateError("database-partial", `${type} was not synced.`);
    if (!this.hasRanges) {
      const key = releaseKey(type, name, type === "pypi" ? withoutLocalLabel(version) : version);
      const rows = this.#table(`releases/${type}`).get(key);
      return { advisories: rows.map(advisoryOf), unchecked: NO_LONGER_INDEXED.get(type) };
    }
    if (!this.mayMatch(release)) return CLEAN;
    const ordering = await loadOrdering(type);
    return this.#cachedMatch(`${type}\t${name}\t${version}`, () =>
      this.#judge(this.packageRows(type, name), version, ordering, judgeVersion),
    );
  }

  async #matchSystem({ distribution: { key, type }, release, names, version }: Filing): Promise<ReleaseMatch> {
    const ordering = await loadOrdering(type);
    return this.#cachedMatch(`${key}\t${release}\t${names.join(" ")}\t${version}`, () => {
      const rows = names.flatMap((name) => this.#table(`packages/${key}`).get(`${release}/${name}`));
      const { advisories, unchecked } = this.#judge(rows, version, ordering, judgeSystem);
      return { advisories: advisories.flatMap(splitByCve), unchecked };
    });
  }

  /** With its EPSS score. A CVE that no feed lists has no evidence, which is an answer. */
  evidence(cve: string): Evidence {
    const attacks = mergeEvidence([NO_EVIDENCE, ...this.#table("attacks").get(cve)]);
    const [epss = attacks.epss, epssPercentile = attacks.epssPercentile] = this.#table("epss").get(cve).at(-1) ?? [];
    return { ...attacks, epss, epssPercentile };
  }

  record(id: string): NeutralRecord | undefined {
    const record = this.storedRecord(id);
    return record && withAliases(record);
  }

  /** Without corrections, which a later release may take back. */
  storedRecord(id: string): NeutralRecord | undefined {
    return this.#cachedRecord(id, () => newest(this.#table("records").get(id)));
  }

  /** Each record that has `id`, in any case, as its id, as an alias or as an upstream id. */
  recordsAbout(id: string): NeutralRecord[] {
    const ids = unique([...this.#table("aliases").get(id.toUpperCase()), ...recordsLacking(id.toUpperCase())]);
    return ids.flatMap((each) => this.record(each) ?? []);
  }

  /** What each record says of a package. */
  packageRows(type: string, name: string): readonly PackageRow[] {
    const key = nameKey(type, name);
    return this.#cachedRows(`${type}\t${key}`, () => this.#table(`packages/${type}`).get(key));
  }

  /** Only a database of VulnCheck's backups has these, in place of records. */
  details(cve: string): Details | undefined {
    return this.#table("details").get(cve)[0];
  }

  kevEntry(cve: string): KevEntry | undefined {
    return this.#table("kev").get(cve)[0];
  }

  *records(from?: string): Generator<NeutralRecord> {
    for (const [, rows] of this.#table("records").entries(from)) {
      const record = newest(rows());
      if (record) yield withAliases(record);
    }
  }

  /** The keys of a table, without the cost of parsing its rows. Those of `aliases` include every record's CVEs. */
  *keys(table: keyof Rows, from?: string): Generator<string> {
    for (const [key] of this.#table(table).entries(from)) yield key;
  }

  /** Any table's rows, with their keys. */
  *rows<Name extends keyof Rows>(table: Name, from?: string): Generator<[key: string, row: Rows[Name]]> {
    for (const [key, rows] of this.#table(table).entries(from)) {
      for (const row of rows()) yield [key, row];
    }
  }

  get bytes(): number {
    return this.#store.bytes;
  }

  /** Reads the whole file, where other calls check only what they use. */
  verify(): void {
    this.#store.verify();
  }

  /** A sync has put another file in this one's place. This one stays readable until it is closed. */
  isReplaced(): boolean {
    return this.#store.isReplaced();
  }

  close(): void {
    this.#store.close();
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
      const record = this.storedRecord(id);
      if (!record) throw new GateError("database-damaged", `The database in ${this.folder} has lost ${id}.`);
      return advisoryFrom(record, entries, fixedVersion);
    });
  }

  #table<Name extends keyof Rows>(name: Name): Table<Rows[Name]> {
    return this.#store.table(name);
  }
}

function newest(revisions: readonly NeutralRecord[]): NeutralRecord | undefined {
  return revisions.toSorted((a, b) => compareText(b.modified ?? "", a.modified ?? ""))[0];
}

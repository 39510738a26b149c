import { join } from "node:path";
import { recordsLacking, withAliases } from "../advisories/corrections.ts";
import { OSV_ECOSYSTEMS } from "../advisories/ecosystems.ts";
import type { KevEntry } from "../advisories/kev.ts";
import type { NeutralRecord } from "../advisories/record.ts";
import { nameKey } from "../ecosystems/package-types.ts";
import type { Details } from "../model/advisory.ts";
import { recentCache, unique } from "../model/collections.ts";
import { type Evidence, mergeEvidence, NO_EVIDENCE } from "../model/evidence.ts";
import { compareText } from "../model/text.ts";
import { syncCommand } from "./location.ts";
import { Matcher } from "./matcher.ts";
import { StoreReader } from "./store/reader.ts";
import type { Table } from "./store/table.ts";
import { DATABASE_FILE, type DatabaseInfo, type PackageRow, type Rows } from "./tables.ts";

/**
 * An open offline database. Opening it, and any call that reads it, may throw a `GateError`: `database-missing`,
 * `database-damaged`, `database-version` or `database-unreadable`. Iterators run in code-unit order of their keys,
 * starting at `from`.
 */
export class Database {
  readonly folder: string;
  readonly info: DatabaseInfo;
  readonly matcher: Matcher = new Matcher(this);
  readonly #store: StoreReader<DatabaseInfo>;
  readonly #cachedRows = recentCache<string, readonly PackageRow[]>(2000);
  readonly #cachedRecord = recentCache<string, NeutralRecord | undefined>(10_000);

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

  /** With its EPSS score. A CVE that no feed lists has no evidence, which is an answer. */
  evidence(cve: string): Evidence {
    const attacks = mergeEvidence([NO_EVIDENCE, ...this.table("attacks").get(cve)]);
    const [epss = attacks.epss, epssPercentile = attacks.epssPercentile] = this.table("epss").get(cve).at(-1) ?? [];
    return { ...attacks, epss, epssPercentile };
  }

  record(id: string): NeutralRecord | undefined {
    const record = this.storedRecord(id);
    return record && withAliases(record);
  }

  /** Without corrections, which a later release may take back. */
  storedRecord(id: string): NeutralRecord | undefined {
    return this.#cachedRecord(id, () => newest(this.table("records").get(id)));
  }

  /** Each record that has `id`, in any case, as its id, as an alias or as an upstream id. */
  recordsAbout(id: string): NeutralRecord[] {
    const ids = unique([...this.table("aliases").get(id.toUpperCase()), ...recordsLacking(id.toUpperCase())]);
    return ids.flatMap((each) => this.record(each) ?? []);
  }

  /** What each record says of a package. */
  packageRows(type: string, name: string): readonly PackageRow[] {
    const key = nameKey(type, name);
    return this.#cachedRows(`${type}\t${key}`, () => this.table(`packages/${type}`).get(key));
  }

  /** Only a database of VulnCheck's backups has these, in place of records. */
  details(cve: string): Details | undefined {
    return this.table("details").get(cve)[0];
  }

  kevEntry(cve: string): KevEntry | undefined {
    return this.table("kev").get(cve)[0];
  }

  *records(from?: string): Generator<NeutralRecord> {
    for (const [, rows] of this.table("records").entries(from)) {
      const record = newest(rows());
      if (record) yield withAliases(record);
    }
  }

  /** The keys of a table, without the cost of parsing its rows. Those of `aliases` include every record's CVEs. */
  *keys(table: keyof Rows, from?: string): Generator<string> {
    for (const [key] of this.table(table).entries(from)) yield key;
  }

  /** Any table's rows, with their keys. */
  *rows<Name extends keyof Rows>(table: Name, from?: string): Generator<[key: string, row: Rows[Name]]> {
    for (const [key, rows] of this.table(table).entries(from)) {
      for (const row of rows()) yield [key, row];
    }
  }

  table<Name extends keyof Rows>(name: Name): Table<Rows[Name]> {
    return this.#store.table(name);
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
}

function newest(revisions: readonly NeutralRecord[]): NeutralRecord | undefined {
  return revisions.toSorted((a, b) => compareText(b.modified ?? "", a.modified ?? ""))[0];
}

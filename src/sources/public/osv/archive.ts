import { setImmediate } from "node:timers/promises";
import { recordFromOsv } from "../../../advisories/osv.ts";
import { OsvRecord } from "../../../advisories/osv-schema.ts";
import type { AffectedReleases } from "../../../advisories/record.ts";
import { type AddRow, addRecord } from "../../../database/tables.ts";
import { nameKey } from "../../../ecosystems/package-types.ts";
import { entriesOf } from "../../../files/zip.ts";
import { groupBy } from "../../../model/collections.ts";
import { pacer } from "../../../model/pacer.ts";
import { plural } from "../../../model/text.ts";
import { checkedJson, invalidFeed } from "../../invalid-feed.ts";
import type { SyncJob } from "../../sync-job.ts";

export interface Imported {
  readonly records: number;
  /** The last change to any of them. */
  readonly newest: string;
  /** Of a distribution. */
  readonly releases: readonly string[];
}

/** Adds the records of one of OSV's `all.zip` files. `type` is its PURL type, or the key of its distribution. */
export async function importArchive({ add, runtime }: SyncJob, type: string, file: string): Promise<Imported> {
  let [seen, records, newest] = [0, 0, ""];
  const releases = new Set<string>();
  const isTimeToYield = pacer();
  for await (const entry of entriesOf(file)) {
    seen++;
    if (isTimeToYield()) {
      runtime.log.progress(
        `Indexing ${type}: ${Math.floor((100 * seen) / entry.total)}% of ${plural(entry.total, "record")}`,
      );
      await setImmediate();
    }
    if (!entry.name.endsWith(".json")) continue;
    const record = recordFromOsv(checkedJson(OsvRecord, entry.bytes(), entry.name));
    // An ecosystem is indexed from its own archive alone, though a record may name packages of several.
    const own = record?.affected.filter((affected) => (affected.system?.distribution ?? affected.type) === type) ?? [];
    if (!record || own.length === 0) continue;
    // A distribution's record lists every release and build, and its rows hold all that a match needs.
    addRecord(add, { ...record, affected: record.affected.filter(({ system }) => !system) });
    indexPackages(add, type, record.id, own);
    for (const { system } of own) if (system) releases.add(system.release);
    records++;
    if (record.modified && record.modified > newest) newest = record.modified;
  }
  if (records === 0) throw invalidFeed(`it holds no advisory about ${type} packages`);
  return { records, newest, releases: [...releases].sort() };
}

function indexPackages(add: AddRow, type: string, id: string, own: readonly AffectedReleases[]): void {
  const keyOf = ({ system, name }: AffectedReleases): string =>
    system ? `${system.release}/${name}` : nameKey(type, name);
  for (const [key, entries] of groupBy(own, keyOf)) {
    add(`packages/${type}`, key, { id, entries: entries.map(({ type: _type, system: _system, ...entry }) => entry) });
  }
}

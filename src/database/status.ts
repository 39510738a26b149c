import { dataWarnings } from "../advisories/freshness.ts";
import type { Diagnostic } from "../model/diagnostic.ts";
import { MIB } from "../model/limits.ts";
import { plainLine, plural } from "../model/text.ts";
import { ageOf, datasetsFor, spanOf } from "./age.ts";
import type { Database } from "./database.ts";
import { FORMAT_VERSION } from "./store/format.ts";
import type { DatabaseInfo } from "./tables.ts";

/** What `db status --format json` prints. */
export interface DatabaseStatus extends Omit<DatabaseInfo, "covers"> {
  readonly schemaVersion: 1;
  readonly folder: string;
  readonly formatVersion: number;
  readonly bytes: number;
  readonly ageSeconds: number;
  readonly stale: boolean;
  /** PURL types that the origin covers, and that a scan can't check with this database. */
  readonly notSynced: readonly string[];
  /** Warnings about feeds that are small or old. */
  readonly diagnostics: readonly Diagnostic[];
}

export function statusOf(database: Database, now: Date, stale: boolean): DatabaseStatus {
  const { covers, ...info } = database.info;
  const datasets = datasetsFor(database);
  return {
    schemaVersion: 1,
    folder: database.folder,
    formatVersion: FORMAT_VERSION,
    bytes: database.bytes,
    ageSeconds: Math.floor(ageOf(database, now) / 1000),
    stale,
    ...info,
    datasets,
    notSynced: covers.filter((type) => database.coverage(type) === "not-synced"),
    diagnostics: dataWarnings(datasets, now),
  };
}

export function statusText(status: DatabaseStatus): string {
  const age = `${spanOf(Math.max(0, status.ageSeconds) * 1000)} ago${status.stale ? ", stale" : ""}`;
  const dated = (asOf?: string | null): string => (asOf ? ` of ${asOf.slice(0, 10)}` : "");
  const ecosystems = status.ecosystems.map(
    ({ type, records, asOf, syncedAt }) =>
      `${type.padEnd(9)} ${plural(records, "record")}${dated(asOf)}${syncedAt ? `, kept from the sync${dated(syncedAt)}` : ""}`,
  );
  const sections: [string, string[]][] = [
    ["Database", [`${status.folder} (${(status.bytes / MIB).toFixed(1)} MiB, format ${status.formatVersion})`]],
    ["Synced", [`${status.syncedAt.replace(/\.\d+Z$/, "Z")} (${age})`]],
    ["Origin", [status.origin]],
    ["Ecosystems", ecosystems],
    ["Not synced", status.notSynced.length > 0 ? [status.notSynced.join(", ")] : []],
    ["Lacks", status.lacks.length > 0 ? [status.lacks.join(", ")] : []],
    ["Data", status.datasets.map(({ name, asOf, attribution }) => `${name}${dated(asOf)}: ${attribution}`)],
    ["Warning", status.diagnostics.map(({ message }) => message)],
  ];
  const lines = sections.flatMap(([label, values]) =>
    values.map((value, index) => `${(index === 0 ? label : "").padEnd(12)}${plainLine(value)}\n`),
  );
  return lines.join("");
}

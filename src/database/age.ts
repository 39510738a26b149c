import { oldest } from "../advisories/freshness.ts";
import { GateError } from "../model/errors.ts";
import type { Dataset } from "../model/report.ts";
import { plural } from "../model/text.ts";
import { DAY_MS, parseDuration } from "../model/time.ts";
import type { Database } from "./database.ts";
import { resyncCommand } from "./location.ts";

const UNITS = [
  ["day", DAY_MS],
  ["hour", 3_600_000],
  ["minute", 60_000],
] as const;

/** How far ahead of this machine's clock the syncing machine's may be. */
const CLOCK_SKEW_MS = DAY_MS;

/** From the value of `--max-db-age`. */
export function maxAgeOf(option = "7d"): number {
  return parseDuration(option);
}

export function ageOf({ info }: Database, now: Date): number {
  return now.getTime() - Date.parse(info.syncedAt);
}

/** When the oldest of these PURL types was synced. Default: of all that it holds. */
export function syncTime(database: Database, types?: ReadonlySet<string>): string {
  return oldestOf(database, types, "syncedAt") ?? database.info.syncedAt;
}

/** What answers about these PURL types rest on, with the advisories dated by the oldest of them. Default: all. */
export function datasetsFor(database: Database, types?: ReadonlySet<string>): Dataset[] {
  const asOf = oldestOf(database, types, "asOf");
  return database.info.datasets.map((dataset, index) => (index === 0 && asOf ? { ...dataset, asOf } : dataset));
}

/** The `database-stale` error, when the database, or its part on `types`, is too old or its age can't be told. */
export function staleness(
  database: Database,
  maxAgeMs: number,
  now: Date,
  types?: ReadonlySet<string>,
): GateError | undefined {
  const syncedAt = syncTime(database, types);
  const age = now.getTime() - Date.parse(syncedAt);
  if (age <= maxAgeMs && age >= -CLOCK_SKEW_MS) return undefined;
  const part = database.info.ecosystems.filter((ecosystem) => ecosystem.syncedAt === syncedAt).map(({ type }) => type);
  const problem =
    age < 0
      ? `is dated ${syncedAt}, in the future. Set the clock, or run`
      : `was synced ${spanOf(age)} ago, and the limit is ${spanOf(maxAgeMs)} (--max-db-age). Run`;
  const subject = part.length > 0 ? `The database's data on ${part.join(", ")}` : "The database";
  return new GateError("database-stale", `${subject} ${problem} \`${resyncCommand(database)}\`.`);
}

export function spanOf(milliseconds: number): string {
  const [unit, size] = UNITS.find(([, each]) => milliseconds >= each) ?? ["second", 1000];
  return plural(Math.round((milliseconds / size) * 10) / 10, unit);
}

function oldestOf(
  { info }: Database,
  types: ReadonlySet<string> | undefined,
  date: "syncedAt" | "asOf",
): string | undefined {
  return oldest(info.ecosystems.filter(({ type }) => types?.has(type) ?? true).map((ecosystem) => ecosystem[date]));
}

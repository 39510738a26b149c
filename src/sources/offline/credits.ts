import { creditOf } from "../../advisories/freshness.ts";
import { datasetsFor, syncTime } from "../../database/age.ts";
import type { Database } from "../../database/database.ts";
import type { SourceCredit } from "../../model/report.ts";

/** Dated by the PURL types that were asked about. Default: all that it holds. */
export function creditFor(database: Database | undefined, types?: ReadonlySet<string>): SourceCredit {
  if (!database) return { name: "offline", asOf: null, datasets: [] };
  return creditOf("offline", syncTime(database, types), datasetsFor(database, types));
}

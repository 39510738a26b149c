import type { Database } from "../../database/database.ts";
import { loadOrdering } from "../../ecosystems/package-types.ts";
import type { Details } from "../../model/advisory.ts";
import { unique } from "../../model/collections.ts";
import type { Ordering } from "../../versions/ordering.ts";

/** By PURL type. */
export type Orderings = ReadonlyMap<string, Ordering | undefined>;

/** A record's feed is the database that its id comes from: `ghsa`, `pysec`, `mal` and so on. */
export function feedOf(id: string): string {
  return (id.split("-", 1)[0] ?? id).toLowerCase();
}

export function feedsIn(database: Database): string[] {
  const feeds: string[] = [];
  let [id] = database.keys("records");
  while (id !== undefined) {
    feeds.push(feedOf(id));
    // `.` follows `-`, so this skips the rest of the feed.
    [id] = database.keys("records", id.includes("-") ? id.replace(/-.*/s, ".") : `${id} `);
  }
  return unique(feeds).sort();
}

/** All that a record may need, since it can name packages of ecosystems that were not synced. */
export async function loadOrderings({ info }: Database): Promise<Orderings> {
  return new Map(await Promise.all(info.covers.map(async (type) => [type, await loadOrdering(type)] as const)));
}

/** A package's namespace stands for its vendor, and the rest of its name for the product. */
export function vendorAndProduct(name: string): { readonly vendor: string | undefined; readonly product: string } {
  // A Go module's path may end in its major version.
  const path = name.replace(/(?<=\/.+)\/v\d+$/, "");
  const cut = Math.max(path.lastIndexOf("/"), path.lastIndexOf(":"));
  return { vendor: cut > 0 ? path.slice(0, cut).replace(/^@/, "") : undefined, product: path.slice(cut + 1) };
}

export type Cvss = { version: string; vectorString: string; baseScore: number; baseSeverity: string };

export function cvssOf({ cvss, cvssVector, severity }: Details): Cvss | undefined {
  const version = /^CVSS:(\d\.\d)/.exec(cvssVector ?? "")?.[1];
  if (cvss === null || cvssVector === null || version === undefined) return undefined;
  return { version, vectorString: cvssVector, baseScore: cvss, baseSeverity: severity.toUpperCase() };
}

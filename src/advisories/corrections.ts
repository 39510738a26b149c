import { loadOrdering, nameKey } from "../ecosystems/package-types.ts";
import type { Advisory } from "../model/advisory.ts";
import { groupBy, unique } from "../model/collections.ts";
import { idsOf } from "../model/finding.ts";
import type { Release } from "../model/package.ts";
import { judgeVersion } from "../versions/ranges.ts";
import table from "./corrections.json" with { type: "json" };
import { aboutUpload } from "./record.ts";
import { versionsIn } from "./spans.ts";

// Corrections apply to what is read, never to what is stored, so they reach a database of any age.

/** Releases that records are wrong about. */
interface Mistake {
  readonly ids: readonly string[];
  readonly type: string;
  readonly name: string;
  /** As `versionsIn` reads them. */
  readonly versions: readonly string[];
  /** Only the versions that are written with it are meant, as when a tag came back under another name. */
  readonly prefix?: string;
  readonly source: string;
}

interface Corrections {
  /** Records of a CVE that they don't name as an alias, mostly since the package only bundles the flawed library. */
  readonly aliases: readonly { readonly id: string; readonly cve: string; readonly source: string }[];
  /** Releases that have the fix, or were restored, though a range covers them. */
  readonly backports: readonly Mistake[];
  /** Hijacked releases, whose records have no title to say so, and may cover sound releases too. */
  readonly hijacks: readonly Mistake[];
}

export const CORRECTIONS: Corrections = table;

const BY_RECORD = groupBy(CORRECTIONS.aliases, ({ id }) => id);

export function missingAliases(id: string): string[] {
  return BY_RECORD.get(id)?.map(({ cve }) => cve) ?? [];
}

/** The ids of the records that should name `cve` as an alias. */
export function recordsLacking(cve: string): string[] {
  return CORRECTIONS.aliases.flatMap((entry) => (entry.cve === cve ? entry.id : []));
}

export function isHijackRecord(id: string): boolean {
  return CORRECTIONS.hijacks.some(({ ids }) => ids.includes(id));
}

export function withAliases<Record extends Pick<Advisory, "id" | "aliases">>(record: Record): Record {
  const missing = idsOf(record)
    .flatMap(missingAliases)
    .filter((cve) => cve !== record.id);
  return missing.length > 0 ? { ...record, aliases: unique([...record.aliases, ...missing]) } : record;
}

/** What the advisories should have said of a release. Correcting twice changes nothing. */
export async function corrected(advisories: readonly Advisory[], release: Omit<Release, "purl">): Promise<Advisory[]> {
  if (advisories.length === 0) return [];
  const fixed = await mistakesAbout(CORRECTIONS.backports, release);
  const hijacked = await mistakesAbout(CORRECTIONS.hijacks, release);
  return advisories
    .map(withAliases)
    .filter((advisory) => !mistakeIn(advisory, fixed))
    .map((advisory) => {
      const hijack = mistakeIn(advisory, hijacked);
      if (!hijack) return advisory;
      const title = advisory.title ?? `Hijacked release of ${release.name}`;
      return { ...advisory, malicious: true, title, ...aboutUpload(true, versionsIn(hijack.versions)) };
    });
}

function mistakeIn(advisory: Advisory, mistakes: readonly Mistake[]): Mistake | undefined {
  return mistakes.find(({ ids }) => ids.some((id) => idsOf(advisory).includes(id)));
}

async function mistakesAbout(
  mistakes: readonly Mistake[],
  { type, name, version }: Omit<Release, "purl">,
): Promise<Mistake[]> {
  const own = mistakes.filter((each) => each.type === type && nameKey(type, each.name) === nameKey(type, name));
  const ordering = own.length > 0 ? await loadOrdering(type) : undefined;
  return own.filter(
    ({ versions, prefix = "" }) =>
      version.startsWith(prefix) && judgeVersion(version, versionsIn(versions), ordering).status === "affected",
  );
}

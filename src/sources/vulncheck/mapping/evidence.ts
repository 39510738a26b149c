import { isWebUrl } from "../../../model/advisory.ts";
import type { Evidence, ExploitReference, KevListing, Maturity } from "../../../model/evidence.ts";
import { dayIn } from "../../../model/time.ts";
import type { ExploitDocument } from "../api/wire/indices.ts";

/** A famous CVE has hundreds, and a report has use for the strongest few. */
const MAX_EXPLOITS = 50;

export function exploitReference(
  source: string,
  name: string | null | undefined,
  url: string | null | undefined,
  maturity: ExploitReference["maturity"],
): ExploitReference {
  return { source: source.toLowerCase(), name: name || source, url: url && isWebUrl(url) ? url : null, maturity };
}

export function evidenceIn(document: ExploitDocument): Evidence {
  const kevListings = listingsIn(document);
  const exploits = strongest(
    (document.exploits ?? []).map(({ refsource, name, url, exploit_maturity: maturity }) =>
      exploitReference(refsource || "vulncheck", name, url, isWeaponized(maturity) ? "weaponized" : "poc"),
    ),
  );
  return {
    kev: kevListings.length > 0,
    exploited: kevListings.length > 0 || isReportedExploited(document),
    ransomware: Boolean(document.reported_exploited_by_ransomware),
    maturity: maturityOf(document, exploits),
    epss: document.epss?.epss_score ?? null,
    epssPercentile: document.epss?.epss_percentile ?? null,
    kevListings,
    exploits,
  };
}

function strongest(exploits: ExploitReference[]): ExploitReference[] {
  if (exploits.length <= MAX_EXPLOITS) return exploits;
  return exploits
    .toSorted((a, b) => Number(isWeaponized(b.maturity)) - Number(isWeaponized(a.maturity)))
    .slice(0, MAX_EXPLOITS);
}

function listingsIn({ inKEV, inVCKEV, inSVCKEV, timeline }: ExploitDocument): KevListing[] {
  const listings: KevListing[] = [];
  if (inKEV) listings.push({ list: "cisa", added: dayIn(timeline?.cisa_kev_date_added) });
  if (inVCKEV || inSVCKEV) {
    const added = dayIn(timeline?.vulncheck_kev_date_added) ?? dayIn(timeline?.svc_kev_date_added);
    listings.push({ list: "vulncheck", added });
  }
  return listings;
}

function isReportedExploited(document: ExploitDocument): boolean {
  return [
    document.reported_exploited,
    document.reported_exploited_by_threat_actors,
    document.reported_exploited_by_ransomware,
    document.reported_exploited_by_botnets,
    document.reported_exploited_by_honeypot_service,
    document.reported_exploited_by_vulncheck_canaries,
  ].some(Boolean);
}

/** A maturity that is new to us still means that an exploit exists. */
function maturityOf(document: ExploitDocument, exploits: readonly ExploitReference[]): Maturity {
  const stated = document.max_exploit_maturity?.toLowerCase();
  if (document.weaponized_exploit_found || [stated, ...exploits.map(({ maturity }) => maturity)].some(isWeaponized)) {
    return "weaponized";
  }
  const exists = document.public_exploit_found || document.commercial_exploit_found || exploits.length > 0;
  return exists || (stated && stated !== "none" && stated !== "unreported") ? "poc" : "none";
}

function isWeaponized(maturity: string | null | undefined): boolean {
  return maturity?.toLowerCase() === "weaponized";
}

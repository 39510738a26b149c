import { isMalware } from "../../../advisories/malware.ts";
import { type Advisory, advisoryOf, isCve, isWebUrl, MALWARE_ID } from "../../../model/advisory.ts";
import { uniqueBy } from "../../../model/collections.ts";
import type { PurlRow } from "../api/wire/purls.ts";

export function advisoriesIn(rows: readonly PurlRow[]): Advisory[] {
  const all = rows.flatMap((row) => {
    const listed = row.advisories?.length ? row.advisories.map(withSafeLinks) : bareAdvisories(row);
    const unnamedMalware = row.research_attributes?.is_malicious && !listed.some(({ malicious }) => malicious);
    return unnamedMalware ? [...listed, malware(row)] : listed;
  });
  return uniqueBy(all, ({ id, fixedVersion }) => `${id} ${fixedVersion}`);
}

function withSafeLinks(advisory: Advisory): Advisory {
  return { ...advisory, references: advisory.references.filter(isWebUrl) };
}

/** `cves` and `vulnerabilities` should agree. Where they don't, both count. */
function bareAdvisories({ cves, vulnerabilities }: PurlRow): Advisory[] {
  const detected = (vulnerabilities ?? []).map(({ detection, fixed_version }) => bare(detection, fixed_version));
  const ids = new Set(detected.map(({ id }) => id));
  const named = (cves ?? []).map((cve): Advisory => ({ ...bare(cve, null), isFixUnknown: true }));
  return [...detected, ...named.filter(({ id }) => id !== "" && !ids.has(id))];
}

function bare(detection: string, fix: string | null | undefined): Advisory {
  const written = detection.trim();
  const id = isCve(written.toUpperCase()) ? written.toUpperCase() : written;
  return advisoryOf({ id, fixedVersion: fix?.trim() || null, malicious: isMalware({ id }) });
}

function malware({ research_attributes: research }: PurlRow): Advisory {
  const notes = [
    research?.malicious_source && `Reported by ${research.malicious_source}.`,
    research?.squatted_package && `It imitates ${research.squatted_package}.`,
  ];
  const description = notes.filter(Boolean).join(" ") || null;
  // A row has no range. Only for a squatter's name is it known that every version is meant.
  const reach = research?.squatted_package ? ({ isAboutUpload: true } as const) : {};
  return advisoryOf({ id: MALWARE_ID, title: "Malicious package", description, malicious: true, ...reach });
}

import { mergeDetails } from "../../model/advisory.ts";
import { groupBy, unique, uniqueBy } from "../../model/collections.ts";
import { hasErrors } from "../../model/diagnostic.ts";
import { type Evidence, mergeEvidence, NO_EVIDENCE, UNKNOWN_EVIDENCE } from "../../model/evidence.ts";
import { type AffectedPackage, type Explanation, type ExplanationPart, eventAt } from "../../model/explanation.ts";
import { compareText } from "../../model/text.ts";

const LISTED_ON = { cisa: "Added to CISA KEV", vulncheck: "Added to VulnCheck KEV" };

/** The feeds score and list CVEs that no advisory describes, such as those of appliances. */
export function isKnown({ details, evidence, packages }: ExplanationPart): boolean {
  const hasFacts = ({ exploited, maturity, epss }: Evidence): boolean =>
    exploited === true || maturity === "weaponized" || maturity === "poc" || epss !== null;
  return details.length > 0 || packages.length > 0 || evidence.some(hasFacts);
}

export function mergeParts(id: string, parts: readonly ExplanationPart[]): Explanation {
  const diagnostics = uniqueBy(
    parts.flatMap((part) => part.diagnostics),
    ({ message }) => message,
  );
  const answers = parts.flatMap((part) => part.evidence);
  const evidence = mergeEvidence(
    answers.length > 0 ? answers : [hasErrors(diagnostics) ? UNKNOWN_EVIDENCE : NO_EVIDENCE],
  );
  const events = [
    ...parts.flatMap((part) => part.timeline),
    ...evidence.kevListings.flatMap(({ list, added }) => eventAt(added, LISTED_ON[list])),
  ];
  return {
    schemaVersion: 1,
    id,
    aliases: unique(parts.flatMap((part) => part.ids))
      .filter((alias) => alias !== id)
      .sort(),
    ...mergeDetails(parts.flatMap((part) => part.details)),
    ...evidence,
    exploits: evidence.exploits.toSorted((a, b) => Number(a.maturity === "poc") - Number(b.maturity === "poc")),
    malicious: parts.some((part) => part.malicious),
    attackers: parts.flatMap((part) => part.attackers),
    timeline: uniqueBy(
      events.sort((a, b) => compareText(a.date, b.date)),
      ({ event }) => event,
    ),
    packages: mergePackages(parts.flatMap((part) => part.packages)),
    sources: parts.map((part) => part.credit),
    diagnostics,
  };
}

function mergePackages(packages: readonly AffectedPackage[]): AffectedPackage[] {
  return [...groupBy(packages, ({ type, name }) => `${type} ${name}`).values()].map((entries) => {
    const { type = null, name = "" } = entries[0] ?? {};
    const ranges = uniqueBy(
      entries.flatMap((entry) => entry.ranges),
      (range) => JSON.stringify(range),
    );
    // For reading only, so digits in natural order will do for every ecosystem.
    ranges.sort((a, b) => (a.introduced ?? "").localeCompare(b.introduced ?? "", "en", { numeric: true }));
    return { type, name, ranges, versions: unique(entries.flatMap((entry) => entry.versions)) };
  });
}

import type { Exemption } from "../../model/finding.ts";
import type { FleetFinding, FleetRepository } from "../../model/fleet.ts";
import type { Package } from "../../model/package.ts";
import { placeKey } from "../../model/release.ts";
import { fixFinder } from "../groups.ts";
import { evidenceSentence, packageLabel } from "../wording.ts";

/** A finding, a violation, or a mere sighting of a package that was asked for. */
export interface FleetEntry {
  readonly package: Pick<Package, "name" | "version" | "purl" | "file" | "line">;
  readonly id: string;
  readonly status: FleetFinding["status"] | "present" | "unchecked";
  readonly evidence: string;
  readonly fix: FleetRepository["fixes"][number] | undefined;
  readonly exemption: Exemption | null;
  readonly finding?: FleetFinding;
}

/** With `sightings`, also the packages that were asked for and have no finding. */
export function entriesOf(
  { findings, violations, fixes, packages, unchecked }: FleetRepository,
  sightings = false,
): FleetEntry[] {
  const fixOf = fixFinder(fixes);
  const bare = { id: "", fix: undefined, exemption: null };
  const entries: FleetEntry[] = [
    ...findings.map((finding) => {
      const { id, status, exemption, package: owner } = finding;
      return {
        id,
        status,
        exemption,
        package: owner,
        evidence: evidenceSentence(finding),
        fix: fixOf(owner),
        finding,
      };
    }),
    ...violations.map(({ rule, message, ...rest }) => ({ ...rest, id: rule, evidence: message, fix: undefined })),
  ];
  const told = new Set(entries.map((entry) => placeKey(entry.package)));
  const unseen = new Set(unchecked.map(({ purl = "", file }) => placeKey({ purl, file })));
  const present = sightings
    ? (packages ?? []).filter((one) => !told.has(placeKey(one)) && !unseen.has(placeKey(one)))
    : [];
  return [
    ...entries,
    ...present.map((one): FleetEntry => ({ ...bare, package: one, status: "present", evidence: "No findings" })),
    ...unchecked.map(
      ({ name, file, line, purl = "", reason }): FleetEntry => ({
        ...bare,
        package: { name, version: "", purl, file, line },
        status: "unchecked",
        evidence: reason,
      }),
    ),
  ];
}

export function blockingEntries(repository: FleetRepository): FleetEntry[] {
  return entriesOf(repository).filter(({ status }) => status === "blocking");
}

export function entryLabel(entry: FleetEntry): string {
  return packageLabel(entry.package).trim();
}

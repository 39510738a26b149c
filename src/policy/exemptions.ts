import { packageKey } from "../ecosystems/package-types.ts";
import { foldersUpFrom } from "../files/paths.ts";
import type { Code } from "../model/code.ts";
import { append, groupBy, memoryByOwner, remember } from "../model/collections.ts";
import { type Diagnostic, warningDiagnostic } from "../model/diagnostic.ts";
import { type Exemption, idsOf, type Occurrence } from "../model/finding.ts";
import { daysBetween } from "../model/time.ts";
import { overLimit } from "./limits.ts";
import { isRange, type Policy, versionKey, type Waiver } from "./policy.ts";

const EXPIRY_NOTICE_DAYS = 14;

/** Waivers for the same id, package and path, which cover the same findings. */
type Twins = readonly Waiver[];

export function exemptionFinder(policy: Policy, today: string): (occurrence: Occurrence) => Exemption | null {
  const twinsOn = twinFinder(policy.waivers);
  const positions = new Map(policy.waivers.map((waiver, position) => [waiver, position]));
  const rememberStanding = memoryByOwner<string, Waiver[]>();
  return (occurrence) => {
    const { flaw } = occurrence;
    const [waiver] = twinsOn(occurrence)
      .flatMap((twins) =>
        rememberStanding(twins, groundsOf(occurrence), () =>
          twins.filter((one) => !objection(one, occurrence, today)).slice(0, 1),
        ),
      )
      .sort((a, b) => (positions.get(a) ?? 0) - (positions.get(b) ?? 0));
    if (waiver) {
      const { reason, file, expires, approvedBy } = waiver;
      return { kind: "waiver", reason, file, expires, ...(approvedBy && { approvedBy }) };
    }
    return flaw.malicious ? null : (policy.vexJudge?.exemptionOf(occurrence) ?? null);
  };
}

/** Says which waivers have run out, will soon, or were refused, and which match nothing if the scan `sawEverything`. */
export function waiverWarnings(
  occurrences: readonly Occurrence[],
  policy: Policy,
  today: string,
  sawEverything: boolean,
): Diagnostic[] {
  if (policy.waivers.length === 0) return [];
  const twinsOn = twinFinder(policy.waivers);
  const covered = new Map<Twins, Map<string, Occurrence>>();
  for (const occurrence of occurrences) {
    for (const twins of twinsOn(occurrence))
      remember(covered, twins, () => new Map()).set(groundsOf(occurrence), occurrence);
  }
  const casesOf = new Map([...covered].flatMap(([twins, cases]) => twins.map((waiver) => [waiver, cases] as const)));
  return policy.waivers.flatMap((waiver) => {
    if (isRange(waiver.package?.version))
      return warn(
        "waiver-range",
        waiver,
        "has a range for its version, so it waives nothing. Name one version, or none.",
      );
    const concerned = [...(casesOf.get(waiver)?.values() ?? [])];
    if (waiver.isShared && concerned.length === 0) return [];
    const [refusal] = concerned.flatMap((occurrence) => objection(waiver, occurrence, today) ?? []);
    // A waiver can go in ahead of its package.
    const isFresh = waiver.granted !== null && daysBetween(waiver.granted, today) < EXPIRY_NOTICE_DAYS;
    const unused =
      sawEverything && !isFresh ? warn("waiver-unused", waiver, "matches no finding, and can be removed.") : undefined;
    return expiry(waiver, today) ?? refusal ?? (concerned.length > 0 ? nearExpiry(waiver, today) : unused) ?? [];
  });
}

/** Finds the waivers that cover an occurrence, without trying those of other flaws, releases or folders. */
function twinFinder(waivers: readonly Waiver[]): (occurrence: Occurrence) => Twins[] {
  const shelves = new Map<string, Map<string, Twins[]>>();
  const keyOf = ({ id, package: selector }: Pick<Waiver, "id" | "package">): string =>
    `${id.toUpperCase()}\n${selector && `${packageKey(selector)}\n${selector.version && versionKey(selector.version)}`}`;
  for (const twins of groupBy(waivers, (waiver) => `${keyOf(waiver)}\n${waiver.file}\n${waiver.path}`).values()) {
    const [first] = twins;
    if (first)
      append(
        remember(shelves, keyOf(first), () => new Map<string, Twins[]>()),
        first.within,
        twins,
      );
  }
  if (shelves.size === 0) return () => [];
  return ({ flaw, package: dependency }) => {
    const { type, name, file } = dependency;
    const selectors = [null, { type, name, version: null }, dependency];
    return idsOf(flaw)
      .flatMap((id) => selectors.flatMap((selector) => shelves.get(keyOf({ id, package: selector })) ?? []))
      .flatMap((shelf) => foldersUpFrom(file).flatMap((folder) => shelf.get(folder) ?? []))
      .filter(([first]) => first?.appliesIn(file));
  };
}

/** The same text for occurrences that `objection` can't tell apart. */
function groundsOf({ flaw: { id, malicious, kevListings }, package: { purl } }: Occurrence): string {
  return `${malicious} ${kevListings.map(({ added }) => added).join()} ${id === "deny" ? purl : ""}`;
}

/** Why a waiver that names this flaw does not hold. */
function objection(waiver: Waiver, occurrence: Occurrence, today: string): Diagnostic | undefined {
  const { flaw } = occurrence;
  const excess = overLimit(waiver, occurrence, today);
  if (excess) return warn("waiver-over-limit", waiver, `does not hold: ${excess}`);
  if (flaw.malicious && !waiver.package) {
    return warn("waiver-needs-package", waiver, "is for malware, so it must name the package too.");
  }
  const { granted } = waiver;
  const listing = flaw.kevListings.find(({ added }) => granted !== null && added !== null && added > granted);
  if (listing) {
    return warn(
      "waiver-lapsed",
      waiver,
      `has lapsed: it was granted on ${granted}, and the flaw entered a KEV list on ${listing.added}.`,
    );
  }
  return expiry(waiver, today);
}

function expiry(waiver: Waiver, today: string): Diagnostic | undefined {
  return waiver.expires < today ? warn("waiver-expired", waiver, `expired on ${waiver.expires}.`) : undefined;
}

function nearExpiry(waiver: Waiver, today: string): Diagnostic | undefined {
  return daysBetween(today, waiver.expires) <= EXPIRY_NOTICE_DAYS
    ? warn("waiver-expiring", waiver, `expires soon, on ${waiver.expires}.`)
    : undefined;
}

function warn(code: Code, waiver: Waiver, problem: string): Diagnostic {
  return warningDiagnostic(code, `The waiver for ${waiver.id} ${problem}`, waiver);
}

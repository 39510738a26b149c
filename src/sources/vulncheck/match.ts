import { NO_LONGER_INDEXED } from "../../advisories/ecosystems.ts";
import type { Advisory } from "../../model/advisory.ts";
import { unique } from "../../model/collections.ts";
import { errorDiagnostic } from "../../model/diagnostic.ts";
import { GateError } from "../../model/errors.ts";
import type { Release } from "../../model/package.ts";
import { plainLine, truncate } from "../../model/text.ts";
import type { Matches } from "../source.ts";
import type { VulnCheckClient } from "./api/client.ts";
import { INDEXED_TYPES, type ServedData, type UnprocessedPurl } from "./api/wire/purls.ts";
import { askInBatches, type PurlOutcome } from "./batches.ts";
import { Losses } from "./losses.ts";
import { advisoriesIn } from "./mapping/rows.ts";
import { spellingsOf } from "./spellings.ts";

/** Reasons that lie in the PURL, in words. Any other may be a passing fault, which hides what the next scan would find. */
const HARMLESS = new Map<string, (type: string) => string>([
  ["unsupported_type", (type) => `the API does not cover ${type} packages`],
  ["unsupported_distro", () => "the API does not cover its distribution, or its PURL names none"],
  ["unparseable", () => "the API could not read its PURL"],
  ["no_version", () => "no exact version"],
  ["unordered_version", () => "its version can't be ordered"],
]);

interface Service {
  /** It answered at least one request. */
  readonly working: boolean;
  readonly served: ServedData | undefined;
}

export async function matchReleases(
  client: VulnCheckClient,
  releases: readonly Release[],
): Promise<Matches & { readonly service: Service }> {
  // The other types go last, so that a service which rejects them has the fewest batches to split.
  const asked = releases
    .toSorted((a, b) => Number(INDEXED_TYPES.has(b.type)) - Number(INDEXED_TYPES.has(a.type)))
    .map((release) => ({ release, spellings: spellingsOf(release) }));
  const { byPurl, served } = await askInBatches(client, unique(asked.flatMap(({ spellings }) => spellings)));
  const service = { served, working: [...byPurl.values()].some(({ kind }) => kind === "answered") };

  const advisories = new Map<string, readonly Advisory[]>();
  const unchecked = new Map<string, string>();
  const losses = new Losses();
  for (const { release, spellings } of asked) {
    // Our own service understands our spelling, and might take another for a different package.
    const outcomes = (served ? [release.purl] : spellings).flatMap((purl) => byPurl.get(purl) ?? []);
    const found = advisoriesIn(outcomes.flatMap((outcome) => (outcome.kind === "answered" ? outcome.rows : [])));
    if (found.length > 0) advisories.set(release.purl, found);
    const doubt = doubtAbout(release, outcomes, service);
    if (doubt instanceof GateError) losses.add(doubt, [release.purl]);
    else if (doubt !== undefined && (served || found.length === 0)) unchecked.set(release.purl, doubt);
    const outdated = served ? undefined : NO_LONGER_INDEXED.get(release.type);
    if (outdated) unchecked.set(release.purl, outdated);
  }
  losses.throwIfUnsubscribed();
  const diagnostics = losses
    .explain("package", (count) => `${count} could not be looked up.`)
    .map(({ code, message }) => errorDiagnostic(code, message));
  const lost = new Set(releases.map(({ purl }) => purl).filter((purl) => losses.causeOf(purl)));
  return { advisories, unchecked, lost, diagnostics, service };
}

/** Why a release can't be called clean: the failure that lost its answer, or the reason that it is unchecked. */
function doubtAbout(
  { type }: Release,
  outcomes: readonly PurlOutcome[],
  service: Service,
): GateError | string | undefined {
  for (const outcome of outcomes) {
    if (outcome.kind === "lost") return outcome.cause;
  }
  const [own] = outcomes;
  if (own?.kind === "answered" && own.unprocessed) return unprocessed(type, own.unprocessed);
  if (!service.served && !INDEXED_TYPES.has(type)) return unprocessed(type, { reason: "unsupported_type" });
  if (own?.kind !== "rejected") return undefined;
  // When nothing at all is accepted, the fault is not in this PURL.
  return service.working ? "the API rejected its PURL" : own.cause;
}

function unprocessed(type: string, { reason, detail }: Partial<UnprocessedPurl>): GateError | string {
  if (reason === "not_synced") {
    const part = / without ([a-z-]{1,40})$/.exec(detail ?? "")?.[1] ?? type;
    const remedy = `Run \`exploit-gate db sync --ecosystem ${part}\` on its host.`;
    return new GateError("not-synced", `The service's database lacks an ecosystem (${part}). ${remedy}`);
  }
  const harmless = HARMLESS.get(reason ?? "");
  if (!harmless) {
    const said = truncate(plainLine([reason, detail].filter(Boolean).join(": ")), 300);
    return new GateError("invalid-reply", `The API left it unprocessed (${said || "no reason given"}).`);
  }
  if (detail) return truncate(plainLine(detail), 300);
  return type === "github" ? "the API does not cover GitHub Actions" : harmless(type);
}

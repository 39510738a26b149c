import { isCve, MALWARE_ID } from "../../model/advisory.ts";
import { unique } from "../../model/collections.ts";
import { formatPlace } from "../../model/diagnostic.ts";
import type { Place } from "../../model/errors.ts";
import type { Exemption, Finding, Sparing } from "../../model/finding.ts";
import type { Fix } from "../../model/fix.ts";
import type { Package, Release } from "../../model/package.ts";
import { isSystemType, splitOwnPurl } from "../../model/release.ts";
import { plural, truncate } from "../../model/text.ts";
import { scorePhrase } from "./evidence.ts";

const LONGEST_STEP = 60;
const SPARED: Record<Sparing, string> = {
  unfixed: "the distribution has no fix",
  unimportant: "the distribution calls it unimportant",
  kernel: "a kernel flaw, and a container runs on its host's kernel",
};

/** `lodash 4.17.20` */
export function packageLabel({ name, version }: Pick<Release, "name" | "version">): string {
  return `${name} ${version}`;
}

type Subject = Pick<Finding, "package" | "paths">;

/** `package-lock.json:12, pulled in by web 2.0.0, development only` */
export function placePhrase(subject: Subject): string {
  return [formatPlace(placeOf(subject.package)), ...packageFacts(subject)].join(", ");
}

/** An archive or an image has no lines. */
export function placeOf({ file, line, locations }: Package): Place {
  return locations?.length ? { file } : { file, line };
}

/** All that follows a package's place: where in it, who pulled it in, and how to weigh it. */
export function packageFacts(subject: Subject): string[] {
  const { package: owner } = subject;
  const unlocked = owner.resolved ? "resolved today, not locked" : "";
  return [...innerPlace(owner), originPhrase(subject), unlocked, ...findingLabels({ package: owner })].filter(Boolean);
}

/** `at /app/lib/log.jar`, `layer 3 (COPY lib lib)` */
function innerPlace({ type, layer, locations: [first, ...others] = [] }: Package): string[] {
  if (first === undefined) return [];
  const more = others.length > 0 ? ` and ${plural(others.length, "other place")}` : "";
  const step = layer?.createdBy ? ` (${truncate(layer.createdBy, LONGEST_STEP)})` : "";
  return [
    isSystemType(type) ? "" : `at ${first}${more}`,
    layer ? `layer ${layer.number}${layer.inBaseImage ? " of the base image" : ""}${step}` : "",
  ];
}

/** `direct dependency`, `pulled in by web 2.0.0 > router 1.1.0`, or that the file doesn't say. */
export function originPhrase({ package: { relation, locations }, paths }: Subject): string {
  if (relation === "direct") return "direct dependency";
  const indirect = paths.filter((path) => path.length > 1);
  const [shortest] = indirect;
  // What is installed has a place instead.
  if (!shortest && locations) return "";
  if (!shortest)
    return `${relation === "transitive" ? "transitive, and " : ""}the file has no graph of what pulls it in`;
  const others = unique(indirect.map(([root]) => root)).length - 1;
  const more = others > 0 ? `, and by at least ${plural(others, "other")}` : "";
  return `pulled in by ${pathPhrase(shortest.slice(0, -1))}${more}`;
}

/** `a 1.0.0 > b 2.0.0 > (7 more) > z 3.0.0` */
export function pathPhrase(path: readonly string[], longest = 4): string {
  if (path.length <= longest) return path.map(purlLabel).join(" > ");
  const [start, end] = [path.slice(0, 2), path.slice(-1)];
  return `${pathPhrase(start)} > (${path.length - 3} more) > ${pathPhrase(end)}`;
}

/** What to do about these findings of one package: the plan's advice, else the version that the advisories give. */
export function fixSentence(findings: readonly Finding[], fix: Fix | undefined): string {
  const planned = new Set([...(fix?.clears ?? []), ...(fix?.unfixed ?? [])]);
  const versions = unique(findings.flatMap(({ fixedVersion }) => fixedVersion ?? []));
  const published = versions.length > 0 ? `Fixed in ${versions.join(", ")}.` : "No fixed version is known.";
  const sentence = fix && findings.some(({ id }) => planned.has(id)) ? fix.advice : published;
  const property = findings[0]?.package.versionProperty;
  const isUntold = property && versions.length > 0 && !sentence.includes(property);
  return isUntold ? `${sentence} The property ${property} sets its version.` : sentence;
}

/** The command and the edit of a plan, if it clears this finding. */
export function stepsFor({ id }: Finding, fix: Fix | undefined): string[] {
  return fix?.clears.includes(id) ? [fix.command ?? [], fix.edit ?? []].flat() : [];
}

/** `Waived until 2027-03-01 in .exploit-gate.yml: the host has no egress` */
export function exemptionSentence(exemption: Exemption): string {
  const reason = exemption.reason === "" ? "" : `: ${exemption.reason}`;
  if (exemption.kind === "waiver")
    return `Waived until ${exemption.expires} in ${exemption.file}${exemption.approvedBy ? `, approved by ${exemption.approvedBy}` : ""}${reason}`;
  return `${exemption.status === "fixed" ? "Fixed" : "Not affected"}, according to ${exemption.file}${reason}`;
}

/** Why a finding blocks, or doesn't. */
export function statusSentence({ status, reasons, exemption, spared, package: { unbuilt } }: Finding): string {
  if (exemption) return exemptionSentence(exemption);
  if (status === "blocking") return `Blocks: it matches ${reasons.join(", ")}`;
  if (unbuilt) return "Does not block: none of its code is built";
  if (spared && status !== "existing") return `Does not block: ${SPARED[spared]}`;
  return status === "existing" ? "Does not block: the base has it too" : "Does not block under this policy";
}

/** What a reader should know to weigh a finding, or a package alone. */
export function findingLabels({
  package: owner,
  spared,
  informational,
}: Partial<Pick<Finding, "package" | "spared" | "informational">>): string[] {
  return [
    owner?.scope === "development" && "development only",
    owner?.unbuilt && "never built",
    owner?.inferred && "identity inferred",
    spared && SPARED[spared],
    informational && informational !== "unimportant" && `informational: ${informational}`,
  ].flatMap((label) => label || []);
}

/** The score and labels of a finding that is listed under its package, whose own labels are told there. */
export function flawFacts({ cvss, severity, informational, spared }: Finding): string[] {
  return [scorePhrase({ cvss, severity }), ...findingLabels({ informational, spared })].filter(Boolean);
}

/** The public page of an advisory, built from its id so that no feed chooses the host. */
export function advisoryUrl(id: string): string | undefined {
  if (isCve(id)) return `https://nvd.nist.gov/vuln/detail/${id}`;
  if (id === MALWARE_ID || !/^[A-Z]+-[\w:.-]+$/.test(id)) return undefined;
  return id.startsWith("GHSA-") ? `https://github.com/advisories/${id}` : `https://osv.dev/vulnerability/${id}`;
}

function purlLabel(purl: string): string {
  return packageLabel(splitOwnPurl(purl));
}

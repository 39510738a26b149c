import { isCve } from "../../model/advisory.ts";
import { hasErrors } from "../../model/diagnostic.ts";
import type { AffectedPackage, AffectedRange, Attackers, Explanation } from "../../model/explanation.ts";
import { idsOf } from "../../model/finding.ts";
import { plural, truncate } from "../../model/text.ts";
import type { RenderOptions } from "../formats.ts";
import { advisoryUrl, evidenceSentence, isDangerous, percent, scorePhrase } from "../wording.ts";
import { writeCredits } from "./credits.ts";
import { Page } from "./page.ts";

const ATTACKER_LABELS: Record<Attackers["kind"], string> = {
  "threat-actor": "Threat actors",
  ransomware: "Ransomware",
  botnet: "Botnets",
};
const FEW = 6;
const DESCRIPTION_LENGTH = 700;
const MARKDOWN_LINK = /\[([^[\]]{1,200})\]\(https?:[^()\s]{1,500}\)/g;

/** One page for a terminal. Long lists and the description are cut short, unless `all` is set. */
export function renderExplanation(flaw: Explanation, options: RenderOptions): string {
  const page = new Page(options);
  page.paragraph(
    0,
    [
      [flaw.id, "bold"],
      [flaw.title ?? "", "bold"],
    ],
    2,
  );
  page.paragraph(0, [[evidenceSentence({ ...flaw, epss: null }), isDangerous(flaw) ? "red" : "yellow"]], 2);
  if (hasErrors(flaw.diagnostics))
    page.paragraph(0, [["This page is incomplete: a look-up failed.", "bold", "yellow"]]);
  for (const { level, message } of flaw.diagnostics) page.paragraph(0, [[`${level}:`, "yellow"], message], 2);
  page.gap();
  writeFacts(page, flaw);
  writeDescription(page, flaw.description ?? "");
  page.list("Affected packages", flaw.packages, FEW, (affected) => writePackage(page, affected));
  page.list("Exploits", flaw.exploits, FEW, ({ maturity, source, name, url }) => {
    page.paragraph(2, [name, [`(${source}, ${maturity === "poc" ? "proof of concept" : maturity})`, "dim"]], 2);
    page.paragraph(4, [[url ?? "", "cyan"]]);
  });
  if (flaw.timeline.length > 0) page.heading("Timeline");
  for (const { date, event } of flaw.timeline) page.paragraph(2, [[date, "dim"], event], 11);
  const links = new Set([advisoryUrl(flaw.id), ...flaw.references].filter((url) => url !== undefined));
  page.list("References", [...links], FEW, (url) => page.paragraph(2, [[url, "cyan"]]));
  page.gap();
  writeCredits(page, flaw.sources);
  return page.toString();
}

function writeFacts(page: Page, flaw: Explanation): void {
  const { cvssVector, epss, epssPercentile, kev, kevListings } = flaw;
  const hasCve = idsOf(flaw).some(isCve);
  const rank = epssPercentile === null ? "" : ` (percentile ${Math.floor(epssPercentile * 1000) / 10})`;
  const listings = kevListings.map(
    ({ list, added }) => `${list === "cisa" ? "CISA KEV" : "VulnCheck KEV"}${added ? ` since ${added}` : ""}`,
  );
  const unlisted = hasCve ? "not listed" : "not listed: the lists hold only CVEs";
  const unscored = hasErrors(flaw.diagnostics) ? "unknown" : "no score from this source";
  const facts: [label: string, text: string][] = [
    ["Also known as", fewOf(page, flaw.aliases)],
    ["Severity", `${scorePhrase(flaw).replace(" severity", "") || unscored} ${cvssVector ? `(${cvssVector})` : ""}`],
    ["Weakness", flaw.cwes.join(", ")],
    ["EPSS", epss === null ? unscored : `${percent(epss)} chance of an attack within 30 days${rank}`],
    ["KEV", listings.join(", ") || (kev === null ? "unknown" : unlisted)],
    ...flaw.attackers.map(({ kind, count, names }): [string, string] => [
      ATTACKER_LABELS[kind],
      fewOf(page, names, count),
    ]),
  ];
  for (const [label, text] of facts) if (text) page.paragraph(2, [[`${label}:`, "dim"], text], 2);
}

function writeDescription(page: Page, description: string): void {
  const brief = description.trim().replace(MARKDOWN_LINK, "$1");
  const isCut = !page.all && brief.length > DESCRIPTION_LENGTH;
  const shown = page.all ? description : truncate(brief, DESCRIPTION_LENGTH);
  if (shown) page.heading("Description");
  for (const line of shown.split("\n")) {
    const heading = /^#{1,6} (.*)/.exec(line)?.[1];
    page.paragraph(2, [heading ? [heading, "dim"] : line]);
  }
  if (isCut) page.paragraph(2, [["(--all gives the rest)", "dim"]]);
}

function writePackage(page: Page, { type, name, ranges, versions }: AffectedPackage): void {
  page.paragraph(2, [
    [name, "bold"],
    [type ? `(${type})` : "", "dim"],
  ]);
  page.some(4, ranges, FEW, (range) =>
    page.paragraph(
      4,
      [`${spanOf(range)}:`, range.fixed ? [`fixed in ${range.fixed}`, "green"] : ["no fix named", "yellow"]],
      2,
    ),
  );
  page.paragraph(4, [fewOf(page, versions)]);
}

function spanOf({ introduced, fixed, lastAffected }: AffectedRange): string {
  const bounds = [introduced && `>= ${introduced}`, fixed && `< ${fixed}`, lastAffected && `<= ${lastAffected}`];
  return bounds.filter(Boolean).join(", ") || "every version";
}

function fewOf(page: Page, items: readonly string[], total = items.length): string {
  const shown = page.first(items, FEW);
  if (shown.length === total) return shown.join(", ");
  return shown.length === 0
    ? plural(total, "reported", "reported")
    : `${shown.join(", ")} and ${total - shown.length} more`;
}

import type { Finding } from "../../model/finding.ts";
import type { Report } from "../../model/report.ts";
import { blockedPackages, groupByPackage, type PackageGroup } from "../groups.ts";
import { type Markup, type MarkupPart, markup } from "../markup.ts";
import * as words from "../wording.ts";
import { badge, folded, link, prose, section, snippet } from "./parts.ts";

const LISTED_PACKAGES = 25;
/** Up to so many fixes start open. More would push the others off the first screen. */
const OPEN_PACKAGES = 3;
const OPEN_FINDINGS = 3;
const LISTED_SUGGESTIONS = 5;
const MOST_WAIVERS = 50;
/** The table gives the same advice for every finding, so a huge report need not hold it twice. */
const MOST_SUGGESTIONS = 20;

/** The blocked packages. With none, the upgrades that would clear other findings. */
export function planSection(report: Report): MarkupPart {
  const blocked = blockedPackages(report);
  const list = (title: string, rows: readonly Markup[], few: number): MarkupPart =>
    rows.length > 0 && section("plan", title, markup`<div class="card">${folded(rows, few)}</div>`);
  if (blocked.length > 0) {
    return list(
      "Fix plan",
      blocked.map((group) => stepOf(group, blocked.length <= OPEN_PACKAGES)),
      LISTED_PACKAGES,
    );
  }
  const optional = groupByPackage(report.findings, report.fixes).filter(({ fix }) => fix?.to);
  const rows = optional.slice(0, MOST_SUGGESTIONS).map((group) => stepOf(group, false));
  const title = rows.length < optional.length ? `Optional upgrades: the first ${rows.length}` : "Optional upgrades";
  return list(title, rows, LISTED_SUGGESTIONS);
}

export function wayOutSection(report: Report): MarkupPart {
  const way = words.wayOutOf(report, MOST_WAIVERS);
  if (!way) return false;
  const body = markup`<div class="card"><p>${prose(way.fix)}</p><p>${way.lead}</p>
<details class="more"><summary>The waiver to paste</summary>${snippet(way.waiver)}</details></div>`;
  return section("way-out", words.WAY_OUT_TITLE, body);
}

function stepOf(group: PackageGroup, isOpen: boolean): Markup {
  const { package: owner, findings, fix } = group;
  const [worst] = findings;
  return markup`<details class="step"${isOpen && markup` open`}>
<summary>${worst && badge(worst)}<h3>${owner.name} <span class="move">${owner.version}${fix?.to && markup` → <b>${fix.to}</b>`}</span></h3><span class="muted">${owner.file}</span></summary>
<p class="muted">${words.placePhrase(group)}</p>
${folded(findings.map(flaw), OPEN_FINDINGS)}
<div class="fix"><p>${prose(words.fixSentence(findings, fix))}</p>${[fix?.command, fix?.edit].map((text) => text && snippet(text))}</div>
</details>\n`;
}

function flaw(finding: Finding): Markup {
  // The status needs words only where the evidence alone would suggest another.
  const expected = words.isDangerous(finding) ? "blocking" : "allowed";
  const why = finding.status !== expected && `. ${words.statusSentence(finding)}`;
  return markup`<div class="flaw"><p>${link(finding.id, words.advisoryUrl(finding.id))} ${prose(finding.title)}</p>
<p class="muted">${words.evidenceSentence(finding)}${why}</p></div>`;
}

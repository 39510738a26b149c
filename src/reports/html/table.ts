import type { Severity } from "../../model/advisory.ts";
import { remember, unique } from "../../model/collections.ts";
import { formatPlace } from "../../model/diagnostic.ts";
import { type Finding, idsOf } from "../../model/finding.ts";
import type { Fix } from "../../model/fix.ts";
import { splitOwnPurl } from "../../model/release.ts";
import type { JsonReport } from "../../model/report.ts";
import { fixFinder, STATUSES } from "../groups.ts";
import { type Markup, type MarkupPart, markup } from "../markup.ts";
import * as words from "../wording.ts";
import { descriptionOf } from "./description.ts";
import { badge, link, prose, section, snippet } from "./parts.ts";

/** Rows past these start hidden, so that the browser lays out only one page of them. */
const PAGE_ROWS = 100;
const MOST_LINKS = 5;
const COLUMNS = ["Status", "Finding", "Package", "Evidence", "CVSS", "EPSS", "Fixed in"];
/** A rating with no number sorts at the head of its band. */
const SEVERITY_RANKS: Record<Severity, number> = {
  critical: 9.99,
  high: 8.99,
  medium: 6.99,
  low: 3.99,
  none: 0,
  unknown: -1,
};

export function findingsSection({ findings, fixes }: JsonReport): MarkupPart {
  if (findings.length === 0) return false;
  const fixOf = fixFinder(fixes);
  const descriptions = new Map<string, Markup>();
  const rows = findings.map((finding, index) => {
    const { description: text } = finding;
    const description = text && remember(descriptions, text, () => descriptionOf(text));
    return row(finding, [details(finding, fixOf(finding.package)), description], index >= PAGE_ROWS);
  });
  const table = markup`<div id="filters" role="search" hidden>
<input id="search" type="search" autocomplete="off" aria-label="Filter findings" placeholder="Filter by id, package, parent, file or word  ( / )">
${choice("status", unique(findings.map(({ status }) => status)))}
${choice("evidence", unique(findings.map(words.evidenceTag)))}
<button id="reset" type="button" hidden>Reset filters</button>
<output id="count" class="muted"></output>
</div>
<p id="filtered"></p>
<table data-page="${PAGE_ROWS}">
<thead><tr>${COLUMNS.map((name) => markup`<th scope="col">${name}</th>`)}</tr></thead>
${rows}</table>
<p id="empty" class="muted" hidden>No finding matches these filters.</p>
<button id="more" type="button" hidden>Show more</button>`;
  return section("findings", "All findings", table);
}

function choice(name: string, values: readonly string[]): Markup {
  const options = values.map((value) => markup`<option>${value}</option>`);
  return markup`<select id="${name}" autocomplete="off" aria-label="Filter by ${name}"><option value="">Any ${name}</option>${options}</select>`;
}

/** A finding's row, and a row of details that the styles show while its disclosure is open. */
function row(finding: Finding, detail: MarkupPart, isLater: boolean): Markup {
  const { id, package: owner, status, cvss, epss, severity } = finding;
  const tag = words.evidenceTag(finding);
  const labels = [...(finding.inBase === false ? ["new"] : []), ...words.findingLabels(finding)];
  const releases = [owner, ...finding.paths.flat().map(splitOwnPurl)].map(({ name, version }) => `${name}@${version}`);
  const keys = unique([id, ...finding.aliases, ...releases]).join(" ");
  const facts = [
    severity,
    finding.maturity === "weaponized" && "weaponized",
    finding.kev && "KEV",
    finding.ransomware && "ransomware",
  ];
  const search = [finding.title, owner.file, ...labels, ...facts].filter(Boolean).join(" ");
  const score = cvss?.toFixed(1) ?? (severity === "unknown" ? "–" : severity);
  const rank = cvss ?? SEVERITY_RANKS[finding.malicious ? "critical" : severity];
  return markup`<tbody data-id="${id}" data-status="${status}" data-evidence="${tag}" data-keys="${keys}" data-search="${search}"${isLater && markup` data-later`}><tr>
<td data-rank="${-STATUSES.indexOf(status)}"><span class="status ${status}">${status}</span></td>
<td><details><summary><b>${id}</b> ${prose(finding.title)}${labels.map((label) => markup` <small>${label}</small>`)}</summary></details></td>
<td>${words.packageLabel(owner)}<br><span class="muted">${formatPlace(words.placeOf(owner))}</span></td>
<td data-rank="${-words.EVIDENCE_TAGS.indexOf(tag)}">${badge(finding)}</td>
<td data-rank="${rank}">${score}</td>
<td data-rank="${epss ?? -1}">${epss === null ? "–" : words.percent(epss)}</td>
<td>${finding.fixedVersion ?? "–"}</td>
</tr><tr class="detail"><td colspan="${COLUMNS.length}">${detail}</td></tr></tbody>\n`;
}

function details(finding: Finding, fix: Fix | undefined): Markup {
  const chains = finding.paths.filter((path) => path.length > 1).map((path) => words.pathPhrase(path, 20));
  const exploits = finding.exploits
    .slice(0, MOST_LINKS)
    .map(({ source, name, url }) => link(`${source}: ${name}`, url));
  const entries: readonly (readonly [term: string, values: readonly MarkupPart[]])[] = [
    ["Policy", [words.statusSentence(finding)]],
    ["Evidence", [words.evidenceSentence(finding), ...exploits]],
    ["Fix", [prose(words.fixSentence([finding], fix)), ...words.stepsFor(finding, fix).map(snippet)]],
    ["Origin", [words.packageFacts(finding).join(", ")]],
    ["Paths", chains],
    ["Ids", [idsOf(finding).map((id) => markup`${link(id, words.advisoryUrl(id))} `)]],
    ["Score", [words.scorePhrase(finding), finding.cvssVector, finding.cwes.join(", ")]],
    ["Links", finding.references.slice(0, MOST_LINKS).map((url) => link(url, url))],
  ];
  const list = entries.map(([term, values]) => {
    const known = values.filter(Boolean).map((value) => markup`<dd>${value}</dd>`);
    return known.length > 0 && markup`<dt>${term}</dt>${known}`;
  });
  return markup`<dl>${list}</dl>`;
}

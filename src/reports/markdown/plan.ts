import type { Finding } from "../../model/finding.ts";
import type { Report } from "../../model/report.ts";
import { plural } from "../../model/text.ts";
import { findingsWith, fixFinder, groupByPackage, type PackageGroup } from "../groups.ts";
import {
  evidenceSentence,
  fixSentence,
  flawFacts,
  packageFacts,
  placeOf,
  scorePhrase,
  WAY_OUT_TITLE,
  wayOutOf,
} from "../wording.ts";
import { advisoryLink, type PlaceWriter, packageCell, packageCode, stacked, titleText } from "./cells.ts";
import { code, snippet, text } from "./inline.ts";
import { paragraphs, rowsOf, type Section, tableRow } from "./layout.ts";

/** Past these, nobody reads on, and a table serves better. */
const STEPS = 10;
const FINDINGS_A_STEP = 5;
const MOST_WAIVERS = 8;
const LONGEST_WAIVERS = 8000;

/** A step for each of the worst blocked packages, and a table of the blocking findings that those leave out. */
export function planSections(report: Report, place: PlaceWriter): { steps: Section; overflow: Section } {
  const blockers = findingsWith(report, "blocking");
  const groups = groupByPackage(blockers, report.fixes).slice(0, STEPS);
  const shown = new Set(groups.flatMap(({ findings }) => findings.slice(0, FINDINGS_A_STEP)));
  const others = blockers.filter((finding) => !shown.has(finding));
  const fixOf = fixFinder(report.fixes);
  return {
    steps: { noun: "blocked package", ...rowsOf(groups, (group) => step(group, place)) },
    overflow: {
      title: `❌ ${plural(others.length, "more blocking finding")}`,
      folded: true,
      columns: ["Finding", "Package", "Evidence", "Fix"],
      noun: "blocking finding",
      ...rowsOf(others, (finding) =>
        tableRow([
          stacked([advisoryLink(finding.id), titleText(finding.title)]),
          packageCell(finding, place),
          stacked([evidence(finding), scorePhrase(finding)]),
          text(fixSentence([finding], fixOf(finding.package))),
        ]),
      ),
    },
  };
}

export function wayOutSection(report: Report): Section {
  const way = wayOutOf(report, MOST_WAIVERS);
  return {
    title: WAY_OUT_TITLE,
    noun: "waiver",
    ...rowsOf(way ? [way] : [], ({ fix, lead, waiver }) =>
      paragraphs([
        text(fix),
        text(lead),
        `<details>\n<summary>The waiver to paste</summary>\n\n${snippet("yaml", waiver, LONGEST_WAIVERS)}\n\n</details>`,
      ]),
    ),
  };
}

function step(group: PackageGroup, place: PlaceWriter): string {
  const { findings, fix } = group;
  const about = packageFacts(group).map((phrase) => text(phrase));
  const more = findings.length - FINDINGS_A_STEP;
  const items = findings.slice(0, FINDINGS_A_STEP).map(findingItem);
  if (more > 0) items.push(`- and ${plural(more, "more finding")}, in the table below`);
  const parts = [
    `### ${packageCode(group.package)}${fix?.to ? ` → ${code(fix.to)}` : ""}`,
    [place(placeOf(group.package)), ...about].filter(Boolean).join(" · "),
    items.join("\n"),
    `**Fix:** ${text(fixSentence(findings, fix))}`,
    snippet("sh", fix?.command ?? null),
    snippet("text", fix?.edit ?? null),
  ];
  return `${paragraphs(parts)}\n`;
}

function findingItem(finding: Finding): string {
  const labels = flawFacts(finding);
  const name = [
    `**${advisoryLink(finding.id)}**`,
    titleText(finding.title),
    labels.length > 0 && text(`(${labels.join("; ")})`),
  ];
  return `- ${stacked([name.filter(Boolean).join(" "), evidence(finding)])}`;
}

/** A block with no attack behind it would look like a mistake, so it names the condition that it matches. */
function evidence(finding: Finding): string {
  const isPlain = finding.reasons.some((reason) => reason !== "any" && !reason.includes(">="));
  const cause = isPlain ? "" : `. Blocked by ${finding.reasons.map(code).join(", ")}`;
  return text(evidenceSentence(finding)) + cause;
}

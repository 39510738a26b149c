import { unique } from "../../model/collections.ts";
import { placeKey } from "../../model/release.ts";
import type { Report } from "../../model/report.ts";
import { plainLine, someOf, truncate } from "../../model/text.ts";
import { code, text } from "../../reports/markdown/inline.ts";
import { type MarkdownOptions, renderMarkdown } from "../../reports/markdown/report.ts";
import { evidenceSentence, evidenceTag, isDangerous } from "../../reports/wording.ts";
import { COMMENT_BYTES } from "../comment.ts";
import type { IssueText } from "../github/client.ts";
import { type Alarm, type Memo, markerOf, signsOf } from "./alarms.ts";

const LONGEST_TITLE = 250;
const MAX_NEWS = 20;
const UPKEEP = "_The scan keeps this issue up to date, and closes it once the package is fixed or waived._";

export function issueText(alarm: Alarm, report: Report, options: MarkdownOptions, earlier?: Memo): IssueText {
  const { findings, violations, memo } = alarm;
  const [worst] = findings;
  const causes = someOf([...findings.map(({ id }) => id), ...violations.map(({ rule }) => rule)]);
  const tag = worst && isDangerous(worst) ? `${evidenceTag(worst)}: ` : "";
  const title = `${memo.name} is blocked${memo.category && ` in ${memo.category}`} (${tag}${causes})`;
  const marker = markerOf(memo, earlier);
  const maxBytes = COMMENT_BYTES - marker.length;
  return {
    title: truncate(plainLine(title), LONGEST_TITLE),
    body: `${marker}\n${renderMarkdown(narrowed(report, alarm), { ...options, maxBytes })}\n${UPKEEP}`,
  };
}

/** Undefined when the issue has told it all. */
export function worseningText({ findings, violations, memo }: Alarm, earlier: Memo): string | undefined {
  const untold = new Set(memo.signs.filter((sign) => !earlier.signs.includes(sign)));
  const news = [...findings, ...violations]
    .filter((one) => signsOf(one).some((sign) => untold.has(sign)))
    .map((one) =>
      "rule" in one ? `- ${code(one.rule)}: ${text(one.message)}` : `- ${text(one.id)}: ${text(evidenceSentence(one))}`,
    );
  return news.length === 0 ? undefined : `The evidence has got worse.\n\n${unique(news).slice(0, MAX_NEWS).join("\n")}`;
}

/** The report as if the scan had met only this package. */
function narrowed(report: Report, { findings, violations }: Alarm): Report {
  const owners = [...findings, ...violations].map((one) => one.package);
  const files = new Set(owners.map(({ file }) => file));
  const places = new Set(owners.map(placeKey));
  const none = { allowed: 0, waived: 0, existing: 0, fixed: 0, unchecked: 0, blockingUnchecked: 0, excluded: 0 };
  const counts = {
    packages: places.size,
    findings: findings.length,
    blocking: findings.length,
    blockingViolations: violations.length,
  };
  return {
    ...report,
    summary: { ...report.summary, ...none, ...counts },
    findings,
    violations,
    files: report.files.filter(({ path }) => files.has(path)),
    fixes: report.fixes.filter((fix) => places.has(placeKey(fix))),
    projects: [],
    fixed: [],
    lost: [],
    excluded: [],
    unchecked: [],
    diagnostics: [],
  };
}

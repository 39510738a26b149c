import type { ReportingDescriptor } from "sarif";
import { isCwe, type Severity } from "../../model/advisory.ts";
import { unique } from "../../model/collections.ts";
import type { Finding } from "../../model/finding.ts";
import { plainLine, truncate } from "../../model/text.ts";
import { link, text } from "../markdown/inline.ts";
import { paragraphs } from "../markdown/layout.ts";
import { advisoryUrl, evidenceSentence, evidenceTag, isDangerous, scorePhrase } from "../wording.ts";

// GitHub's limits.
const LONGEST_NAME = 255;
const LONGEST_DESCRIPTION = 1024;
const MAX_TAGS = 10;

const MAX_ALIASES = 10;

/** The lowest score of each of GitHub's bands, for an advisory that has a rating and no number. */
const BAND_SCORES: Partial<Record<Severity, number>> = { low: 0.1, medium: 4, high: 7, critical: 9.1 };

/** `isRated` is false for a rule that must not turn GitHub's own check red. */
export function ruleOf(flaw: Finding, isRated: boolean): ReportingDescriptor {
  const id = plainLine(flaw.id);
  const title = plainLine(flaw.title ?? "");
  const summary = title ? `${id}: ${title}` : id;
  const description = truncate(openingOf(flaw.description ?? "") || summary, LONGEST_DESCRIPTION);
  const evidence = `${[evidenceSentence(flaw), scorePhrase(flaw)].filter(Boolean).join("; ")}.`;
  const aliases = flaw.aliases.length > 0 ? `Also known as ${flaw.aliases.slice(0, MAX_ALIASES).join(", ")}.` : "";
  const help = [evidence, description, plainLine(aliases)];
  const url = advisoryUrl(flaw.id);
  return {
    id: flaw.id,
    name: truncate(id, LONGEST_NAME),
    shortDescription: { text: truncate(summary, LONGEST_NAME) },
    fullDescription: { text: description },
    helpUri: url,
    help: {
      text: paragraphs([...help, url ?? ""]),
      markdown: paragraphs([...help.map((part) => text(part, LONGEST_DESCRIPTION)), url ? link(text(id), url) : ""]),
    },
    properties: { tags: tagsOf(flaw), "security-severity": isRated ? scoreOf(flaw)?.toFixed(1) : undefined },
  };
}

/** Most advisories are pages of Markdown. This is the first paragraph of prose, with the labels of its links. */
function openingOf(description: string): string {
  const blocks = description
    .slice(0, 4 * LONGEST_DESCRIPTION)
    .replace(/^#{1,6} .*$/gm, "")
    .split(/\r?\n\r?\n/);
  const opening = blocks.map(plainLine).find((block) => block !== "" && !/^(```|<|\*\*[^*]*\*\*:?$)/.test(block)) ?? "";
  return opening.replace(/!?\[([^[\]]*)\]\([^()]*\)/g, "$1");
}

function scoreOf({ malicious, cvss, severity }: Finding): number | undefined {
  if (malicious) return 10;
  return cvss !== null && cvss >= 0.1 ? Math.min(cvss, 10) : BAND_SCORES[severity];
}

function tagsOf(flaw: Finding): string[] {
  const danger = isDangerous(flaw) ? [evidenceTag(flaw)] : [];
  const cwes = flaw.cwes.filter(isCwe).map((cwe) => `external/cwe/${cwe.toLowerCase()}`);
  return unique(["security", "dependency", ...danger, ...cwes]).slice(0, MAX_TAGS);
}

import { createHash } from "node:crypto";
import type { JsonReport } from "../../model/report.ts";
import { minuteIn } from "../../model/time.ts";
import { Markup, type MarkupPart, markup } from "../markup.ts";
import { attributions, dataSentence, VERDICT_LABELS } from "../wording.ts";
import sharedStyles from "./browser/base.css?raw";

export interface PageParts {
  /** What was scanned. */
  readonly subject?: string;
  readonly header: Markup;
  readonly main: Markup;
  /** Comes before the credits. */
  readonly footer?: MarkupPart;
  /** These add to the styles that every page has. */
  readonly styles?: string;
  readonly script?: string;
}

/** One file that loads nothing, and runs nothing but its own script. */
export function htmlPage(
  report: Pick<JsonReport, "verdict" | "tool" | "sources" | "generatedAt">,
  parts: PageParts,
): string {
  const { verdict, tool, sources, generatedAt } = report;
  const { header, main, footer, script } = parts;
  const name = [parts.subject, tool.name].filter(Boolean).join(" · ");
  const styles = sharedStyles + (parts.styles ?? "");
  const policy = `default-src 'none'; style-src ${hashOf(styles)}; script-src ${script ? hashOf(script) : "'none'"}; base-uri 'none'; form-action 'none'`;
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${new Markup(policy)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>${VERDICT_LABELS[verdict]} · ${name}</title>
<style>${new Markup(styles)}</style>
</head>
<body>
<header class="${verdict}">
<p class="tool">${name}</p>
${header}
</header>
<main>
${main}
</main>
<footer>
${footer}
<p>${dataSentence(sources, generatedAt)}</p>
<p>${attributions(sources).join(" ")}</p>
<p>Made by ${tool.name} ${tool.version} on ${minuteIn(generatedAt)}.</p>
</footer>
${script && markup`<script type="module">${new Markup(script)}</script>`}
</body>
</html>\n`.source;
}

function hashOf(source: string): string {
  return `'sha256-${createHash("sha256").update(source).digest("base64")}'`;
}

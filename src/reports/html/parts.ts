import { isWebUrl } from "../../model/advisory.ts";
import type { Flaw } from "../../model/finding.ts";
import { Markup, type MarkupPart, markup } from "../markup.ts";
import { evidenceTag } from "../wording.ts";

export function section(id: string, title: string, body: MarkupPart): Markup {
  return markup`<section id="${id}" tabindex="-1" aria-labelledby="${id}-title"><h2 id="${id}-title">${title}</h2>\n${body}</section>`;
}

/** Plain text where `url` is missing or is not for the web. */
export function link(text: string, url: string | null | undefined): Markup {
  return url && isWebUrl(url) ? markup`<a href="${url}" rel="noreferrer">${text}</a>` : markup`${text}`;
}

export function badge(flaw: Omit<Flaw, "description" | "references">): Markup {
  const tag = evidenceTag(flaw);
  return markup`<span class="badge ${tag.replaceAll(" ", "-")}">${tag}</span>`;
}

/** Titles and advice quote code in backticks. */
export function prose(text: string | null): Markup {
  const { source } = markup`${text}`;
  return new Markup(source.replace(/`([^`]+)`/g, "<code>$1</code>"));
}

export function snippet(text: string): Markup {
  return markup`<div class="snippet"><pre>${text}</pre></div>`;
}

/** The first few items, and the others folded away. */
export function folded(items: readonly Markup[], few: number): Markup {
  const rest = items.slice(few);
  if (rest.length <= 1) return markup`${items}`;
  return markup`${items.slice(0, few)}<details class="more"><summary>${rest.length} more</summary>${rest}</details>`;
}

import { type Diagnostic, formatPlace } from "../../model/diagnostic.ts";
import type { Report } from "../../model/report.ts";
import { plural, someOf } from "../../model/text.ts";
import { VIOLATION_STATUSES } from "../../model/violation.ts";
import { groupDiagnostics } from "../groups.ts";
import { type Markup, type MarkupPart, markup } from "../markup.ts";
import * as words from "../wording.ts";
import { folded, link, section } from "./parts.ts";

const OPEN_ITEMS = 5;
const OPEN_NAMES = 3;

export function diagnosticsSection({ diagnostics }: Report, level: Diagnostic["level"]): MarkupPart {
  const items = groupDiagnostics(diagnostics, level).map(
    ({ places, message, code }) => markup`<b>${someOf(places.map(formatPlace))}</b> ${message} <small>${code}</small>`,
  );
  return list(`${level}s`, level === "error" ? "Why the scan did not finish" : "Warnings", items);
}

export function violationsSection({ violations }: Report): MarkupPart {
  const items = VIOLATION_STATUSES.flatMap((status) =>
    words.violationsWith(violations, status).groups.map(({ rule, packages, message }) => {
      const names = packages.map((owner) => named(words.packageLabel(owner), formatPlace(owner)));
      return markup`${folded(names, OPEN_NAMES)}<span class="status ${status}">${status}</span> <small>${rule}</small> ${message}`;
    }),
  );
  return list("violations", "Rule violations", items);
}

export function fixedSection({ fixed }: Report): MarkupPart {
  const items = fixed.map(
    ({ id, title, package: owner }) =>
      markup`${link(id, words.advisoryUrl(id))} in <b>${words.packageLabel(owner)}</b> ${title} <span class="muted">${owner.file}</span>`,
  );
  return list("fixed", "Fixed by this change", items);
}

export function shortfallsSection(report: Report): MarkupPart {
  const items = words.shortfallsOf(report).map(({ path, state, causes }) => {
    const reasons = causes.map((cause) => {
      const sentence = words.causeSentence(cause, path, OPEN_NAMES);
      if (cause.entries.length <= OPEN_NAMES) return markup`<p>${sentence}</p>`;
      const others = words.entriesPhrase(cause.entries.slice(OPEN_NAMES), path);
      return markup`<details><summary>${sentence}</summary><p class="muted">${others}</p></details>`;
    });
    return markup`${named(path, state)}${reasons}`;
  });
  return list("unchecked", words.shortfallTitle(report), items);
}

export function projectsSection(report: Report): MarkupPart {
  const items = words.completeProjects(report).map(({ path, state }) => named(path, state));
  return list("projects", `Checked in full: ${plural(items.length, "project")}`, items);
}

function named(name: string, about: string): Markup {
  return markup`<p><b>${name}</b> <span class="muted">${about}</span></p>`;
}

function list(id: string, title: string, items: readonly MarkupPart[]): MarkupPart {
  const lines = items.map((item) => markup`<div class="item">${item}</div>\n`);
  return lines.length > 0 && section(id, title, markup`<div class="card">${folded(lines, OPEN_ITEMS)}</div>`);
}

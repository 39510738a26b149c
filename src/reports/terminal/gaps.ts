// What a scan or a listing saw, and what it could not.
import { type Diagnostic, formatPlace } from "../../model/diagnostic.ts";
import { plural, someOf } from "../../model/text.ts";
import { groupDiagnostics } from "../groups.ts";
import { causeSentence, completeProjects, type Sighting, shortfallsOf, shortfallTitle } from "../wording.ts";
import type { Page, StyledText } from "./page.ts";

const HEADINGS: Record<Diagnostic["level"], StyledText> = {
  error: ["Errors", "red"],
  warning: ["Warnings", "yellow"],
};

export function writeDiagnostics(page: Page, all: readonly Diagnostic[], level: Diagnostic["level"]): void {
  page.list(HEADINGS[level], groupDiagnostics(all, level), 10, ({ message, code, places }) => {
    const where = page.all ? places.map(formatPlace).join(", ") : someOf(places.map(formatPlace));
    page.paragraph(2, [[where && `${where}:`, "bold"], message, [`[${code}]`, "dim"]], 2);
  });
}

export function writeShortfalls(page: Page, sighting: Sighting, blocks: boolean): void {
  const title: StyledText = [shortfallTitle(sighting), blocks ? "red" : "yellow"];
  page.list(title, shortfallsOf(sighting), 5, ({ path, state, causes }) => {
    const about: StyledText = [state && `(${state})`, "dim"];
    page.paragraph(2, [[path, "bold"], about], 2);
    page.some(4, causes, 2, (cause) => {
      if (!page.all || cause.entries.length <= 1) return page.paragraph(4, [causeSentence(cause, path)], 2);
      page.paragraph(4, [`${cause.reason}:`], 2);
      for (const entry of cause.entries) page.paragraph(6, [entry.name, [formatPlace(entry), "dim"]], 2);
    });
  });
}

/** `verb` is what was done to them in full. */
export function writeCompleteProjects(page: Page, sighting: Sighting, verb: string): void {
  const projects = completeProjects(sighting);
  if (projects.length === 0) return;
  page.heading(`${verb} in full: ${plural(projects.length, "project")}`);
  const shown = page.first(projects, 5);
  page.table(
    2,
    shown.map(({ path, state }) => [path, [state, "dim"]]),
  );
  page.more(2, projects.length - shown.length);
}

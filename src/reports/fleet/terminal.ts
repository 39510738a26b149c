import { formatPlace } from "../../model/diagnostic.ts";
import type { FleetReport, FleetRepository } from "../../model/fleet.ts";
import { plural, someOf } from "../../model/text.ts";
import type { RenderOptions } from "../formats.ts";
import { writeCredits } from "../terminal/credits.ts";
import { Page, type StyledText } from "../terminal/page.ts";
import { VERDICT_STYLES, writeVerdict } from "../terminal/verdict.ts";
import { blockingEntries, entryLabel } from "./entries.ts";
import { answerOf, expiringWaivers, upgradesOf, warningsOf } from "./overview.ts";
import {
  coverageSentence,
  fleetDetail,
  having,
  repositoriesPhrase,
  seenInPart,
  shortfallOf,
  standingPhrase,
} from "./standing.ts";

const FEW = 10;

export function renderFleetTable(report: FleetReport, options: RenderOptions): string {
  const page = new Page(options);
  const answer = answerOf(report);
  if (answer) {
    page.heading(answer.sentence);
    const rows = answer.holders.flatMap(([{ name }, entries]) =>
      entries.map((entry): StyledText[] => [
        [name, "bold"],
        entryLabel(entry),
        entry.id,
        entry.status === "blocking" ? [entry.status, "red"] : entry.status,
        [formatPlace(entry.package), "dim"],
        entry.finding?.fixedVersion ? `fixed in ${entry.finding.fixedVersion}` : "",
      ]),
    );
    page.table(2, rows);
    writeGaps(page, "Not seen in full", answer.doubtful);
  } else writeOverview(page, report);
  writeList(page, "Warnings", warningsOf(report), ({ message, repositories }) => [
    [`${someOf(repositories)}:`, "bold"],
    message,
  ]);
  page.gap();
  writeVerdict(page, report.verdict, fleetDetail(report));
  page.paragraph(0, [coverageSentence(report)]);
  writeCredits(page, report.sources, report.generatedAt);
  return page.toString();
}

function writeOverview(page: Page, report: FleetReport): void {
  const passed = having(report, "pass");
  const shown = [...report.repositories.filter(({ verdict }) => verdict !== "pass"), ...page.first(passed, FEW)];
  const rows = shown.map((repository): StyledText[] => [
    [repository.verdict, VERDICT_STYLES[repository.verdict]],
    [repository.name, "bold"],
    repository.verdict === "incomplete" ? "" : standingPhrase(repository),
    [someOf(blockingEntries(repository).map((entry) => entry.package.name)), "dim"],
  ]);
  page.table(0, rows, 12);
  page.more(0, report.repositories.length - shown.length, "more that passed");
  writeList(page, "Upgrades that clear the most", upgradesOf(report), ({ step, repositories, clears }) => [
    step,
    [`(${plural(clears, "blocking finding")} in ${repositoriesPhrase(repositories.length)})`, "dim"],
  ]);
  writeList(page, "Waivers about to expire", expiringWaivers(report), ({ expires, id, repositories }) => [
    [expires, "yellow"],
    `${id} in ${someOf(repositories)}`,
  ]);
  writeGaps(page, "Incomplete", having(report, "incomplete"));
  writeGaps(page, "Seen in part", seenInPart(report));
}

function writeGaps(page: Page, title: string, repositories: readonly FleetRepository[]): void {
  writeList(page, title, repositories, (one) => [[`${one.name}:`, "bold"], shortfallOf(one) ?? ""]);
}

function writeList<Item>(page: Page, title: string, items: readonly Item[], line: (item: Item) => StyledText[]): void {
  page.list(title, items, FEW, (item) => page.paragraph(2, line(item), 2));
}

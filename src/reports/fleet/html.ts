import { groupBy } from "../../model/collections.ts";
import { formatPlace } from "../../model/diagnostic.ts";
import type { FleetReport, FleetRepository } from "../../model/fleet.ts";
import { placeKey } from "../../model/release.ts";
import { plural, someOf } from "../../model/text.ts";
import { htmlPage } from "../html/frame.ts";
import { badge, folded, link, section } from "../html/parts.ts";
import { type Markup, type MarkupPart, markup } from "../markup.ts";
import { advisoryUrl, VERDICT_LABELS } from "../wording.ts";
import { blockingEntries, entryLabel, type FleetEntry } from "./entries.ts";
import styles from "./fleet.css?raw";
import { answerOf, EXPIRY_HORIZON_DAYS, expiringWaivers, upgradesOf, warningsOf } from "./overview.ts";
import {
  coverageSentence,
  fleetDetail,
  having,
  isSeenInFull,
  repositoriesPhrase,
  seenInPart,
  shortfallOf,
  standingPhrase,
} from "./standing.ts";

const FEW = 10;
const REPOSITORIES_SHOWN = 30;
const FLAWS_SHOWN = 3;
/** Up to this many, each repository starts unfolded. */
const FEW_ENOUGH_TO_OPEN = 3;

/** One file that loads nothing and has no script. */
export function renderFleetHtml(report: FleetReport): string {
  const { verdict } = report;
  const answer = answerOf(report);
  const [blocked, passed] = [having(report, "fail"), having(report, "pass")];
  const incomplete = having(report, "incomplete");
  const blockers = blocked.map((one): Holder => [one, blockingEntries(one)]);
  const totals = Object.entries({ blocked, incomplete, passed }).filter(([, all]) => all.length > 0);
  return htmlPage(report, {
    styles,
    header: markup`<h1><span>${VERDICT_LABELS[verdict]}:</span> ${fleetDetail(report)}</h1>
<nav aria-label="Totals">${totals.map(([id, all]) => markup`<a href="#${id}">${all.length} ${id}</a>`)}</nav>`,
    main: markup`<div class="overview"><div>
${answer && section("answer", answer.sentence, holders(answer.holders))}
${blocked.length > 0 && section("blocked", "Blocked repositories", answer ? rows(blocked.map(standing)) : holders(blockers))}
${incomplete.length > 0 && section("incomplete", "Incomplete repositories", rows(incomplete.map(gap)))}
${passed.length > 0 && section("passed", "Passed", rows(passed.map(standing)))}
</div><aside>${upgrades(report)}${waivers(report)}${coverage(report)}${warnings(report)}</aside></div>`,
  });
}

type Holder = readonly [FleetRepository, readonly FleetEntry[]];

function holders(all: readonly Holder[]): MarkupPart {
  const items = all.map(([repository, entries]) => {
    const worst = entries[0]?.finding;
    const packages = [...groupBy(entries, (entry) => placeKey(entry.package)).values()];
    const commit = repository.commit && ` at commit ${repository.commit.slice(0, 12)}`;
    return markup`<details class="row"${all.length <= FEW_ENOUGH_TO_OPEN && markup` open`}><summary>${worst && badge(worst)}<b>${repository.name}</b> <span class="muted">${standingPhrase(repository)}</span><span class="names muted">${someOf(entries.map((entry) => entry.package.name))}</span></summary>
${packages.map(held)}<p class="held muted">Scanned on ${repository.generatedAt.slice(0, 10)}${commit}.</p></details>\n`;
  });
  return rows(items, REPOSITORIES_SHOWN);
}

/** One package in one file. */
function held(entries: readonly FleetEntry[]): MarkupPart {
  const [first] = entries;
  if (!first) return null;
  const flaws = entries
    .slice(0, FLAWS_SHOWN)
    .map(
      ({ id, status, evidence }) =>
        markup`<p>${link(id, advisoryUrl(id))} ${status !== "blocking" && markup`<small>${status}</small> `}${evidence}</p>`,
    );
  const others = entries.slice(FLAWS_SHOWN).map(({ id }) => id);
  const more = others.length > 0 && markup`<p class="muted">and ${others.join(", ")}</p>`;
  return markup`<div class="held"><p><b>${entryLabel(first)}</b> <span class="muted">${formatPlace(first.package)}</span></p>${flaws}${more}${first.fix && markup`<p><b>Fix:</b> ${first.fix.advice}</p>`}</div>\n`;
}

function upgrades(report: FleetReport): MarkupPart {
  const items = upgradesOf(report).map(({ step, clears, repositories }) =>
    row(
      step,
      `Clears ${plural(clears, "blocking finding")} in ${repositoriesPhrase(repositories.length)}: ${someOf(repositories)}`,
    ),
  );
  return items.length > 0 && section("upgrades", "Upgrades that clear the most", rows(items, FEW / 2));
}

function waivers(report: FleetReport): Markup {
  const items = expiringWaivers(report).map(({ id, expires, reason, repositories }) =>
    row(`${id}, until ${expires}`, `${someOf(repositories)}: ${reason}`),
  );
  const none = markup`<p class="muted">None expires within ${EXPIRY_HORIZON_DAYS} days.</p>`;
  return section("waivers", "Waivers about to expire", items.length > 0 ? rows(items, FEW / 2) : none);
}

function coverage(report: FleetReport): Markup {
  const [all, seen] = [report.repositories.length, report.repositories.filter(isSeenInFull).length];
  const meter = markup`<div class="row"><meter aria-label="Checked in full" max="${all}" value="${seen}"></meter><p>${coverageSentence(report)}</p></div>`;
  return section("coverage", "Coverage", rows([meter, ...seenInPart(report).map(gap)], FEW / 2));
}

function warnings(report: FleetReport): MarkupPart {
  const items = warningsOf(report).map(({ message, repositories }) => row(someOf(repositories), message));
  return items.length > 0 && section("warnings", "Warnings", rows(items, FEW / 2));
}

function standing(repository: FleetRepository): Markup {
  return row(repository.name, standingPhrase(repository));
}

function gap(repository: FleetRepository): Markup {
  return row(repository.name, shortfallOf(repository) ?? "");
}

function row(title: string, detail: string): Markup {
  return markup`<div class="row"><b>${title}</b><p class="muted">${detail}</p></div>\n`;
}

function rows(items: readonly Markup[], few = FEW): MarkupPart {
  return items.length > 0 && markup`<div class="card rows">${folded(items, few)}</div>`;
}

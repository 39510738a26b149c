// What the repositories of a fleet add up to: where a flaw is, what to upgrade, and what needs attention.
import { append, groupBy, unique } from "../../model/collections.ts";
import type { FleetReport, FleetRepository } from "../../model/fleet.ts";
import { compareText, someOf } from "../../model/text.ts";
import { dayAfter } from "../../model/time.ts";
import { blockingEntries, entriesOf, type FleetEntry } from "./entries.ts";
import { isSeenInFull, repositoriesPhrase } from "./standing.ts";

export interface Upgrade {
  /** `Upgrade lodash to 4.17.21` */
  readonly step: string;
  readonly repositories: readonly string[];
  /** Blocking findings. */
  readonly clears: number;
}

export interface ExpiringWaiver {
  readonly id: string;
  readonly expires: string;
  readonly reason: string;
  readonly repositories: readonly string[];
}

export const EXPIRY_HORIZON_DAYS = 30;

/** The question and its answer. Undefined when nothing was asked. */
export function answerOf(
  report: FleetReport,
): { sentence: string; holders: [FleetRepository, FleetEntry[]][]; doubtful: FleetRepository[] } | undefined {
  const { ids, packages } = report.query;
  if (ids.length + packages.length === 0) return undefined;
  const all = report.repositories.map((one): [FleetRepository, FleetEntry[]] => [
    one,
    entriesOf(one, ids.length === 0),
  ]);
  const holders = all.filter(([, entries]) => entries.length > 0);
  const doubtful = all.filter(([one, entries]) => entries.length === 0 && !isSeenInFull(one)).map(([one]) => one);
  const subject = [ids, packages]
    .filter(({ length }) => length > 0)
    .map((asked) => asked.join(" or "))
    .join(" in ");
  const doubt = doubtful.length > 0 ? ` It can't be ruled out in ${doubtful.length}, not seen in full.` : "";
  const mayBeUnknown = holders.length === 0 && ids.some((id) => /^(?!CVE-|install-script$)\w+-/i.test(id));
  const hint = mayBeUnknown ? " Some sources know a flaw only by its CVE, so ask for that too." : "";
  return {
    sentence: `${subject} is in ${holders.length} of ${repositoriesPhrase(all.length)}.${doubt}${hint}`,
    holders,
    doubtful,
  };
}

/** Those that reach the most repositories first. */
export function upgradesOf({ repositories }: FleetReport): Upgrade[] {
  const cleared = new Map<string, { repository: string; name: string; to: string | null }[]>();
  for (const repository of repositories) {
    for (const { id, fix, finding } of blockingEntries(repository)) {
      if (!fix?.clears.includes(id)) continue;
      append(cleared, `${finding?.package.type} ${fix.name} ${fix.to === null}`, {
        repository: repository.name,
        name: fix.name,
        to: fix.to,
      });
    }
  }
  const upgrades = [...cleared.values()].map((all): Upgrade => {
    const [name, targets] = [all[0]?.name, unique(all.flatMap(({ to }) => to ?? []))];
    const step =
      targets.length > 0
        ? `Upgrade ${name} to ${targets.length === 1 ? targets[0] : `one of ${someOf(targets)}`}`
        : `Remove ${name}`;
    return { step, repositories: unique(all.map(({ repository }) => repository)), clears: all.length };
  });
  return upgrades.sort(
    (a, b) => b.repositories.length - a.repositories.length || b.clears - a.clears || compareText(a.step, b.step),
  );
}

/** Soonest first. One that many repositories share, as an organisation's, is told once. */
export function expiringWaivers({ repositories, generatedAt }: FleetReport): ExpiringWaiver[] {
  const horizon = dayAfter(generatedAt, EXPIRY_HORIZON_DAYS);
  const all = repositories.flatMap((repository) =>
    entriesOf(repository).flatMap(({ id, exemption }) =>
      exemption?.kind === "waiver" && exemption.expires <= horizon
        ? { id, ...exemption, repository: repository.name }
        : [],
    ),
  );
  const groups = [...groupBy(all, ({ expires, id, reason }) => `${expires} ${id} ${reason}`)].sort(([a], [b]) =>
    compareText(a, b),
  );
  return groups.flatMap(([, group]) =>
    group.slice(0, 1).map((first) => ({ ...first, repositories: unique(group.map(({ repository }) => repository)) })),
  );
}

/** Each once, the most widespread first: stale data, and waivers or settings that don't hold. */
export function warningsOf({ repositories }: FleetReport): { message: string; repositories: string[] }[] {
  const all = repositories.flatMap(({ name, diagnostics }) =>
    diagnostics
      .filter(({ level, code }) => level === "warning" && code !== "waiver-expiring")
      .map(({ message }) => ({ name, message })),
  );
  return [...groupBy(all, ({ message }) => message)]
    .map(([message, group]) => ({ message, repositories: unique(group.map(({ name }) => name)) }))
    .sort((a, b) => b.repositories.length - a.repositories.length);
}

import { staleness } from "../../database/age.ts";
import type { Database } from "../../database/database.ts";
import { resyncCommand } from "../../database/location.ts";
import type { Advisory } from "../../model/advisory.ts";
import { unique } from "../../model/collections.ts";
import { type Diagnostic, diagnosticFrom, errorDiagnostic, warningDiagnostic } from "../../model/diagnostic.ts";
import type { Evidence } from "../../model/evidence.ts";
import { EVIDENCE_FACTS, type Fact, type Gap } from "../../model/gap.ts";
import type { Release } from "../../model/package.ts";
import type { SourceCredit } from "../../model/report.ts";
import { plural } from "../../model/text.ts";
import type { SourceContext } from "../provider.ts";
import type { Answers, LookUps, Matches } from "../source.ts";
import { creditFor } from "./credits.ts";
import { openDatabase } from "./open.ts";

/** Every answer comes from the file that was there at the first question. It stays open until `close`. */
export function offlineSource(context: SourceContext): LookUps {
  return new OfflineSource(context);
}

class OfflineSource implements LookUps {
  readonly #context: SourceContext;
  readonly #askedTypes = new Set<string>();
  #database: Database | undefined;

  constructor(context: SourceContext) {
    this.#context = context;
  }

  get hasRanges(): boolean {
    return this.#database?.hasRanges ?? true;
  }

  /** A stale database still answers, since what it knows may block. */
  async match(releases: readonly Release[]): Promise<Matches> {
    const advisories = new Map<string, readonly Advisory[]>();
    const unchecked = new Map<string, string>();
    const lost = new Set<string>();
    let answered = 0;
    const diagnostics: Diagnostic[] = [];
    try {
      const database = this.#open();
      const { runtime, database: choice } = this.#context;
      const asked = releases.map((release) => database.matcher.partFor(release));
      for (const { part } of asked) this.#askedTypes.add(part);
      const stale = staleness(database, choice.maxAgeMs, runtime.now(), this.#askedTypes);
      if (stale) diagnostics.push(diagnosticFrom(stale));
      const notSynced = asked.filter(({ isMissing }) => isMissing).map(({ part }) => part);
      if (notSynced.length > 0) diagnostics.push(notSyncedError(database, notSynced));
      diagnostics.push(...drupalWarnings(database, releases));
      for (const release of releases) {
        const { isMissing, uncovered } = asked[answered] ?? {};
        if (uncovered) unchecked.set(release.purl, uncovered);
        else if (isMissing) lost.add(release.purl);
        else if (database.matcher.mayMatch(release)) {
          const match = await database.matcher.match(release);
          if (match.advisories.length > 0) advisories.set(release.purl, match.advisories);
          if (match.unchecked) unchecked.set(release.purl, match.unchecked);
        }
        answered++;
      }
    } catch (error) {
      diagnostics.push(diagnosticFrom(error));
      for (const { purl } of releases.slice(answered)) lost.add(purl);
    }
    return { advisories, unchecked, lost, diagnostics };
  }

  async evidence(cves: readonly string[]): Promise<Answers<Evidence>> {
    return this.#answer(cves, EVIDENCE_FACTS, (database, cve) => database.evidence(cve));
  }

  /** Only the matches of VulnCheck's backups are bare CVEs. */
  get describe(): LookUps["describe"] {
    if (this.hasRanges) return undefined;
    return async (cves) => this.#answer(cves, ["cvss"], (database, cve) => database.details(cve));
  }

  credit(): SourceCredit {
    return creditFor(this.#database, this.#askedTypes);
  }

  close(): void {
    this.#database?.close();
  }

  #open(): Database {
    this.#database ??= openDatabase(this.#context);
    return this.#database;
  }

  #answer<Answer>(
    cves: readonly string[],
    facts: readonly Fact[],
    lookUp: (database: Database, cve: string) => Answer | undefined,
  ): Answers<Answer> {
    const answers = new Map<string, Answer>();
    if (cves.length === 0) return { answers, gaps: [] };
    try {
      const database = this.#open();
      for (const cve of cves) {
        const answer = lookUp(database, cve);
        if (answer) answers.set(cve, answer);
      }
      return { answers, gaps: facts.filter((fact) => database.info.lacks.includes(fact)).map(lacking) };
    } catch (error) {
      const { code, message } = diagnosticFrom(error, undefined, "database-unreadable");
      return { answers, gaps: [{ facts, code, message }] };
    }
  }
}

/** `parts` has one item for each package. */
function notSyncedError(database: Database, parts: readonly string[]): Diagnostic {
  const types = unique(parts).sort();
  return errorDiagnostic(
    "database-partial",
    `The database was synced without ${types.join(", ")}, so ${plural(parts.length, "package")} could not be looked up. Run \`${resyncCommand(database, "--ecosystem", types.join(","))}\`.`,
  );
}

/** A sync that didn't date each ecosystem also left out the records of Drupal's own repository. */
function drupalWarnings(database: Database, releases: readonly Release[]): Diagnostic[] {
  const isOld = database.hasRanges && database.info.ecosystems.some(({ type, asOf }) => type === "composer" && !asOf);
  if (!isOld || !releases.some(({ type, name }) => type === "composer" && name.startsWith("drupal/"))) return [];
  const message = `The database was synced by an earlier release, which left out Drupal's own advisories. Run \`${resyncCommand(database)}\`.`;
  return [warningDiagnostic("database-partial", message)];
}

function lacking(fact: Fact): Gap {
  const message = `The database has no ${fact.toUpperCase()} scores: the token that synced it had no backup of them.`;
  return { facts: [fact], code: "database-partial", message };
}

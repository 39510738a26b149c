import { isMalware } from "../../advisories/malware.ts";
import { advisoryFrom, entriesFor, unorderedReason } from "../../advisories/record.ts";
import { bareCves, judgeSystem, splitByCve, systemEntries } from "../../advisories/system.ts";
import { isFromKernel } from "../../ecosystems/system-release.ts";
import { type Advisory, advisoryOf } from "../../model/advisory.ts";
import { append, remember, uniqueBy } from "../../model/collections.ts";
import { type Diagnostic, diagnosticFrom, errorDiagnostic } from "../../model/diagnostic.ts";
import { GateError } from "../../model/errors.ts";
import type { Release } from "../../model/package.ts";
import { isSystemType } from "../../model/release.ts";
import { plural } from "../../model/text.ts";
import type { Runtime } from "../../network/runtime.ts";
import { judgeVersion } from "../../versions/ranges.ts";
import type { Matcher, Matches } from "../source.ts";
import { type QueryResult, queryOsv } from "./osv/queries.ts";
import { type Question, questionsAbout } from "./osv/questions.ts";
import { OsvRecords } from "./osv/records.ts";
import { type Fetched, unknownReleases } from "./osv/system.ts";

interface Collected {
  readonly advisories: Map<string, Advisory[]>;
  readonly unchecked: Map<string, string>;
  /** The failure, by the id of each record that could not be fetched. */
  readonly lostRecords: Map<string, unknown>;
}

const MAX_KERNEL_RECORDS = 200;

export class OsvMatcher implements Matcher {
  hasAnswered = false;
  readonly #runtime: Runtime;
  readonly #records: OsvRecords;
  readonly #fetched = new Map<string, Promise<Fetched>>();

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#records = new OsvRecords(runtime);
  }

  async match(releases: readonly Release[]): Promise<Matches> {
    const collected: Collected = { advisories: new Map(), unchecked: new Map(), lostRecords: new Map() };
    const { advisories, unchecked, lostRecords } = collected;
    const questions = await questionsAbout(releases, unchecked);
    this.#runtime.log.progress(`Asking OSV about ${plural(releases.length - unchecked.size, "package")}`);
    const results = await queryOsv(
      this.#runtime,
      questions.map(({ query }) => query),
    );
    this.hasAnswered ||= results.some((result) => !result.failure && !result.refusal);

    for (const [index, question] of questions.entries()) {
      const records = results[index]?.records ?? new Map<string, undefined>();
      for (const [id, modified] of records) if (!isLeftBare(question, id, records.size)) void this.#fetch(id, modified);
    }
    for (const [index, question] of questions.entries()) await this.#collect(question, results[index], collected);

    const lost = new Set(questions.flatMap(({ release }, index) => (results[index]?.failure ? release.purl : [])));
    const systemPackages = releases.filter(({ type }) => isSystemType(type));
    const isSettled = (purl: string): boolean => advisories.has(purl) || lost.has(purl);
    const gaps = await unknownReleases(this.#runtime, systemPackages, isSettled, (id, at) => this.#fetch(id, at));
    for (const [purl, gap] of gaps) if ("reason" in gap) unchecked.set(purl, gap.reason);

    const failed = questions.flatMap(({ release }, index) => {
      const { failure, refusal } = { ...results[index], ...gaps.get(release.purl) };
      // A service that refuses every query is not telling us about any of them.
      const cause =
        refusal && !this.hasAnswered
          ? new GateError("osv-unavailable", `OSV refused every query (${refusal}).`)
          : failure;
      return cause ? { release, cause } : [];
    });
    const failures = uniqueBy(failed, ({ release }) => release).map(({ cause }) => cause);
    const diagnostics = [
      ...summary(failures, `${plural(failures.length, "package")} could not be looked up.`),
      ...summary(
        [...lostRecords.values()],
        `${plural(lostRecords.size, "advisory", "advisories")} could not be fetched.`,
      ),
    ];
    return { advisories, unchecked, lost: new Set(failed.map(({ release }) => release.purl)), diagnostics };
  }

  async #collect(question: Question, result: QueryResult | undefined, into: Collected): Promise<void> {
    const { release, ordering, query, filing } = question;
    const { purl, type, name, version } = release;
    if (result?.refusal) into.unchecked.set(purl, `OSV refused the query (${result.refusal})`);
    const judgedByOsv = query.version !== undefined;
    for (const [id, modified] of result?.records ?? []) {
      if (isLeftBare(question, id, result?.records.size ?? 0)) {
        append(into.advisories, purl, advisoryOf({ id: bareCves([id])[0] ?? id }));
        continue;
      }
      const { record, failure } = await this.#fetch(id, modified);
      if (failure) into.lostRecords.set(id, failure);
      if (failure && judgedByOsv) append(into.advisories, purl, bareAdvisory(id));
      if (!record) continue;
      // OSV may have matched another release or product of the same maker, so its answer is judged again.
      if (filing) {
        const entries = systemEntries(record, filing);
        const judgement = judgeSystem(filing.version, entries, ordering);
        if (judgement.status === "unordered") into.unchecked.set(purl, unorderedReason(filing.version, id));
        const found = judgement.status === "affected" ? [advisoryFrom(record, entries, judgement.fixedVersion)] : [];
        for (const advisory of found.flatMap(splitByCve)) append(into.advisories, purl, advisory);
        continue;
      }
      const entries = entriesFor(record, type, name);
      const judgement = judgeVersion(version, entries, ordering);
      if (judgedByOsv || judgement.status === "affected") {
        const fixedVersion = judgement.status === "affected" ? judgement.fixedVersion : null;
        append(into.advisories, purl, advisoryFrom(record, entries, fixedVersion));
      } else if (judgement.status === "unordered" || entries.length === 0) {
        into.unchecked.set(purl, unorderedReason(version, id));
      }
    }
  }

  /** Never rejects, and asks once for each record. */
  #fetch(id: string, modified: string | undefined): Promise<Fetched> {
    return remember(this.#fetched, id, () =>
      Promise.all([this.#records.get(id, modified), import("../../advisories/osv.ts")])
        .then(([osv, { recordFromOsv }]) => ({ record: recordFromOsv(osv) }))
        .catch((failure: unknown) => ({ failure })),
    );
  }
}

/** Kernel headers have thousands of records, each a request. Their ids give the CVEs, and they don't block by default. */
function isLeftBare({ release, query, filing }: Question, id: string, records: number): boolean {
  const isMany = records > MAX_KERNEL_RECORDS && filing !== undefined && query.version !== undefined;
  return isMany && bareCves([id]).length > 0 && isFromKernel(release);
}

/** The id alone can be enough to block. */
function bareAdvisory(id: string): Advisory {
  return advisoryOf({ id, malicious: isMalware({ id }) });
}

/** One error for many failures, which nearly always share a cause. */
function summary(failures: readonly unknown[], loss: string): Diagnostic[] {
  const [first] = failures;
  if (!first) return [];
  const { code, message } = diagnosticFrom(first, undefined, "osv-unavailable");
  return [errorDiagnostic(code, `${loss} ${message}`)];
}

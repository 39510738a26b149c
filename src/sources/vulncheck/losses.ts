import type { Code } from "../../model/code.ts";
import { remember } from "../../model/collections.ts";
import type { GateError } from "../../model/errors.ts";
import type { Fact, Gap } from "../../model/gap.ts";
import { plural } from "../../model/text.ts";

/** What went unanswered, folded into one entry for each kind of failure. */
export class Losses {
  readonly #byCode = new Map<Code, { readonly cause: GateError; readonly subjects: Set<string> }>();

  add(cause: GateError, subjects: Iterable<string>): void {
    const loss = remember(this.#byCode, cause.code, () => ({ cause, subjects: new Set<string>() }));
    for (const subject of subjects) loss.subjects.add(subject);
  }

  get causes(): GateError[] {
    return [...this.#byCode.values()].map(({ cause }) => cause);
  }

  causeOf(subject: string): GateError | undefined {
    return [...this.#byCode.values()].find(({ subjects }) => subjects.has(subject))?.cause;
  }

  /** `summary` gets a count such as `3 CVEs`, and the cause follows it. */
  explain(noun: string, summary: (count: string) => string): { code: Code; message: string }[] {
    return [...this.#byCode].map(([code, { cause, subjects }]) => ({
      // That code, which is only ever thrown, tells the caller to turn to another source.
      code: code === "subscription-required" ? "not-subscribed" : code,
      message: `${summary(plural(subjects.size, noun))} ${cause.message}`,
    }));
  }

  gaps(missing: string, facts: readonly Fact[]): Gap[] {
    return this.explain("CVE", (count) => `No ${missing} for ${count}.`).map((gap) => ({ ...gap, facts }));
  }

  /** Without the subscription the source is of no use, and the caller may have another to turn to. */
  throwIfUnsubscribed(): void {
    const loss = this.#byCode.get("subscription-required");
    if (loss) throw loss.cause;
  }
}

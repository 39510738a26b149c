import { chunk } from "../../model/collections.ts";
import { GateError } from "../../model/errors.ts";
import { plainLine, truncate, unescapeAscii } from "../../model/text.ts";
import type { VulnCheckClient } from "./api/client.ts";
import { ApiError, invalidReply } from "./api/errors.ts";
import { PURLS_PATH, type PurlResults } from "./api/purls.ts";
import { MAX_PURLS, type PurlRow, type ServedData, type UnprocessedPurl } from "./api/wire/purls.ts";
import { Endpoint } from "./endpoint.ts";

/** What came back for one PURL string. An answer with nothing in it is how the service says "clean". */
export type PurlOutcome = Answered | { readonly kind: "rejected" | "lost"; readonly cause: GateError };

interface Answered {
  readonly kind: "answered";
  readonly rows: PurlRow[];
  /** It may come with rows, when only some advisories could be judged. */
  unprocessed?: UnprocessedPurl;
}

export interface Outcomes {
  readonly byPurl: ReadonlyMap<string, PurlOutcome>;
  readonly served: ServedData | undefined;
}

/** Finding one bad PURL takes seven splits. The bound is for a service that rejects everything. */
const MAX_SPLITS = 200;

/** Sends distinct PURLs in concurrent batches, and gives an outcome for each. */
export async function askInBatches(client: VulnCheckClient, purls: readonly string[]): Promise<Outcomes> {
  const endpoint = new Endpoint();
  const byPurl = new Map<string, PurlOutcome>();
  let served: ServedData | undefined;
  let splits = 0;

  async function send(batch: readonly string[]): Promise<Map<string, PurlOutcome> | ApiError> {
    try {
      const results = await client.purls(batch);
      served = olderOf(served, results.served);
      return join(batch, results);
    } catch (error) {
      // Returned, since a rejected batch says nothing against the endpoint.
      if (error instanceof ApiError && error.code === "bad-request") return error;
      throw error;
    }
  }

  async function ask(batch: readonly string[]): Promise<void> {
    const answer = await endpoint.ask(() => send(batch));
    if (!(answer instanceof GateError)) {
      for (const [purl, outcome] of answer) byPurl.set(purl, outcome);
    } else if (answer.code === "bad-request" && batch.length > 1 && splits++ < MAX_SPLITS) {
      await Promise.all(chunk(batch, Math.ceil(batch.length / 2)).map(ask));
    } else {
      const kind = answer.code === "bad-request" && batch.length === 1 ? "rejected" : "lost";
      for (const purl of batch) byPurl.set(purl, { kind, cause: answer });
    }
  }

  await Promise.all(chunk(purls, MAX_PURLS).map(ask));
  return { byPurl, served };
}

/** Each reply dates the data on its own ecosystems. */
function olderOf(first: ServedData | undefined, second: ServedData | undefined): ServedData | undefined {
  if (!first || !second) return first ?? second;
  const dateOf = ({ datasets }: ServedData): string => datasets[0]?.asOf ?? "";
  return dateOf(second) < dateOf(first) ? second : first;
}

/** A row that fits no PURL of the batch might be the finding for any of them, so it spoils the whole reply. */
function join(batch: readonly string[], { rows, unprocessed }: PurlResults): Map<string, PurlOutcome> {
  const outcomes = new Map<string, Answered>(batch.map((purl) => [purl, { kind: "answered", rows: [] }]));
  const outcomesOf = (echo: string): Answered[] => {
    const asked = outcomes.has(echo) ? [echo] : batch.filter((purl) => loosely(purl) === loosely(echo));
    if (asked.length > 0) return asked.flatMap((purl) => outcomes.get(purl) ?? []);
    throw invalidReply(PURLS_PATH, `is about ${truncate(plainLine(echo), 100)}, which was not asked about`);
  };
  for (const entry of unprocessed) {
    for (const outcome of outcomesOf(entry.purl)) outcome.unprocessed = entry;
  }
  for (const row of rows) {
    for (const outcome of outcomesOf(row.purl)) outcome.rows.push(row);
  }
  return outcomes;
}

/** Without the escapes, case and qualifiers that a service may change when it echoes a PURL. */
function loosely(purl: string): string {
  return unescapeAscii(purl.replace(/[?#].*/s, "")).toLowerCase();
}

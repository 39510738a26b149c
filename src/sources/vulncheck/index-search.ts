import type { Code } from "../../model/code.ts";
import { append, chunk, unique } from "../../model/collections.ts";
import { GateError } from "../../model/errors.ts";
import { plural } from "../../model/text.ts";
import type { VulnCheckClient } from "./api/client.ts";
import { ApiError, invalidReply } from "./api/errors.ts";
import type { IndexFilters } from "./api/queries.ts";
import type { DocumentOf, IndexReply } from "./api/wire/indices.ts";
import { Endpoint } from "./endpoint.ts";
import { Losses } from "./losses.ts";

const PAGE_SIZE = 100;
/** How a service, or a gateway in front of it, says that it takes no POST here. */
const NO_POST = new Set([400, 403, 404, 405, 411, 413, 415, 422, 501]);
/** Failures after which GET would fare no better. */
const FINAL: readonly Code[] = ["token-rejected", "subscription-required", "rate-limited", "timeout"];

export interface Search<Index extends string> {
  readonly index: Index;
  readonly cvesOf: (document: DocumentOf<Index>) => readonly string[];
  /** A CVE that the index is known to hold. It goes with each request, to tell "none" from "the look-up is broken". */
  readonly control?: { readonly cve: string; readonly holds: (document: DocumentOf<Index>) => boolean } | undefined;
}

/** A CVE that is in neither has no document. */
export interface Documents<Index extends string> {
  readonly found: Map<string, DocumentOf<Index>[]>;
  readonly losses: Losses;
}

/** Finds the documents of one index for many CVEs: by POST, which no official client uses, and failing that by GET. */
export async function searchIndex<Index extends string>(
  client: VulnCheckClient,
  search: Search<Index>,
  cves: readonly string[],
): Promise<Documents<Index>> {
  const { index, control } = search;
  const endpoints = { post: new Endpoint(), get: new Endpoint() };
  const all: Documents<Index> = { found: new Map(), losses: new Losses() };
  const isSound = ({ found }: Documents<Index>): boolean =>
    !control || Boolean(found.get(control.cve)?.some(control.holds));

  async function searchGroup(group: readonly string[]): Promise<void> {
    const asked = control ? unique([control.cve, ...group]) : group;
    const attempt = new GroupSearch(client, search, endpoints);
    await attempt.askByPost(asked);
    if (!isSound(attempt) && !attempt.usedGet && !attempt.losses.causes.some(({ code }) => FINAL.includes(code))) {
      attempt.losses = new Losses();
      await attempt.askByGet(asked);
    }
    for (const cve of group) {
      const documents = attempt.found.get(cve);
      if (documents) all.found.set(cve, documents);
      const cause = attempt.losses.causeOf(cve);
      if (cause) all.losses.add(cause, [cve]);
      else if (control && !isSound(attempt)) {
        const problem = `does not list ${control.cve} as exploited, so its silence about other CVEs means nothing`;
        all.losses.add(attempt.losses.causeOf(control.cve) ?? invalidReply(`/v3/index/${index}`, problem), [cve]);
      }
    }
  }
  await Promise.all(chunk(cves, control ? PAGE_SIZE - 1 : PAGE_SIZE).map(searchGroup));
  return all;
}

/**
 * The service silently ignores a filter that it doesn't support, and caps some indices at ten rows a page. So each
 * reply is checked against the question, and what a page leaves out is asked for again in smaller groups. Those
 * requests run together, where the pages of a cursor would follow one another.
 */
class GroupSearch<Index extends string> implements Documents<Index> {
  readonly found: Map<string, DocumentOf<Index>[]> = new Map();
  losses: Losses = new Losses();
  usedGet = false;
  readonly #client: VulnCheckClient;
  readonly #index: Index;
  readonly #cvesOf: (document: DocumentOf<Index>) => readonly string[];
  readonly #endpoints: Record<"post" | "get", Endpoint>;

  constructor(client: VulnCheckClient, { index, cvesOf }: Search<Index>, endpoints: Record<"post" | "get", Endpoint>) {
    this.#client = client;
    this.#index = index;
    this.#cvesOf = (document) => cvesOf(document).map((cve) => cve.toUpperCase());
    this.#endpoints = endpoints;
  }

  /** Like `askByGet`, it gives the number of documents that came. */
  async askByPost(cves: readonly string[]): Promise<number> {
    const reply = await this.#endpoints.post.ask(() => this.#post(cves));
    if (reply instanceof GateError) return this.#lose(reply, cves);
    if (!reply || !this.#keep(reply, cves)) return this.askByGet(cves);

    const rows = reply.data?.length ?? 0;
    const total = reply._meta?.total_documents;
    // With no count, only an empty page shows that nothing is left.
    if (rows >= (total ?? Infinity) && !(reply._meta?.next_cursor && rows > 0)) return rows;
    const rest = rows === 0 ? [] : chunk(this.#unanswered(cves), rows);
    const count = rows + sum(await Promise.all(rest.map((group) => this.askByPost(group))));
    const explained = cves.some((cve) => this.losses.causeOf(cve));
    if (count < (total ?? 0) && !explained) this.#lose(this.#shortfall(count, total ?? 0), this.#unanswered(cves));
    return count;
  }

  async askByGet(cves: readonly string[]): Promise<number> {
    this.usedGet = true;
    return sum(await Promise.all(cves.map((cve) => this.#askOne(cve))));
  }

  /** Undefined when the service takes no list of CVEs. */
  async #post(cves: readonly string[]): Promise<IndexReply<DocumentOf<Index>> | undefined> {
    try {
      return await this.#page({ cves, limit: PAGE_SIZE });
    } catch (error) {
      if (error instanceof ApiError && NO_POST.has(error.status) && !FINAL.includes(error.code)) return undefined;
      throw error;
    }
  }

  async #askOne(cve: string): Promise<number> {
    const count = await this.#endpoints.get.ask(async () => {
      const reply = await this.#page({ cve });
      const rows = reply.data?.length ?? 0;
      const total = reply._meta?.total_documents ?? 0;
      if (!this.#keep(reply, [cve])) throw this.#invalid("is about other CVEs than those asked about");
      if (rows === 0 && total > 0) throw this.#shortfall(rows, total);
      return rows;
    });
    return count instanceof GateError ? this.#lose(count, [cve]) : count;
  }

  async #page(query: IndexFilters): Promise<IndexReply<DocumentOf<Index>>> {
    const reply = await this.#client.indexPage(this.#index, query);
    if (reply.data?.length || typeof reply._meta?.total_documents === "number") return reply;
    throw this.#invalid("holds neither rows nor their count");
  }

  /** False, with nothing kept, when the reply shows that the filter was ignored. */
  #keep({ data }: IndexReply<DocumentOf<Index>>, cves: readonly string[]): boolean {
    const asked = new Set(cves);
    const rows = (data ?? []).map((row) => ({ row, about: this.#cvesOf(row).filter((cve) => asked.has(cve)) }));
    if (rows.some(({ about }) => about.length === 0)) return false;
    for (const { row, about } of rows) {
      for (const cve of about) append(this.found, cve, row);
    }
    return true;
  }

  #unanswered(cves: readonly string[]): string[] {
    return cves.filter((cve) => !this.found.has(cve) && !this.losses.causeOf(cve));
  }

  #lose(cause: GateError, cves: readonly string[]): 0 {
    if (cves.length > 0) this.losses.add(cause, cves);
    return 0;
  }

  #shortfall(count: number, total: number): GateError {
    return this.#invalid(`holds ${count} of the ${plural(total, "row")} that it counts`);
  }

  #invalid(problem: string): GateError {
    return invalidReply(`/v3/index/${this.#index}`, problem);
  }
}

function sum(counts: readonly number[]): number {
  return counts.reduce((total, count) => total + count, 0);
}

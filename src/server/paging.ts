import { createHash } from "node:crypto";
import type { Database } from "../database/database.ts";
import { countBelow } from "../model/collections.ts";
import type { Parameter, Query } from "./query.ts";
import { invalidParameters, Refusal } from "./refusal.ts";
import { flatMapInTurns, sharedWork } from "./work.ts";

/** All that matches a query. A row is read only when its page is asked for. */
export interface MatchingRows<Row> {
  /** In ascending order. A key names its row in any database, so a cursor outlives a sync. */
  readonly keys: readonly string[];
  readonly descending?: boolean;
  read(key: string): Row | undefined;
}

/** Where a page starts: at an offset, or after a key. The first page of a cursor's walk comes after none. */
export type Start = { readonly offset: number } | { readonly after: string | undefined };

export interface RowPage<Row> {
  readonly rows: readonly Row[];
  readonly offset: number;
  readonly total: number;
  /** Set in a cursor's walk, on each page but the last. */
  readonly nextCursor: string | undefined;
}

export const CURSOR: Parameter = { name: "cursor", description: "The last page's cursor, or empty to start a walk" };

export const PAGE_OR_CURSOR: readonly Parameter[] = [
  { name: "page", type: "integer", description: "The page's number, from 1. Not with a cursor" },
  { name: "start_cursor", description: "Starts a cursor's walk, whatever its value" },
  CURSOR,
];

/** They choose a page of the matches, so a cursor is bound to every parameter but these. */
const POSITIONS = ["cursor", "start_cursor", "page", "limit", "startIndex"];
const BINDING_BYTES = 12;

const selections = sharedWork<readonly string[]>(8);

/** From `page`, `cursor` and `start_cursor`. */
export function startOf(query: Query, limit: number): Start {
  if (!query.has("cursor") && !query.has("start_cursor")) {
    return { offset: ((query.integer("page", 1) ?? 1) - 1) * limit };
  }
  if (!query.has("page")) return cursorStart(query);
  throw invalidParameters("invalid endpoint parameter: page cannot be combined with cursor pagination");
}

export function cursorStart(query: Query): Start {
  const cursor = query.raw("cursor");
  if (!cursor) return { after: undefined };
  if (!/^[\w-]+$/.test(cursor)) throw new Refusal(400, "invalid cursor: not base64url");
  const after = Buffer.from(cursor, "base64url").subarray(BINDING_BYTES).toString();
  if (cursor === cursorFor(query, after)) return { after };
  throw new Refusal(400, "invalid cursor: not of this query; keep the other parameters the same during a walk");
}

export async function pageOf<Row>(
  listing: MatchingRows<Row>,
  query: Query,
  start: Start,
  limit: number,
): Promise<RowPage<Row>> {
  const { keys, descending } = listing;
  const total = keys.length;
  const offset = "offset" in start ? start.offset : countThrough(listing, start.after);
  const chosen = descending
    ? keys.slice(Math.max(0, total - offset - limit), Math.max(0, total - offset)).reverse()
    : keys.slice(offset, offset + limit);
  const rows = await flatMapInTurns(chosen, (key) => {
    const row = listing.read(key);
    if (row === undefined) throw new Error(`The database lists ${key}, and lacks it.`);
    return [row];
  });
  const last = "after" in start && offset + limit < total ? chosen.at(-1) : undefined;
  return { rows, offset, total, nextCursor: last && cursorFor(query, last) };
}

/**
 * The sorted keys of a query's matches. `narrowed` holds the only candidates, where a look-up can name them. Without
 * it the whole table is read, once for all the pages.
 */
export function selectKeys<Item>(
  database: Database,
  query: Query,
  candidates: { readonly narrowed: Iterable<Item> | undefined; all(): Iterable<Item> },
  keysOf: (item: Item) => readonly string[],
): Promise<readonly string[]> {
  const select = async (items: Iterable<Item>): Promise<string[]> => (await flatMapInTurns(items, keysOf)).sort();
  if (candidates.narrowed) return select(candidates.narrowed);
  return selections(database, query.identity(...POSITIONS, "resultsPerPage", "order"), () => select(candidates.all()));
}

/** A key that sorts by `rank`, then by `id`. */
export function rankedKey(rank: string, id: string): string {
  return rank === "" ? id : `${rank}\t${id}`;
}

export function partsOfKey(key: string): { readonly rank: string; readonly id: string } {
  const tab = key.indexOf("\t");
  return { rank: key.slice(0, Math.max(0, tab)), id: key.slice(tab + 1) };
}

/** It holds no secret and no state, so any replica can go on from it. */
function cursorFor(query: Query, key: string): string {
  const binding = createHash("sha256")
    .update(query.identity(...POSITIONS) + key)
    .digest();
  return Buffer.concat([binding.subarray(0, BINDING_BYTES), Buffer.from(key)]).toString("base64url");
}

/** The rows up to and including the place of `key`, which a sync may have removed. */
function countThrough({ keys, descending }: MatchingRows<unknown>, key: string | undefined): number {
  if (key === undefined) return 0;
  const below = countBelow(keys, key);
  return descending ? keys.length - below : below + Number(keys[below] === key);
}

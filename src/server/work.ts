import { setImmediate } from "node:timers/promises";
import type { Database } from "../database/database.ts";
import { remember } from "../model/collections.ts";
import { pacer } from "../model/pacer.ts";
import { Refusal } from "./refusal.ts";

/** How long one piece of long work may keep other requests waiting. */
export const TURN_MS = 4;
/** Each piece of shared work may take seconds, and is done even if its client has left. */
const MAX_WAITING = 16;

/** Goes through any number of items, and lets other requests be answered meanwhile. */
export async function forEachInTurns<Item>(items: Iterable<Item>, visit: (item: Item) => void): Promise<void> {
  let isTimeToYield = pacer(TURN_MS);
  for (const item of items) {
    visit(item);
    if (!isTimeToYield()) continue;
    await setImmediate();
    // The time that others took is no part of this turn.
    isTimeToYield = pacer(TURN_MS);
  }
}

export async function flatMapInTurns<Item, Result>(
  items: Iterable<Item>,
  resultsOf: (item: Item) => readonly Result[],
): Promise<Result[]> {
  const results: Result[] = [];
  await forEachInTurns(items, (item) => {
    for (const result of resultsOf(item)) results.push(result);
  });
  return results;
}

/**
 * For work that reads a whole table. Requests that ask the same share one result, the last `limit` results are kept
 * for as long as their database is, and one piece runs at a time, so that memory does not grow with the clients.
 */
export function sharedWork<Value>(
  limit: number,
): (database: Database, key: string, work: () => Promise<Value>) => Promise<Value> {
  const byDatabase = new WeakMap<Database, Map<string, Promise<Value>>>();
  let queue: Promise<void> = Promise.resolve();
  let waiting = 0;
  return (database, key, work) => {
    const results = remember(byDatabase, database, () => new Map<string, Promise<Value>>());
    let result = results.get(key);
    if (!result) {
      if (waiting >= MAX_WAITING) {
        throw new Refusal(429, "too many queries that read a whole table are waiting", { "retry-after": "5" });
      }
      waiting++;
      result = queue.then(work).finally(() => waiting--);
      queue = result.then(
        () => {},
        () => void results.delete(key),
      );
    }
    // A Map keeps the order of insertion, so its first key is the one that was used longest ago.
    results.delete(key);
    results.set(key, result);
    const [oldest = key] = results.keys();
    if (results.size > limit) results.delete(oldest);
    return result;
  };
}

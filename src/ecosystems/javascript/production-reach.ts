import { append, reachable } from "../../model/collections.ts";
import { linksIn } from "../listing.ts";
import type { Entry, Parsed } from "../parser.ts";

/** A `dev` flag can't hide what a production dependency needs. */
export function withProductionReach(
  { entries, roots = [], links }: Parsed,
  quick: ((id: string) => readonly string[]) | undefined,
): readonly Entry[] {
  if (!entries.some(({ scope }) => scope === "development")) return entries;
  const below = new Map<string, string[]>();
  if (!quick) for (const { from, to } of linksIn(links)) append(below, from, to);
  const shipped = roots.filter(({ scope }) => scope === "production").map(({ to }) => to);
  const reached = reachable(shipped, (id) => quick?.(id) ?? below.get(id) ?? []);
  return entries.map((entry) =>
    entry.scope === "development" && reached.has(entry.id ?? "") ? { ...entry, scope: "production" } : entry,
  );
}

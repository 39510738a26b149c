import { groupBy, memoryByOwner } from "./collections.ts";
import type { Edge } from "./package.ts";

const rememberIndex = memoryByOwner<"from" | "to", Map<string | null, Edge[]>>();

/** A graph's edges by one of their ends. Paths, plans and editors all ask, so it is indexed once. */
export function edgesBy(end: "from" | "to", edges: readonly Edge[]): ReadonlyMap<string | null, readonly Edge[]> {
  return rememberIndex(edges, end, () => groupBy(edges, end === "to" ? ({ to }) => to : ({ from }) => from));
}

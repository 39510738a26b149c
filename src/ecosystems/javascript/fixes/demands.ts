import { uniqueBy } from "../../../model/collections.ts";
import { mapBounded } from "../../../model/concurrency.ts";
import { edgesBy } from "../../../model/edges.ts";
import type { Edge } from "../../../model/package.ts";
import { splitOwnPurl } from "../../../model/release.ts";
import type { RegistryFetch } from "../../registry.ts";
import { declaredIn } from "../package-json.ts";
import { fetchPackument, type Packument } from "../packument.ts";
import { overlap, satisfies } from "../ranges.ts";
import { isTag, targetOf } from "../specifiers.ts";
import type { KeyedValue } from "./keyed-values.ts";
import type { FixSite } from "./site.ts";

/** What a release asks of another package. */
export interface Ask {
  readonly as: string;
  /** Undefined when neither the lockfile nor the registry tells. */
  readonly range: string | undefined;
  readonly isPeer: boolean;
}

/** A range that a locked package has to meet. */
export interface Demand extends Ask {
  /** The dependent's PURL, or null for the project. */
  readonly from: string | null;
  readonly member?: string | undefined;
  /** Set when the project writes the range, as a dependency or as an override. */
  readonly place?: KeyedValue;
}

/** The locked graph, with the ranges that the lockfile leaves out. */
export interface DemandGraph {
  packument(name: string): Promise<Packument | undefined>;
  /** The registry is asked only about dependents that may be in the way of `lowest`. */
  demandsOn(purl: string, lowest: string): Promise<Demand[]>;
  /** The edges that lead to a package. */
  requestsFor(purl: string): readonly Edge[];
  /** The PURL of the copy that a package gets for its peer `name`. */
  peerOf(purl: string, name: string): string | undefined;
}

export function asksOf(packument: Packument | undefined, version: string, name: string): Ask[] {
  return declaredIn(packument?.releases.get(version)?.manifest ?? {}).flatMap(({ name: as, range = "*", isPeer }) => {
    const target = targetOf(as, range);
    return target.name === name && target.source === "npm" ? { as, range: rangeOrAny(target.range), isPeer } : [];
  });
}

export function openGraph(edges: readonly Edge[], site: FixSite, fetch: RegistryFetch): DemandGraph {
  const into = edgesBy("to", edges);
  const outOf = edgesBy("from", edges);
  const packument = async (name: string): Promise<Packument | undefined> => {
    const found = await fetchPackument(fetch, name, site.isPrivate(name));
    return found.missing ? undefined : found.value;
  };
  const siblingsOf = (purl: string): Edge[] => {
    const members = new Set(into.get(purl)?.flatMap(({ from, member = "" }) => (from === null ? member : [])));
    return (outOf.get(null) ?? []).filter(({ member = "", to }) => members.has(member) && to !== purl);
  };

  async function demandsOf({ from, to, range, alias, member }: Edge, lowest: string): Promise<Demand[]> {
    const { name, version } = splitOwnPurl(to);
    const as = alias ?? name;
    if (from === null) {
      const places = await site.declarations(member, as);
      return places.flatMap((place) => written({ from, member, as, isPeer: false }, place, version));
    }
    if (range !== undefined && satisfies(range, lowest)) return [{ from, as, range, isPeer: false }];
    const parent = splitOwnPurl(from);
    const asks = asksOf(await packument(parent.name), parent.version, name);
    const ask = asks.find((one) => one.as === as) ?? asks.find((one) => satisfies(one.range ?? "", version));
    return [{ from, ...(ask ?? { as, range: range && rangeOrAny(range), isPeer: false }) }];
  }

  /** An override that gave this version decides in place of the dependent. */
  function overridden(demand: Demand, version: string): Demand[] {
    const parent = demand.from === null ? undefined : splitOwnPurl(demand.from).name;
    return site.overrides
      .filter(({ rule }) => rule.name === demand.as)
      .filter(({ rule: { only } }) => only === "" || demand.range === undefined || overlap(only, demand.range))
      .filter(
        ({ rule: { parents, reachesDown } }) =>
          parents.length === 0 || (parent && reachesDown) || parents.at(-1)?.[0] === parent,
      )
      .flatMap(({ place }) =>
        place.value.startsWith("$") ? { ...demand, range: "*" } : written(demand, place, version),
      );
  }

  return {
    packument,
    requestsFor: (purl) => into.get(purl) ?? [],
    async demandsOn(purl, lowest) {
      const { name, version } = splitOwnPurl(purl);
      const known = into.get(purl) ?? [];
      // Yarn's lockfiles tie no package to its peers. Only those released together mind a new patch.
      const family = /[a-z\d]+/i.exec(name)?.[0] ?? name;
      const mayBind = ({ to }: Edge): boolean =>
        !satisfies(`~${version}`, lowest) || splitOwnPurl(to).name.includes(family);
      const others = site.tool.startsWith("yarn") ? siblingsOf(purl).filter(mayBind) : [];
      const peers = await mapBounded(
        uniqueBy(others, ({ to }) => to).filter(({ to }) => !known.some(({ from }) => from === to)),
        async ({ to: from }) => {
          const sibling = splitOwnPurl(from);
          const asks = asksOf(await packument(sibling.name), sibling.version, name);
          return asks
            .filter(({ isPeer, range = "" }) => isPeer && satisfies(range, version))
            .map((ask) => ({ ...ask, from }));
        },
      );
      const own = known.filter(({ from }) => from === null);
      const demands: Demand[] = [...(await mapBounded(known, (edge) => demandsOf(edge, lowest))), ...peers].flat();
      const forced = own.flatMap(({ alias = name, member }) =>
        overridden({ from: null, member, as: alias, range: undefined, isPeer: false }, version),
      );
      return [
        ...forced,
        ...demands.flatMap((demand) => {
          const rules = demand.place ? [] : overridden(demand, version);
          return rules.length > 0 ? rules : demand;
        }),
      ];
    },
    peerOf: (purl, name) =>
      [...(outOf.get(purl) ?? []), ...siblingsOf(purl)].find(({ to }) => splitOwnPurl(to).name === name)?.to,
  };
}

/** Nothing for a range that the version did not come from. */
function written(demand: Omit<Demand, "range">, place: KeyedValue, version: string): Demand[] {
  const range = rangeOrAny(targetOf(demand.as, place.value).range);
  return satisfies(range, version) ? [{ ...demand, range, place }] : [];
}

function rangeOrAny(range: string): string {
  return isTag(range) ? "*" : range;
}

import { memoryByOwner } from "../../../../model/collections.ts";
import type { RegistryFetch } from "../../../registry.ts";
import { keyOf } from "../../maven/inheritance.ts";
import type { Options } from "../../maven/profiles.ts";
import { NO_OPTIONS, publishedModel } from "../../maven/published.ts";
import { versionPropertyOf } from "../../maven/version-property.ts";
import type { Module, ModuleVersion, UnreadPom } from "../../modules.ts";
import { HOLE, known, type Value } from "../script/values.ts";
import type { SpringManaged } from "./management.ts";

export interface PublishedBom {
  /** What can't be had: the BOM itself, or its parents and imports. */
  readonly gaps: readonly UnreadPom[];
  /** A version holds a `HOLE` where a script computes its property. */
  entryFor?(module: Module): SpringManaged | undefined;
}

/** A model is remembered for each map of overrides, so equal ones are shared. */
const rememberOptions = memoryByOwner<string, Options>();

/** As Spring's plugin reads a BOM: the project's properties win over its own. */
export async function readBom(
  fetch: RegistryFetch,
  artifact: ModuleVersion,
  properties: ReadonlyMap<string, Value>,
): Promise<PublishedBom> {
  const found = await publishedModel(fetch, artifact, overridesOf(fetch, properties));
  if (found.missing) return { gaps: [{ artifact, why: found }] };
  const model = found.value;
  return {
    gaps: model.gaps,
    entryFor(module) {
      const entry = model.managed(keyOf(module)) ?? model.managed(keyOf({ ...module, type: "pom" }));
      if (!entry || entry.isGuess) return undefined;
      return { version: entry.version, excludes: entry.exclusions, property: versionPropertyOf(model, entry) };
    },
  };
}

function overridesOf(fetch: RegistryFetch, properties: ReadonlyMap<string, Value>): Options {
  const entries = [...properties].filter(
    ([name]) => /.version$/i.test(name) && !/^(?:project|pom|parent)\./.test(name),
  );
  const texts = entries.map(([name, value]) => [name, known(value) ?? HOLE] as const);
  return rememberOptions(fetch, JSON.stringify(texts), () => ({ ...NO_OPTIONS, properties: new Map(texts) }));
}

import { type Handle, known, textAt, UNKNOWN, type Value } from "../script/values.ts";
import type { Notation } from "./model.ts";
import { standingFor, versionOf } from "./notation.ts";

/** Each is keyed by its accessor, such as `versions.log4j` or `jackson.core`. A plugin's `name` is its id. */
export type Catalog = Map<string, readonly (Notation | undefined)[]>;

const FINDERS = new Map(
  Object.entries({ findLibrary: "", findBundle: "bundles.", findVersion: "versions.", findPlugin: "plugins." }),
);

export function accessorOf(alias: string): string {
  return alias.replace(/[-_]/g, ".");
}

export function addBundle(catalog: Catalog, alias: string, members: readonly string[]): void {
  catalog.set(
    `bundles.${accessorOf(alias)}`,
    members.map((member) => catalog.get(accessorOf(member))?.[0]),
  );
}

/** `libs`, or what follows it. */
export function catalogHandle(catalog: Catalog, accessor = ""): Value {
  const found = catalog.get(accessor);
  const [first] = found ?? [];
  const version = (first && versionOf(first.wish)) ?? UNKNOWN;
  const below = (name: string): Value =>
    catalogHandle(catalog, `${accessor}${accessor && "."}${accessorOf(name)}`.slice(0, 200));
  const handle: Handle = {
    kind: "handle",
    get(name) {
      if (!first || catalog.has(`${accessor}.${name}`)) return below(name);
      const [group = "", artifact = ""] = first.name.split(":");
      const facts: Record<string, string> = { module: first.name, pluginId: first.name, group, name: artifact };
      if (Object.hasOwn(facts, name)) return textAt(facts[name] ?? "");
      return /^(?:version|versionConstraint|requiredVersion)$/.test(name) ? version : below(name);
    },
    call(name, { values }) {
      const [prefix, alias] = [FINDERS.get(name), known(values[0])];
      if (prefix !== undefined && alias) return below(prefix + alias);
      if (name === "get" && accessor.startsWith("versions.")) return version;
      return name === "toString" && first && known(version) ? textAt(`${first.name}:${known(version)}`) : undefined;
    },
  };
  return found?.every((each) => each !== undefined) ? standingFor(found, handle) : handle;
}

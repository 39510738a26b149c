import { joinTreePath } from "../../files/paths.ts";
import { memoryByOwner } from "../../model/collections.ts";
import type { Scope } from "../../model/package.ts";
import { own, type Table, tableOf, textOf } from "../../syntax/document.ts";
import { readToml } from "../../syntax/toml.ts";
import type { SourceFile } from "../parser.ts";

/** One line of a Cargo.toml's dependency tables. */
export interface CargoDependency {
  readonly name: string;
  readonly alias: string | undefined;
  readonly range: string | undefined;
  readonly scope: Scope;
  /** Where a path dependency is, relative to the workspace's root. */
  readonly folder: string | undefined;
  readonly source: "git" | "own-registry" | undefined;
  readonly isOptional: boolean;
  /** Its version is set in the workspace's root. */
  readonly isInherited: boolean;
  /** The path of the key that sets its version. */
  readonly key: readonly string[];
}

// The spellings with an underscore were allowed before the 2024 edition.
const TABLES: readonly (readonly [string, Scope])[] = [
  ["dependencies", "production"],
  ["build-dependencies", "production"],
  ["build_dependencies", "production"],
  ["dev-dependencies", "development"],
  ["dev_dependencies", "development"],
];

/** By scan, then by text. The lockfile and each member's manifest read the same files. */
const rememberManifest = memoryByOwner<string, Table>();

export function parseManifest({ scan }: SourceFile, text: string): Table {
  return rememberManifest(scan, text, () => readToml(text).value);
}

export function declaredIn(manifest: Table, folder: string, root: Table): CargoDependency[] {
  const shared = tableOf(tableOf(root.workspace).dependencies);
  const targets = Object.entries(tableOf(manifest.target)).map(([name, holder]) => ({ at: ["target", name], holder }));
  return TABLES.flatMap(([table, scope]) =>
    [{ at: [], holder: manifest }, ...targets].flatMap(({ at, holder }) =>
      Object.entries(tableOf(tableOf(holder)[table])).map(([name, written]): CargoDependency => {
        const isInherited = tableOf(written).workspace === true;
        const set = isInherited
          ? dependencyAt(["workspace", "dependencies", name], own(shared, name), "")
          : dependencyAt([...at, table, name], written, folder);
        return { ...set, scope, isInherited, isOptional: tableOf(written).optional === true };
      }),
    ),
  );
}

/** What `[patch]` puts in the place of a registry's crates. */
export function patchesIn(root: Table): CargoDependency[] {
  return Object.entries(tableOf(root.patch)).flatMap(([registry, table]) =>
    Object.entries(tableOf(table)).map(([name, written]) => dependencyAt(["patch", registry, name], written, "")),
  );
}

function dependencyAt(key: readonly string[], written: unknown, folder: string): CargoDependency {
  const { package: renamed, version, path, git, registry = "crates-io", "registry-index": index } = tableOf(written);
  const spelled = key.at(-1) ?? "";
  const name = textOf(renamed) ?? spelled;
  const isOwn = registry !== "crates-io" || index !== undefined;
  return {
    name,
    alias: name === spelled ? undefined : spelled,
    range: textOf(written) ?? textOf(version),
    scope: "unknown",
    folder: typeof path === "string" ? joinTreePath(folder, path) : undefined,
    source: git !== undefined ? "git" : isOwn ? "own-registry" : undefined,
    isOptional: false,
    isInherited: false,
    key,
  };
}

import type { Diagnostic } from "../../../model/diagnostic.ts";
import { normalisePep503 } from "../../../model/release.ts";
import { listOf, tableOf, textOf } from "../../../syntax/document.ts";
import type { SourceFile } from "../../parser.ts";
import { readManifest } from "../../sibling-manifest.ts";
import { developmentGroups, pyprojectOf, shippedGroups } from "../manifests/pyproject.ts";
import { readTomlManifest } from "../manifests/toml-manifest.ts";
import type { ProjectDependency } from "./locked.ts";

/** Names of groups and packages are normalised. */
export interface Pyproject {
  readonly dependencies: readonly ProjectDependency[];
  readonly developmentGroups: ReadonlySet<string>;
  readonly shippedGroups: ReadonlySet<string>;
  /** What may get no entry though others depend on it, such as the project itself. */
  readonly omitted: ReadonlySet<string>;
  isPrivate(name: string): boolean;
  isDefaultIndex(url: string): boolean;
}

/** What a lockfile needs to know of the pyproject.toml beside it. */
export function readPyproject(file: SourceFile, diagnostics: Diagnostic[]): Promise<Pyproject | undefined> {
  return readManifest(file, "pyproject.toml", describe, diagnostics);
}

function describe(text: string): Pyproject {
  const manifest = readTomlManifest(text);
  const { wanted, folders, provided, computedAt, isPrivate } = pyprojectOf(manifest);
  const main = listOf(manifest.at(["tool", "uv", "index"]))
    .map(tableOf)
    .find((index) => index.default === true);
  return {
    dependencies: [...wanted, ...folders].map(({ name, extras, range, bareRange, scope }) => ({
      name,
      extras,
      range: bareRange ?? range,
      // Dynamic dependencies come from the build, and may be any of the development ones.
      scope: scope === "development" && computedAt !== undefined ? "unknown" : scope,
    })),
    developmentGroups: developmentGroups(manifest),
    shippedGroups: shippedGroups(manifest),
    omitted: provided,
    isPrivate: (name) => isPrivate(normalisePep503(name)),
    isDefaultIndex: (url) => textOf(main?.url)?.replace(/\/$/, "") === url.replace(/\/$/, ""),
  };
}

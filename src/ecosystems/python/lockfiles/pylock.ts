import type { Scope } from "../../../model/package.ts";
import { normalisePep503 } from "../../../model/release.ts";
import { isTable, listOf, type Table, tableOf, textOf, textsOf } from "../../../syntax/document.ts";
import { unsupportedVersion, wrongShape } from "../../../syntax/problems.ts";
import { readToml } from "../../../syntax/toml.ts";
import type { Parsed, SourceFile } from "../../parser.ts";
import { groupScope } from "../project.ts";
import { checkEnd, tablesIn } from "./checks.ts";
import { lockGraph } from "./graph.ts";
import { type LockedPackage, scoped, traitsOf } from "./locked.ts";

const WHAT = "a pylock.toml file";

/** PEP 751. Edges are optional there, so pyproject.toml's groups would prove nothing about scope. */
export function parse(file: SourceFile): Parsed {
  const document = readToml(file.text);
  const { value: lock, lineOf } = document;
  const version = lock["lock-version"];
  if (version === undefined) throw wrongShape(WHAT, "it has no lock-version", 1);
  if (!/^1(?:\.|$)/.test(textOf(version) ?? "")) throw unsupportedVersion(version, "1", lineOf(lock, "lock-version"));
  if (lock.packages === undefined) throw wrongShape(WHAT, "it has no packages", 1);
  const defaults = new Set(textsOf(lock["default-groups"]).map(normalisePep503));
  const locked = tablesIn(document, "packages", WHAT).map(
    (table): LockedPackage => ({
      name: textOf(table.name),
      version: textOf(table.version),
      ...filesOf(table),
      line: lineOf(table, "name"),
      folder: isTable(table.directory) ? (textOf(table.directory.path) ?? "") : undefined,
      scope: markerScope(textOf(table.marker) ?? "", defaults),
      dependencies: listOf(table.dependencies)
        .map(tableOf)
        .flatMap(({ name, version }) =>
          typeof name === "string" ? [{ name, version: textOf(version), extras: [], range: undefined }] : [],
        ),
    }),
  );
  checkEnd(locked);
  const project = locked.filter(({ folder }) => folder === ".").flatMap(({ dependencies }) => dependencies);
  return lockGraph(locked, project.length > 0 ? scoped(project, "production") : undefined);
}

function filesOf(table: Table): Pick<LockedPackage, "files" | "traits"> {
  const files = [table.sdist, table.archive, ...listOf(table.wheels)].filter(isTable);
  const hashes = files.flatMap((one) => Object.entries(tableOf(one.hashes)).map((pair) => pair.join(":")));
  return {
    files: files.flatMap(({ name, url, path }) => textsOf([name, url, path])),
    traits: traitsOf(hashes, files[0]?.url, { git: table.vcs }),
  };
}

/** A package is for development when each alternative of its marker needs a group that is not installed by default. */
function markerScope(marker: string, defaults: ReadonlySet<string>): Scope | undefined {
  if (!/\bin (?:dependency_groups|extras)\b/.test(marker)) return undefined;
  const needsGroup = (alternative: string): boolean => {
    const group = /["']([\w.-]+)["'] in dependency_groups/.exec(alternative)?.[1];
    return group !== undefined && groupScope(group) === "development" && !defaults.has(normalisePep503(group));
  };
  return marker.split(/\bor\b/).every(needsGroup) ? "development" : "production";
}

import type { Diagnostic } from "../../../model/diagnostic.ts";
import type { Scope } from "../../../model/package.ts";
import { normalisePep503 } from "../../../model/release.ts";
import { listOf, type Table, tableOf, textOf, textsOf } from "../../../syntax/document.ts";
import { unsupportedVersion } from "../../../syntax/problems.ts";
import { readToml } from "../../../syntax/toml.ts";
import type { Parsed, SourceFile } from "../../parser.ts";
import { isLocalFolder } from "../addresses.ts";
import { noteExtras } from "../locked-extras.ts";
import { parseRequirement } from "../requirement.ts";
import { checkEnd, metadataIn, tablesIn } from "./checks.ts";
import { lockGraph } from "./graph.ts";
import { type LockedPackage, traitsOf } from "./locked.ts";
import { type Pyproject, readPyproject } from "./pyproject.ts";

const WHAT = "a PDM lockfile";

export async function parse(file: SourceFile): Promise<Parsed> {
  const document = readToml(file.text);
  const { lineOf } = document;
  const tables = tablesIn(document, "package", WHAT);
  const metadata = metadataIn(document, tables, WHAT);
  const version = metadata.lock_version;
  if (!/^[1-4](?:\.|$)/.test(textOf(version) ?? ""))
    throw unsupportedVersion(version, "1 to 4", lineOf(metadata, "lock_version"));
  const diagnostics: Diagnostic[] = [];
  const project = await readPyproject(file, diagnostics);
  const locked = tables.flatMap((table) => nodesOf(table, lineOf(table, "name"), project));
  checkEnd(locked, project?.omitted);
  noteExtras(
    file,
    tables.map(({ name, extras }) => ({ name: String(name), extras: textsOf(extras) })),
    "held",
  );
  return { ...lockGraph(locked, project?.dependencies), diagnostics };
}

/** A package that is wanted with extras has a second entry, for what they add. */
function nodesOf(table: Table, line: number, project: Pyproject | undefined): LockedPackage[] {
  const path = textOf(table.path);
  const files = listOf(table.files).map(tableOf);
  const isPrivate = project?.isPrivate(textOf(table.name) ?? "");
  const node = {
    name: textOf(table.name),
    version: textOf(table.version),
    line,
    folder: path !== undefined && isLocalFolder(path) ? path : undefined,
    scope: recordedScope(textsOf(table.groups ?? table.sections), project),
    dependencies: textsOf(table.dependencies).flatMap((text) => parseRequirement(text) ?? []),
    files: textsOf([table.url, path, ...files.map(({ url, file }) => url ?? file)]),
    traits: traitsOf(
      files.map(({ hash }) => hash),
      table.url ?? files[0]?.url,
      { git: table.git, isPrivate },
    ),
  };
  const extras = textsOf(table.extras);
  return extras.length === 0 ? [node] : extras.map((extra) => ({ ...node, extra }));
}

/** Extras and development groups look alike here. Only pyproject.toml tells them apart. */
function recordedScope(groups: readonly string[], project: Pyproject | undefined): Scope | undefined {
  if (groups.includes("default")) return "production";
  if (groups.length === 0 || !project) return undefined;
  return groups.every((group) => project.developmentGroups.has(normalisePep503(group))) ? "development" : "production";
}

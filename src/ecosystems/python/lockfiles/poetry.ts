import type { Diagnostic } from "../../../model/diagnostic.ts";
import type { Scope } from "../../../model/package.ts";
import { normalisePep503 } from "../../../model/release.ts";
import { listOf, own, type Table, tableOf, textOf, textsOf } from "../../../syntax/document.ts";
import { unsupportedVersion } from "../../../syntax/problems.ts";
import { readToml } from "../../../syntax/toml.ts";
import type { Parsed, SourceFile } from "../../parser.ts";
import { noteExtras } from "../locked-extras.ts";
import { groupScope } from "../project.ts";
import { parseRequirement } from "../requirement.ts";
import { metadataIn, tablesIn } from "./checks.ts";
import { lockGraph } from "./graph.ts";
import { type LockedDependency, type LockedPackage, traitsOf } from "./locked.ts";
import { type Pyproject, readPyproject } from "./pyproject.ts";

const WHAT = "a Poetry lockfile";
const PYPI_FILES = "https://files.pythonhosted.org";

export async function parse(file: SourceFile): Promise<Parsed> {
  const document = readToml(file.text);
  const { lineOf } = document;
  const tables = tablesIn(document, "package", WHAT);
  const metadata = metadataIn(document, tables, WHAT);
  // Poetry 1.0 and before wrote no version.
  const version = metadata["lock-version"] ?? "1.0";
  if (!/^[12]\./.test(textOf(version) ?? ""))
    throw unsupportedVersion(version, "1 and 2", lineOf(metadata, "lock-version"));
  const diagnostics: Diagnostic[] = [];
  const project = await readPyproject(file, diagnostics);
  // Until 1.3, all files were listed at the end.
  const filesByName = tableOf(metadata.files);
  const locked = tables.map((table): LockedPackage => {
    const source = tableOf(table.source);
    const name = textOf(table.name);
    const files = listOf(table.files ?? own(filesByName, name ?? "")).map(tableOf);
    const isArchive = source.type === "url" || source.type === "file";
    const flags = { git: source.type === "git", isPrivate: source.type === "legacy" && project?.isPrivate(name ?? "") };
    return {
      name,
      version: textOf(table.version),
      line: lineOf(table, "name"),
      folder: source.type === "directory" ? (textOf(source.url) ?? "") : undefined,
      scope: recordedScope(table, project),
      dependencies: dependenciesIn(table.dependencies),
      files: textsOf(isArchive ? [source.url] : files.map((one) => one.file)),
      traits: traitsOf(
        files.map(({ hash }) => hash),
        source.url ?? PYPI_FILES,
        flags,
      ),
    };
  });
  // Poetry 1 left the markers out of a package's extras, so what they lack proves nothing.
  if (tables.some(({ groups }) => groups)) noteExtras(file, lackingExtras(tables, project), "lacking");
  return { ...lockGraph(locked, project?.dependencies), diagnostics };
}

/** Of the extras that the project asks for, those that always need a package which has no entry. */
function lackingExtras(tables: readonly Table[], project: Pyproject | undefined): LockedDependency[] {
  const byName = new Map(tables.map((table) => [normalisePep503(String(table.name)), table]));
  const isAbsent = (text: string): boolean => {
    const { name = "", marker } = parseRequirement(text) ?? { marker: "" };
    return marker === undefined && !byName.has(normalisePep503(name)) && !project?.omitted.has(normalisePep503(name));
  };
  return (project?.dependencies ?? []).map((dependency) => {
    const offered = tableOf(byName.get(normalisePep503(dependency.name))?.extras);
    return {
      ...dependency,
      extras: dependency.extras.filter((extra) => textsOf(own(offered, normalisePep503(extra))).some(isAbsent)),
    };
  });
}

/** Poetry wrote `category` until 1.5 and writes `groups` since 2.0. In between, only the graph tells. */
function recordedScope({ groups, category }: Table, project: Pyproject | undefined): Scope | undefined {
  const isShipped = (group: string): boolean =>
    groupScope(group) === "production" || (project?.shippedGroups.has(normalisePep503(group)) ?? false);
  if (textsOf(groups).length > 0) return textsOf(groups).some(isShipped) ? "production" : "development";
  // Every group but the main one was `dev`.
  if (category === undefined || (category === "dev" && project?.shippedGroups.size)) return undefined;
  return category === "dev" ? "development" : "production";
}

/** A table of name to a range, to a table, or to a list of tables. */
function dependenciesIn(table: unknown): LockedDependency[] {
  return Object.entries(tableOf(table)).flatMap(([name, value]) =>
    [value].flat().map((choice) => {
      const { version = choice, extras } = tableOf(choice);
      return { name, extras: textsOf(extras), range: textOf(version) };
    }),
  );
}

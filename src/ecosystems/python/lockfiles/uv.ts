import type { Diagnostic } from "../../../model/diagnostic.ts";
import { isTable, listOf, numberOf, type Table, tableOf, textOf, textsOf } from "../../../syntax/document.ts";
import { unsupportedVersion, wrongShape } from "../../../syntax/problems.ts";
import { readToml } from "../../../syntax/toml.ts";
import type { Parsed, SourceFile } from "../../parser.ts";
import { isPublicIndex } from "../addresses.ts";
import { noteExtras } from "../locked-extras.ts";
import { groupScope } from "../project.ts";
import { checkReferences, tablesIn } from "./checks.ts";
import { lockGraph } from "./graph.ts";
import { type LockedDependency, type LockedPackage, type ProjectDependency, scoped, traitsOf } from "./locked.ts";

const WHAT = "a uv lockfile";
/** Wheels are most of the text, and all but a comparison need only their names. Without the rest, parsing takes half the time. */
const WHEEL =
  /^ {4}\{ url = "[\w:/.-]+\/([\w.+-]+\.whl)", hash = "[\w:]+"(?:, size = \d+)?(?:, upload[-_]time = "[\w:.-]+")? \},$/gm;
const NO_EXTRAS: readonly string[] = [];

export async function parse(file: SourceFile): Promise<Parsed> {
  const document = readToml(file.isCompared ? file.text : file.text.replace(WHEEL, '    "$1",'));
  const { value: lock, lineOf } = document;
  if (lock.version === undefined) throw wrongShape(WHAT, "it has no version", 1);
  if (numberOf(lock.version) !== 1) throw unsupportedVersion(lock.version, "1", lineOf(lock, "version"));
  const manifest = tableOf(lock.manifest);
  const memberNames = new Set<unknown>(textsOf(manifest.members));
  const isMember = (table: Table): boolean =>
    folderOf(table) === "." || (folderOf(table) !== undefined && memberNames.has(table.name));
  // The first releases called a package a distribution.
  const tables = tablesIn(document, lock.distribution === undefined ? "package" : "distribution", WHAT);
  const diagnostics: Diagnostic[] = [];
  const tied = await tiedNames(file, tables, diagnostics);
  const locked = tables.flatMap((table) => nodesOf(table, lineOf(table, "name"), tied.has(table.name)));
  const members = tables.filter(isMember).flatMap(memberDependencies);
  const named = textsOf(manifest.members).map((name) => ({ name, extras: [], range: undefined }));
  checkReferences([...locked, { name: "", version: "", line: 1, dependencies: [...named, ...members] }]);
  // A script, or a workspace root that is no package, has its dependencies in the manifest table.
  const project = [
    ...members,
    ...scoped(dependenciesIn(manifest.requirements), "production"),
    ...groupDependencies(manifest["dependency-groups"]),
  ];
  const asked = [...project, ...dependenciesIn(declaredIn(tables))];
  if (tables.some(({ metadata }) => metadata)) noteExtras(file, asked, "held");
  return { ...lockGraph(locked, project.length > 0 ? project : undefined), diagnostics };
}

/** The packages that come from an index of the project's own because it names them. */
async function tiedNames(file: SourceFile, tables: readonly Table[], diagnostics: Diagnostic[]): Promise<Set<unknown>> {
  const candidates = tables.filter(({ source }) =>
    textsOf([tableOf(source).registry]).some((url) => !isPublicIndex(url)),
  );
  if (candidates.length === 0) return new Set();
  const project = await (await import("./pyproject.ts")).readPyproject(file, diagnostics);
  // The lockfile records what every member ties, and only pyproject.toml which index is the default.
  const isTied = ({ index }: Table): boolean => typeof index === "string" && !project?.isDefaultIndex(index);
  const named = new Set(
    declaredIn(tables)
      .map(tableOf)
      .filter(isTied)
      .map(({ name }) => name),
  );
  return new Set(
    candidates.map(({ name }) => name).filter((name) => named.has(name) || project?.isPrivate(String(name))),
  );
}

/** What the project's own folders asked for when they were locked. */
function declaredIn(tables: readonly Table[]): unknown[] {
  return tables.flatMap(({ metadata }) =>
    [tableOf(metadata)["requires-dist"], ...Object.values(tableOf(tableOf(metadata)["requires-dev"]))].flatMap(listOf),
  );
}

function nodesOf(table: Table, line: number, isPrivate: boolean): LockedPackage[] {
  const source = tableOf(table.source);
  const archives = [table.sdist, ...listOf(table.wheels)].filter(isTable);
  const files = textsOf([
    source.url,
    source.path,
    ...listOf(table.wheels),
    ...archives.map(({ url, path, filename }) => url ?? path ?? filename),
  ]);
  const traits = traitsOf(
    archives.map(({ hash }) => hash),
    files[0],
    { git: source.git, isPrivate },
  );
  const node = (list: unknown, extra?: string): LockedPackage => {
    const [name, version] = [textOf(table.name), textOf(table.version)];
    return { name, version, line, folder: folderOf(table), extra, dependencies: dependenciesIn(list), files, traits };
  };
  const extras = Object.entries(tableOf(table["optional-dependencies"]));
  return [node(table.dependencies), ...extras.map(([extra, list]) => node(list, extra))];
}

function folderOf(table: Table): string | undefined {
  const { editable, virtual, directory } = tableOf(table.source);
  // The first releases wrote a source as one string.
  return (
    textOf(editable ?? virtual ?? directory) ?? /^(?:editable|directory)\+(.*)/.exec(textOf(table.source) ?? "")?.[1]
  );
}

/** The ranges are in the member's copy of its own metadata. */
function memberDependencies(table: Table): ProjectDependency[] {
  const metadata = tableOf(table.metadata);
  const declared = [...dependenciesByGroup(metadata["requires-dev"]), ...dependenciesIn(metadata["requires-dist"])];
  const ranges = new Map(declared.map(({ name, range }) => [name, range]));
  const member = folderOf(table) === "." ? undefined : folderOf(table);
  return [
    ...scoped(
      [...dependenciesIn(table.dependencies), ...dependenciesByGroup(table["optional-dependencies"])],
      "production",
    ),
    ...groupDependencies(table["dev-dependencies"] ?? table["dependency-groups"]),
  ].map((dependency) => ({ ...dependency, range: ranges.get(dependency.name), member }));
}

function dependenciesIn(list: unknown): LockedDependency[] {
  return listOf(list)
    .map(tableOf)
    .map(({ name, version, extra, extras, specifier }) => ({
      name: textOf(name) ?? "",
      version: textOf(version),
      extras: (extra ?? extras) ? textsOf([extra ?? extras].flat()) : NO_EXTRAS,
      range: textOf(specifier),
    }));
}

function groupDependencies(groups: unknown): ProjectDependency[] {
  return Object.entries(tableOf(groups)).flatMap(([group, list]) => scoped(dependenciesIn(list), groupScope(group)));
}

function dependenciesByGroup(groups: unknown): LockedDependency[] {
  return Object.values(tableOf(groups)).flatMap(dependenciesIn);
}

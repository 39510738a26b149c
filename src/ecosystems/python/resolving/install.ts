import { groupBy } from "../../../model/collections.ts";
import { normalisePep503, releaseOf } from "../../../model/release.ts";
import { excerpt, NO_EXACT_VERSION } from "../../../syntax/problems.ts";
import { linksIn } from "../../listing.ts";
import { hostIn } from "../../origins.ts";
import type { Entry, Link, Parsed, Root, SourceFile } from "../../parser.ts";
import type { Registries } from "../../registry.ts";
import type { PythonProject, Wanted } from "../project.ts";
import { pinnedVersion } from "../requirement.ts";

export interface InstallOptions {
  /** When it is all pins, an index that is down costs only a warning. */
  readonly isRequirementsFile?: boolean;
  /** The versions of each name that a lockfile holds. They stay where they can, and are not listed again. */
  readonly locked?: ReadonlyMap<string, readonly string[]>;
}

/** What installing a project would fetch. */
export async function installOf(
  project: PythonProject,
  file: SourceFile,
  registries: Registries,
  setting: InstallOptions = {},
): Promise<Parsed> {
  const { includes, build, computedAt } = project;
  // A folder of the same name may stand in for a pin in one install only, so it hides none.
  const wanted = project.wanted.filter(
    ({ name, range }) => !project.provided.has(normalisePep503(name)) || pinnedVersion(range),
  );
  const compiled = compiledGraph(
    project,
    wanted.filter(({ isLocked }) => isLocked),
  );
  const resolved: Parsed = wanted.every(({ isLocked }) => isLocked)
    ? { entries: [] }
    : await (await import("./resolve.ts")).resolve({ ...project, wanted }, file, registries("pypi"), setting);
  const computed = `line ${computedAt} leaves dependencies to the build: list them, or commit a lockfile`;
  return {
    entries: [...compiled.entries, ...resolved.entries],
    roots: compiled.roots || resolved.roots ? [...(compiled.roots ?? []), ...(resolved.roots ?? [])] : undefined,
    links: [...linksIn(compiled.links), ...linksIn(resolved.links)],
    unchecked: [project, compiled, resolved].flatMap(({ unchecked = [] }) => unchecked).sort((a, b) => a.line - b.line),
    diagnostics: [...project.diagnostics, ...(resolved.diagnostics ?? [])],
    unseen: [...project.unseen, ...(computedAt === undefined ? [] : [computed]), ...(resolved.unseen ?? [])],
    includes,
    build,
  };
}

export function entryOf(project: PythonProject, wanted: Wanted, version: string): Entry {
  const { line, file, checksums, url } = wanted;
  const release = releaseOf("pypi", wanted.name, version);
  const traits = {
    ...(checksums && { checksums }),
    ...(hostIn(url) && { host: hostIn(url) }),
    ...(project.isPrivate(release.name) && { ownRegistry: true as const }),
  };
  return { id: release.purl, release, line, file, traits };
}

/** The lines of compiled files, as they stand. A source that is none of them, such as `-r requirements.in`, is the project. */
function compiledGraph(project: PythonProject, lines: readonly Wanted[]): Parsed {
  const constraints = groupBy(project.constraints, ({ name }) => normalisePep503(name));
  const versionsOf = ({ name, range, url }: Wanted): string[] => {
    const own = pinnedVersion(range);
    if (own !== undefined || url !== undefined) return own === undefined ? [] : [own];
    return (constraints.get(normalisePep503(name)) ?? []).flatMap((one) => pinnedVersion(one.range) ?? []);
  };
  const listed = lines.flatMap((wanted) =>
    versionsOf(wanted).map((version) => ({
      wanted,
      entry: { ...entryOf(project, wanted, version), scope: wanted.scope },
    })),
  );
  const entries = listed.map(({ entry }) => entry);
  const unchecked = lines
    .filter((wanted) => versionsOf(wanted).length === 0)
    .map(({ name, line, file }) => ({ name: excerpt(name), line, file, reason: NO_EXACT_VERSION }));
  if (!lines.some(({ via }) => via?.length))
    return { entries: entries.map((entry) => ({ ...entry, relation: "unknown" })), unchecked };
  const ids = new Map(entries.map(({ id, release }) => [release?.name, id]));
  const roots: Root[] = [];
  const links: Link[] = [];
  for (const { wanted, entry } of listed) {
    const { via = [], scope } = wanted;
    const to = entry.id ?? "";
    // Older releases of pip-compile leave direct dependencies without a comment.
    if (via.length === 0) roots.push({ to, scope });
    for (const source of via.filter((text) => !/^-c |^--override/.test(text))) {
      const from = ids.get(normalisePep503(source));
      if (from === undefined) roots.push({ to, scope });
      else links.push({ from, to });
    }
  }
  return { entries, unchecked, roots, links };
}

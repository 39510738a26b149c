import { chunk, unique, uniqueBy } from "../../model/collections.ts";
import { childrenOf } from "../../syntax/xml.ts";
import { directNamesOf, raiseDependent } from "../dependents.ts";
import type { Editor, Move, Revision, TextEdit } from "../editor.ts";
import type { SourceFile } from "../parser.ts";
import type { Registries } from "../registry.ts";
import { type Feeds, resolveGraph } from "./graph.ts";
import { insertion, originOf, replacement } from "./msbuild/edits.ts";
import { fullPath, type MsBuildFiles, relativeTo, withFiles } from "./msbuild/files.ts";
import { ownFeedTest } from "./own-feeds.ts";
import type { FrameworkTarget, Reference } from "./project.ts";
import { admits, normalise, pinOf } from "./ranges.ts";
import { planOf, type Restore } from "./restores.ts";
import { projectsOf } from "./surroundings.ts";
import { nuget } from "./versions.ts";

/** A revision whose edits have full paths. */
type Draft = (files: MsBuildFiles) => Revision | undefined;

const MAX_CANDIDATES = 200;
const BATCH = 8;

export const editProject: Editor = (file, move, registries) => revise(file, fullPath(file), move, registries);

/** A lockfile follows its project. */
export const editLockfile: Editor = async (file, move, registries) => {
  const [project] = await withFiles(file, (files) => projectsOf(files, fullPath(file)));
  return project === undefined ? undefined : revise(file, project, move, registries);
};

/** Every package is listed, and the project names the folder of each, version and all. */
export const editPackagesConfig: Editor = (file, { package: { name, version }, to }) =>
  finish(file, (files) => {
    const path = fullPath(file);
    const edits = childrenOf(files.xml(path), "package")
      .filter(({ attributes }) => attributes.id?.trim() === name && attributes.version?.trim() === version)
      .map((element) => replacement(files, { file: path, element, attribute: "version" }, to));
    if (edits.length === 0) return undefined;
    const folder = new RegExp(
      `(?<=[\\\\/]${name.replace(/\W/g, "\\$&")}\\.)${version.replace(/\W/g, "\\$&")}(?=[\\\\/])`,
      "gi",
    );
    for (const project of projectsOf(files, path))
      for (const { index } of files.text(project).matchAll(folder))
        edits.push({ path: project, start: index, end: index + version.length, text: to });
    const summary = `Raise ${name} to ${to}, then run Update-Package -Reinstall ${name} to renew its references.`;
    return { kind: "raise", edits, summary };
  });

async function revise(
  file: SourceFile,
  project: string,
  move: Move,
  registries: Registries,
): Promise<Revision | undefined> {
  const { to } = move;
  const { name, version } = move.package;
  const key = name.toLowerCase();
  const restores = unique((await withFiles(file, (files) => planOf(files, project))).variants.flat());
  const feeds = { fetch: registries("nuget"), isOwn: await ownFeedTest(file) };
  const isOld = ({ range }: Reference): boolean => admits(range, version) && nuget.compare(range.min ?? "0", to) < 0;
  const declared = restores.flatMap((restore) => referencesTo(restore, key)).filter(isOld);
  // A restore that is made afresh moves a floating version by itself.
  const stuck = declared.filter(({ range }) => !range.float || !to.startsWith(range.float.split("*")[0] ?? ""));
  if (declared.length > 0) return stuck.length > 0 ? finish(file, raise(stuck, to, "")) : undefined;

  const direct = [...directNamesOf(move)];
  const keys = unique(direct.map((one) => one.toLowerCase()));
  const parents = restores.flatMap((restore) => keys.flatMap((one) => referencesTo(restore, one)));
  const [parent] = parents;
  if (!parent || parent.key === key) return undefined;
  const current = keys.length === 1 && !feeds.isOwn(parent.name) ? pinOf(parent.range) : undefined;
  const raised =
    current &&
    (await raiseDependent(move, { name: direct[0] ?? parent.name, version: current }, async (versions) => {
      const lowest = await lowestParent(parent, versions, restores, move, feeds);
      const revision =
        lowest && (await finish(file, raise(parents, lowest, `, which brings in ${name} ${to} or later`)));
      return revision ? { ...revision, version: lowest } : undefined;
    }));
  if (raised) return raised;
  const root = restores.find((restore) => referencesTo(restore, parent.key).length > 0)?.root;
  const places = uniqueBy(parents, ({ item }) => item.element);
  return root && finish(file, override(root, places, move));
}

/** The project's own reference or pin overrides those of the projects that it refers to. */
function referencesTo({ root, projects }: Restore, key: string): Reference[] {
  const own = root.packages.find((one) => one.key === key) ?? root.pins.get(key);
  if (own) return [own];
  return [...projects.values()].flatMap(({ packages }) => packages.filter((one) => one.key === key && !one.isPrivate));
}

function raise(references: readonly Reference[], to: string, effect: string): Draft {
  return (files) => {
    const settings = uniqueBy(
      references.map(({ version }) => originOf(version)),
      ({ element }) => element,
    );
    const edits = settings.map((setting) => replacement(files, setting, respelled(setting.value, to)));
    const [first] = references;
    const subject = first?.version.source ? `Set the property ${settings[0]?.element.name}` : `Raise ${first?.name}`;
    return { kind: "raise", edits, summary: `${subject} to ${to}${effect}.` };
  };
}

/** The same style of range, from `to` on. An upper bound that is in the way moves to the next major version. */
function respelled(range: string, to: string): string {
  const [, open, low = range, rest = ""] = /^([[(]\s*)([^,\s\])]*)(.*)$/s.exec(range) ?? [];
  const places = low.split("*")[0]?.split(".").length ?? 1;
  const min = low.includes("*") ? [...to.split(".").slice(0, places - 1), "*"].join(".") : to;
  if (open === undefined) return min;
  const [, comma = "", high = ""] = /^(\s*,\s*)([^\s\])]*)/.exec(rest) ?? [];
  const isInTheWay = high !== "" && nuget.compare(normalise(high) ?? "0", to) < (rest.endsWith("]") ? 0 : 1);
  return `[${open.slice(1)}${min}${isInTheWay ? `${comma}${Number.parseInt(to, 10) + 1}.0.0)` : rest}`;
}

/** The first version of a direct dependency with which no restore takes the package below `to`. A later one may not fit. */
async function lowestParent(
  parent: Reference,
  versions: readonly string[],
  restores: readonly Restore[],
  move: Move,
  feeds: Feeds,
): Promise<string | undefined> {
  const candidates = versions.filter((version) => !version.includes("-")).slice(0, MAX_CANDIDATES);

  async function clears(min: string): Promise<boolean> {
    const range = { min, hasMin: true, hasMax: false };
    const moved = (target: FrameworkTarget): FrameworkTarget => ({
      ...target,
      packages: target.packages.map((one) => (one.key === parent.key ? { ...one, range } : one)),
    });
    for (const { root, projects } of restores) {
      const others = new Map([...projects].map(([path, target]) => [path, moved(target)]));
      const { winners, edges } = await resolveGraph({ root: moved(root), projects: others }, feeds);
      const { version = move.to } = winners.get(move.package.name.toLowerCase()) ?? {};
      const isKnown = edges.every((edge) => !edge.to.answer);
      // NuGet refuses a reference that is lower than another package needs.
      const downgrades = winners.get(parent.key)?.needs.some(({ key, range: needed }) => {
        const taken = winners.get(key)?.version;
        return taken !== undefined && !admits(needed, taken);
      });
      if (!isKnown || downgrades || winners.get(parent.key)?.isUnfit || nuget.compare(version, move.to) < 0)
        return false;
    }
    return true;
  }

  for (const batch of chunk(candidates, BATCH)) {
    const found = batch[(await Promise.all(batch.map(clears))).indexOf(true)];
    if (found) return found;
  }
  return undefined;
}

/** A direct reference wins over any that a dependency makes. It goes beside each parent, under the same conditions. */
function override(root: FrameworkTarget, parents: readonly Reference[], { package: { name }, to }: Move): Draft {
  return (files) => {
    const central = root.central.get(name.toLowerCase());
    const [anyCentral] = root.central.values();
    const edits: TextEdit[] = [];
    const version = central?.metadata.get("version");
    if (version && nuget.compare(normalise(version.value) ?? "0", to) < 0)
      edits.push(replacement(files, originOf(version), respelled(version.value, to)));
    if (!central && anyCentral) {
      const unconditional = [...root.central.values()].filter(({ isConditional }) => !isConditional);
      const next = unconditional.find((item) => item.name.toLowerCase() > name.toLowerCase()) ?? unconditional.at(-1);
      edits.push(insertion(files, next ?? anyCentral, `<PackageVersion Include="${name}" Version="${to}" />`));
    }
    // One that holds everywhere serves for the others.
    const everywhere = parents.find(({ item }) => !item.isConditional && item.file === root.path);
    const beside = everywhere ? [everywhere] : parents.filter(({ key }) => key === parents[0]?.key);
    for (const { item } of root.isPinning ? [] : beside) {
      const attributes = [
        `Include="${name}"`,
        ...(anyCentral ? [] : [`Version="${to}"`]),
        ...(parents.every((one) => one.isPrivate) ? ['PrivateAssets="all"'] : []),
      ];
      edits.push(insertion(files, item, `<PackageReference ${attributes.join(" ")} />`));
    }
    const step = root.isPinning ? `Pin ${name} to ${to} centrally` : `Refer to ${name} ${to} directly`;
    const names = unique(parents.map((one) => one.name)).join(" and ");
    return {
      kind: "override",
      edits,
      summary: `${step}, because no single upgrade of ${names} was found that brings it in.`,
    };
  };
}

async function finish(file: SourceFile, draft: Draft): Promise<Revision | undefined> {
  const revision = await withFiles(file, draft);
  return (
    revision && { ...revision, edits: revision.edits.map((edit) => ({ ...edit, path: relativeTo(file, edit.path) })) }
  );
}

import { folderOf, joinTreePath, relativeToFile } from "../../../files/paths.ts";
import { unique } from "../../../model/collections.ts";
import { applyEdits } from "../../../syntax/edits.ts";
import type { Move, Revision, TextEdit } from "../../editor.ts";
import type { SourceFile } from "../../parser.ts";
import type { Registries, RegistryFetch } from "../../registry.ts";
import { nameOfModule } from "../modules.ts";
import { raiseByBisecting } from "../upgrades.ts";
import { maven } from "../versions.ts";
import { type MavenEdge, type MavenNode, resolveGraph } from "./graph.ts";
import { headLevers, highestOwn, type Lever, leversOf, managementLever, type PomWorkshop } from "./levers.ts";
import { type Model, modelOf } from "./model.ts";
import { openReactor, type Reactor } from "./reactor.ts";

interface Project {
  readonly reactor: Reactor;
  readonly model: Model;
  readonly edges: readonly MavenEdge[];
}

/** Tries each edit in memory, smallest first, and takes the first after which the project resolves as it should. */
export async function editor(file: SourceFile, move: Move, registries: Registries): Promise<Revision | undefined> {
  const { name, version: from } = move.package;
  const { to } = move;
  const fetch = registries("maven");
  const before = await resolve(file, fetch);
  const { reactor, model } = before;
  const edge = before.edges.find((each) => nameOfModule(each.to.request) === name && each.to.version === from);
  if (!edge || !maven.isValid(to)) return undefined;
  const fromHere = (path: string): string => relativeToFile(file, path);
  const workshop: PomWorkshop = {
    reactor,
    read: async (path) => (path === file.path ? file.text : ((await file.readSibling(fromHere(path))) ?? "")),
  };

  /** The edit, if it moves the package far enough and asks for nothing that is not there. */
  async function attempt(lever: Lever, version: string): Promise<TextEdit | undefined> {
    const edit = await lever.pull(version);
    if (!edit) return undefined;
    const after = await resolve(withEdit(file, edit), fetch);
    const copies = copiesIn(after, name);
    const behind = (all: readonly MavenNode[]): number =>
      all.filter((node) => !node.version || maven.compare(node.version, to) < 0).length;
    // Where the fix itself can't be looked up, as with no network, nothing that is released with it can be either.
    const isBlind = version === to && copies.some((node) => node.version === to && node.missing);
    const isWhole = isBlind || faultsIn(after) <= faultsIn(before);
    return isWhole && behind(copies) < behind(copiesIn(before, name)) ? edit : undefined;
  }

  function revision(kind: Revision["kind"], edit: TextEdit, summary: string): Revision {
    return { kind, edits: [{ ...edit, path: fromHere(edit.path) }], summary };
  }

  const own = setterOf(before, edge);
  for (const lever of own ? leversOf(workshop, own.model, own.entry) : []) {
    const edit = await attempt(lever, to);
    if (edit) return revision("raise", edit, `Set ${lever.what} to ${to}.`);
  }

  const origin = originOf(before, edge);
  const holder = origin === edge ? undefined : setterOf(before, origin);
  const parents = own
    ? headLevers(workshop, own.model, own.entry)
    : holder
      ? leversOf(workshop, holder.model, holder.entry)
      : [];
  for (const lever of parents) {
    const dependent = { name: nameOfModule(lever.artifact), version: lever.artifact.version };
    const raised = await raiseByBisecting(move, dependent, async (version) => {
      const edit = await attempt(lever, version);
      return edit && revision("parent", edit, `Set ${lever.what} to ${version}: the lowest that moves ${name} on.`);
    });
    if (raised) return raised;
  }

  const { request } = edge.to;
  for (const pom of new Set([highestOwn(model), model.pom])) {
    const lever = managementLever(workshop, pom, request, model.managed(request.key));
    const edit = await attempt(lever, to);
    if (!edit || (pom !== model.pom && (await lowersAnother(before, move)))) continue;
    return revision(
      "override",
      edit,
      `Set ${lever.what} to ${to}, since no release of what brings it in was found that takes the fix.`,
    );
  }
  return undefined;
}

async function resolve(file: SourceFile, fetch: RegistryFetch): Promise<Project> {
  const { pom, reactor } = await openReactor(file, fetch);
  const model = await modelOf(reactor, pom);
  return { reactor, model, edges: await resolveGraph(reactor, model) };
}

/** The file in a tree where `edit` has been made. */
function withEdit(file: SourceFile, edit: TextEdit): SourceFile {
  const { path } = edit;
  const apply = (old: string): string => applyEdits(old, [edit]);
  return {
    ...file,
    scan: {},
    text: path === file.path ? apply(file.text) : file.text,
    async readSibling(relative) {
      const old = await file.readSibling(relative);
      return old !== undefined && joinTreePath(folderOf(file.path), relative) === path ? apply(old) : old;
    },
  };
}

function copiesIn({ edges }: Pick<Project, "edges">, name: string): MavenNode[] {
  return unique(edges.map(({ to }) => to)).filter(({ request }) => nameOfModule(request) === name);
}

function faultsIn({ model, edges }: Project): number {
  return model.gaps.length + new Set(edges.flatMap(({ to }) => (to.missing || !to.version ? to : []))).size;
}

/** The entry that gives a node its version, where that is the repository's to change. */
function setterOf(
  { model }: Project,
  { from, to }: MavenEdge,
): { model: Model; entry: MavenNode["request"] } | undefined {
  if (to.request.forcedBy) return { model, entry: to.request.forcedBy };
  return from && !from.isModule ? undefined : { model: from?.model ?? model, entry: to.request };
}

/** The direct dependency through which a node won. */
function originOf(project: Project, edge: MavenEdge): MavenEdge {
  const above = edge.from?.isModule ? undefined : project.edges.find(({ to }) => to === edge.from);
  return above ? originOf(project, above) : edge;
}

/** Whether an override in a shared parent would take some module's newer copy down. */
async function lowersAnother({ reactor }: Project, { package: { name }, to }: Move): Promise<boolean> {
  for (const pom of reactor.modules) {
    const edges = await resolveGraph(reactor, await modelOf(reactor, pom));
    if (copiesIn({ edges }, name).some(({ version }) => version && maven.compare(version, to) > 0)) return true;
  }
  return false;
}

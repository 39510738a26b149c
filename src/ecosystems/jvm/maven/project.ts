import { folderOf, joinTreePath, relativeToFile } from "../../../files/paths.ts";
import { unique, uniqueBy } from "../../../model/collections.ts";
import type { Diagnostic } from "../../../model/diagnostic.ts";
import type { Scope } from "../../../model/package.ts";
import { excerpt, NO_EXACT_VERSION } from "../../../syntax/problems.ts";
import { soleVersionIn } from "../../intervals.ts";
import { addListed, addNotUnderstood, emptyListing, entryId, exactVersion, type Listing } from "../../listing.ts";
import type { Entry, Parsed, SourceFile } from "../../parser.ts";
import type { Registries } from "../../registry.ts";
import { type Miss, noteMissing, placePulledIn } from "../../resolution.ts";
import { labelOf, missesOf, nameOfModule, unknownVersionsError } from "../modules.ts";
import { type MavenEdge, type MavenNode, productionNodes, resolveGraph } from "./graph.ts";
import { type Model, modelOf } from "./model.ts";
import { openReactor, pomAt } from "./reactor.ts";
import { isComplete } from "./requests.ts";
import { versionPropertyOf } from "./version-property.ts";

/** pom.xml, resolved as Maven 3 does. */
export async function parse(file: SourceFile, registries: Registries): Promise<Parsed> {
  const { pom, reactor } = await openReactor(file, registries("maven"));
  const model = await modelOf(reactor, pom);
  const edges = await resolveGraph(reactor, model);
  const fromHere = (path: string): string => relativeToFile(file, path);
  const top = (pom.parent ?? pom).line;

  /** What a published parent declares is placed at the `<parent>` that leads to it. */
  function placeOf({ request, from }: MavenEdge): Pick<Entry, "file" | "line"> {
    const holder = request.pom.path === undefined ? (from?.model ?? model).pom : request.pom;
    const line = holder === request.pom ? request.declared.line : (holder.parent ?? holder).line;
    return { line, file: holder === pom ? undefined : fromHere(holder.path ?? "") };
  }

  const production = productionNodes(edges);
  // What is hidden below a production dependency may need anything but a direct one, which keeps its scope.
  const mayHideMore = [...production].some((node) => !node.version || missesBelow(node, top).length > 0);
  const own = new Set(edges.flatMap(({ from, to }) => (from ? [] : to)));
  const scopeOf = (node: MavenNode): Scope =>
    production.has(node) ? "production" : mayHideMore && !own.has(node) ? "unknown" : "development";
  const direct = edges.filter(({ from, to }) => (!from || from.isModule) && !to.isModule);
  const listing = emptyListing();
  const hasDependencies = edges.length > 0 || pom.packaging !== "pom";
  const misses = missesOf(model.gaps, top).filter(({ answer }) => hasDependencies || answer.error);
  const entryOf = (node: MavenNode, edge?: MavenEdge): Omit<Entry, "line"> => ({
    id: node.request.key,
    release: undefined,
    scope: scopeOf(node),
    traits: traitsOf(node, model, edge),
  });
  const links = edges.flatMap(({ from, to }) =>
    from && !from.isModule ? { from: from.request.key, to: to.request.key } : [],
  );
  const nodes = new Map(edges.flatMap(({ to }) => (to.isModule ? [] : [[to.request.key, to]])));
  const declared = new Set(direct.map(({ to }) => to.request.key));
  const placed = placePulledIn(
    uniqueBy(direct, ({ to }) => to).map((edge) => ({
      ...entryOf(edge.to, edge),
      ...placeOf(edge),
      relation: "direct",
    })),
    [...nodes].flatMap(([key, node]) => (declared.has(key) ? [] : entryOf(node))),
    // A direct dependency keeps its scope, so nothing is pulled in through it from elsewhere.
    links.filter(({ to }) => !declared.has(to)),
  );
  for (const entry of placed) {
    const node = nodes.get(entryId(entry));
    if (!node) continue;
    addNode(listing, node, entry, model);
    misses.push(...missesBelow(node, entry.file === undefined ? entry.line : top));
  }

  // The reactor's files are parsed once for all its modules, and each module must tell which ones it rests on.
  const models = unique([model, ...edges.flatMap(({ to }) => (to.isModule && to.model) || [])]);
  const inputs = unique([reactor.config, ...models.flatMap(({ sections }) => sections.map((each) => each.pom.path))]);
  const { unseen, diagnostics } = noteMissing(misses);
  const modules = model.sections.flatMap((each) => (each.pom === pom ? each.section.modules : []));
  const started = reactor.root === file.path && reactor.options.file;
  const other = started && joinTreePath(folderOf(folderOf(reactor.config ?? "")), pomAt(started));
  return {
    ...listing,
    roots: direct.map(({ to, request }) => ({
      to: to.request.key,
      scope: scopeOf(to),
      range: request.declared.version && request.version,
    })),
    links,
    unseen,
    diagnostics: diagnostics.length > 0 ? diagnostics : unknownVersions(model, edges, top),
    inputs: inputs.flatMap((path) => (path ? fromHere(path) : [])),
    build: fromHere(reactor.root),
    includes: [
      ...modules.map(({ path, line }) => ({ path: pomAt(model.expand(path) ?? ""), line })),
      ...(other && other !== file.path ? [{ path: fromHere(other), line: pom.line }] : []),
    ],
  };
}

/** `edge` is the one that declares it, for a direct dependency. */
function traitsOf({ request, version }: MavenNode, model: Model, edge?: MavenEdge): Entry["traits"] {
  const isOwn = edge?.request === request;
  const versionProperty = request.forcedBy
    ? versionPropertyOf(model, request.forcedBy)
    : isOwn && versionPropertyOf(edge.from?.model ?? model, request);
  const isPinned = isOwn && version === (soleVersionIn(request.version ?? "") ?? request.version);
  return { ...(!isPinned && { resolved: true }), ...(versionProperty && { versionProperty }) };
}

function addNode(listing: Listing, node: MavenNode, entry: Omit<Entry, "release">, model: Model): void {
  const { groupId, artifactId } = node.request;
  if (!groupId || !artifactId) addNotUnderstood(listing, artifactId || groupId || "<dependency>", entry.line);
  else {
    const cause = node.missing ?? (isComplete(node.request) ? undefined : model.gaps[0]?.why);
    const listed = { ...entry, name: nameOfModule(node.request), version: exactVersion(node.version), cause };
    addListed(listing, "maven", listed, whyNoVersion(node, model));
  }
}

function whyNoVersion({ request, missing }: MavenNode, { gaps }: Model): string {
  if (missing) return `${NO_EXACT_VERSION} (${missing.reason})`;
  if (isComplete(request)) return NO_EXACT_VERSION;
  if (gaps.length > 0 || request.pom.path === undefined)
    return "its version comes from a parent or BOM that could not be read";
  const property = /\$\{[^${}]*\}?/.exec(`${nameOfModule(request)}:${request.version}`)?.[0];
  return property ? `${excerpt(property)} is not defined` : NO_EXACT_VERSION;
}

function missesBelow({ request, version, model, missing }: MavenNode, line: number): Miss[] {
  if (!missing) return missesOf(model?.gaps ?? [], line);
  const isNeeded = missing.error || (version !== undefined && !request.exclusions.includes("*:*"));
  return isNeeded
    ? [{ name: labelOf({ ...request, version: version ?? request.version ?? "" }), line, answer: missing }]
    : [];
}

/** A pass would say nothing of a project whose dependencies have no sure version. */
function unknownVersions({ gaps }: Model, edges: readonly MavenEdge[], line: number): Diagnostic[] {
  const isSure = ({ from, request }: MavenEdge): boolean =>
    from ? !request.forcedBy?.isGuess : isComplete(request) && Boolean(request.declared.version ?? request.managedBy);
  if (gaps.length === 0 || edges.every((edge) => edge.to.isModule || isSure(edge))) return [];
  return [unknownVersionsError(gaps, { line })];
}

import type { Diagnostic } from "../../../model/diagnostic.ts";
import type { Scope } from "../../../model/package.ts";
import type { Table } from "../../../syntax/document.ts";
import { truncated } from "../../../syntax/problems.ts";
import type { Parsed, Root, SourceFile } from "../../parser.ts";
import type { Registries } from "../../registry.ts";
import { isExactVersion } from "../address.ts";
import { withManifests } from "../holding.ts";
import { declaredIn, readProjects } from "../package-json.ts";
import { isLocalFolder, splitSpecifier, unpatch } from "../specifiers.ts";
import { localFolders, type YarnEntry, type YarnGraph, yarnGraph } from "../yarn-graph.ts";
import { type BerryBlock, readBerryBlocks } from "./yarn-berry-blocks.ts";

/** yarn.lock from Yarn 2 on. */
export async function parse(file: SourceFile, registries: Registries): Promise<Parsed> {
  const { cacheKey, blocks } = await readBerryBlocks(file.text);
  const locked = blocks.map((block) => entryOf(block, cacheKey, file.isCompared));
  const members = locked.filter(({ member }) => member !== undefined);
  const diagnostics: Diagnostic[] = [];
  const folders = members.map(({ member = "" }) => member);
  const projects = await readProjects(file, ["", ...folders], diagnostics);
  if (!folders.includes("") && (members.length > 0 || projects.has(""))) {
    throw truncated("it has no entry for the project itself", locked.at(-1)?.line);
  }
  const graph = yarnGraph(file, "yarn-berry", locked, projects.get(""));
  const roots = members.flatMap((entry) => rootsOf(graph, entry, projects.get(entry.member ?? "")?.manifest));
  return withManifests(file, registries, {
    ...graph,
    roots: members.length > 0 ? roots : undefined,
    members: [...folders, ...localFolders(locked)],
    projects,
    diagnostics,
  });
}

function entryOf(block: BerryBlock, cacheKey: string, isCompared: boolean): YarnEntry {
  const { heading, version, dependencies, line } = block;
  const descriptors = heading.includes("::") ? heading.split(", ").map(withoutParameters) : heading.split(", ");
  const resolution = block.resolution ?? descriptors[0] ?? "";
  const { name, location } = locationOf(resolution);
  const isFromRegistry = isExactVersion(location);
  const checksum = isCompared && isFromRegistry && !resolution.includes("@patch:") ? block.checksum : undefined;
  return {
    descriptors,
    name,
    version: isFromRegistry ? location : version,
    address: isFromRegistry ? archiveIn(resolution) : location,
    integrity: checksum && integrityOf(checksum, cacheKey),
    isLocal: !isFromRegistry && (location.startsWith("workspace:") || isLocalFolder(location)),
    member: location.startsWith("workspace:") ? location.replace(/^workspace:(?:\.$)?/, "") : undefined,
    line,
    dependencies,
  };
}

function locationOf(resolution: string): { name: string; location: string } {
  const usual = /^(@?[^@:]+)@npm:(\d[^@:]*)$/.exec(resolution);
  if (usual?.[1] && usual[2]) return { name: usual[1], location: usual[2] };
  const [name, location] = unpatch(...splitSpecifier(withoutParameters(resolution)));
  return { name, location };
}

/** Such as `::locator=…`, which ties a path to the workspace that asked for it. */
function withoutParameters(descriptor: string): string {
  const end = descriptor.indexOf("::");
  return end === -1 ? descriptor : descriptor.slice(0, end);
}

/** Set when the tarball is not where the registry's layout would have it. */
function archiveIn(resolution: string): string | undefined {
  const start = resolution.indexOf("::");
  return start === -1 ? undefined : (new URLSearchParams(resolution.slice(start + 2)).get("__archiveUrl") ?? undefined);
}

/** The checksum is of Yarn's own archive, so it compares only with one of the same cache key. */
function integrityOf(checksum: string, cacheKey: string): string {
  return checksum.includes("/") ? `yarn${checksum.replace("/", "-")}` : `yarn${cacheKey}-${checksum}`;
}

/** The lockfile mixes a workspace's development dependencies with the others. Only its manifest tells them apart. */
function rootsOf(graph: YarnGraph, entry: YarnEntry, manifest: Table | undefined): Root[] {
  const scopes = new Map<string, Scope>();
  for (const { name, scope, isPeer } of declaredIn(manifest ?? {})) {
    if (!isPeer && !scopes.has(name)) scopes.set(name, scope);
  }
  const member = entry.member || undefined;
  return entry.dependencies.flatMap((need) => {
    const scope = scopes.get(need.name) ?? "unknown";
    return graph.resolve(need, entry).map(({ to, range, alias }) => ({ to, range, alias, scope, member }));
  });
}

import type { Diagnostic } from "../../../model/diagnostic.ts";
import { truncated, unsupportedVersion, wrongShape } from "../../../syntax/problems.ts";
import { foldersMatching } from "../../member-folders.ts";
import type { Parsed, Root, SourceFile } from "../../parser.ts";
import type { Registries } from "../../registry.ts";
import { withManifests } from "../holding.ts";
import { declaredIn, readProjects, workspacePatterns } from "../package-json.ts";
import { isLocalFolder, splitSpecifier } from "../specifiers.ts";
import { localFolders, type YarnEntry, yarnGraph } from "../yarn-graph.ts";
import { readBlocks, type YarnBlock } from "../yarn-syntax.ts";

/** yarn.lock of Yarn 1. It says nothing of the project itself, so the roots come from the manifests. */
export async function parse(file: SourceFile, registries: Registries): Promise<Parsed> {
  const locked = readEntries(file.text);
  const diagnostics: Diagnostic[] = [];
  const root = (await readProjects(file, [""], diagnostics)).get("");
  const patterns = workspacePatterns(root?.manifest);
  const projects = await readProjects(file, await foldersMatching(file, patterns), diagnostics);
  const ownNames = new Set([...projects.values()].map(({ manifest }) => manifest.name));
  const graph = yarnGraph(file, "yarn", locked, root, ownNames);
  const roots: Root[] = [];
  // A member whose manifest is missing or can't be read may need any package in production.
  const lacksMembers = diagnostics.length > 0 || (projects.size === 0 && patterns.length > 0);
  const all = new Map(root ? [["", root], ...projects] : []);
  for (const [folder, { manifest }] of all) {
    for (const { name, range = "", scope, isPeer } of declaredIn(manifest)) {
      if (isPeer) continue;
      const known = scope === "development" && lacksMembers ? "unknown" : scope;
      for (const request of graph.resolve({ name, range }))
        roots.push({ ...request, scope: known, member: folder || undefined });
    }
  }
  return withManifests(file, registries, {
    ...graph,
    roots: root && roots,
    members: [...all.keys(), ...localFolders(locked)],
    projects: all,
    diagnostics,
  });
}

function readEntries(text: string): YarnEntry[] {
  const version = /^# yarn lockfile v(\d+)/m.exec(text)?.[1];
  if (version !== undefined && version !== "1") throw unsupportedVersion(version, "1", 1);
  const blocks = readBlocks(text);
  const last = blocks.at(-1);
  if (!last && version === undefined) throw wrongShape("a Yarn lockfile", "it has no heading and no entries", 1);
  if (last && !last.fields.has("version")) throw truncated("its last entry has no version", last.line);
  return blocks.map(entryOf);
}

function entryOf({ descriptors, line, fields, tables }: YarnBlock): YarnEntry {
  const requests = descriptors.map(splitSpecifier);
  // An alias shares its entry with plain requests, under its own name or the real one.
  const [requested, range] = requests.find(([, spelled]) => spelled.startsWith("npm:")) ?? requests[0] ?? ["", ""];
  const address = fields.get("resolved");
  const needs = { ...tables.get("dependencies"), ...tables.get("optionalDependencies") };
  return {
    descriptors,
    name: /^npm:[@a-z]|^npm:.*@/i.test(range)
      ? splitSpecifier(range.slice("npm:".length))[0]
      : (fields.get("name") ?? requested),
    version: fields.get("version"),
    isLocal: address ? isLocalFolder(address) : requests.some(([, spelled]) => isLocalFolder(spelled)),
    address,
    integrity: fields.get("integrity") ?? sha1In(address ?? ""),
    line,
    dependencies: Object.entries(needs).map(([name, spelled]) => ({ name, range: spelled })),
  };
}

/** Before it had `integrity`, Yarn put the checksum after the address. */
function sha1In(address: string): string | undefined {
  const digest = /#([\da-f]{40})$/.exec(address)?.[1];
  return digest && `sha1-${Buffer.from(digest, "hex").toString("base64")}`;
}

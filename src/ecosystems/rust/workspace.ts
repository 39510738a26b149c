import { joinTreePath, waysUpFrom } from "../../files/paths.ts";
import type { Diagnostic } from "../../model/diagnostic.ts";
import { type Table, tableOf, textOf, textsOf } from "../../syntax/document.ts";
import { foldersMatching } from "../member-folders.ts";
import type { SourceFile } from "../parser.ts";
import { readManifest } from "../sibling-manifest.ts";
import { type CargoDependency, declaredIn, parseManifest, patchesIn } from "./cargo-toml.ts";

export interface WorkspaceMember {
  readonly folder: string;
  readonly declared: readonly CargoDependency[];
}

/** The project's own crates, by name: the root, the workspace's members, and what they depend on by path. */
export async function readWorkspace(
  file: SourceFile,
  diagnostics: Diagnostic[],
): Promise<Map<string, WorkspaceMember> | undefined> {
  const read = (folder: string): Promise<Table | undefined> =>
    readManifest(file, joinTreePath(folder, "Cargo.toml"), (text) => parseManifest(file, text), diagnostics);
  const root = await read("");
  if (!root) return undefined;
  const workspace = tableOf(root.workspace);
  const folders = new Set([
    "",
    ...(await foldersMatching(file, textsOf(workspace.members))),
    ...patchesIn(root).flatMap(({ folder }) => folder ?? []),
  ]);
  const members = new Map<string, WorkspaceMember>();
  for (const folder of folders) {
    const manifest = folder === "" ? root : await read(folder);
    const name = textOf(tableOf(manifest?.package ?? manifest?.project).name);
    if (!manifest || name === undefined) continue;
    const declared = declaredIn(manifest, folder, root);
    if (!members.has(name)) members.set(name, { folder, declared });
    for (const dependency of declared) if (dependency.folder !== undefined) folders.add(dependency.folder);
  }
  return members;
}

/** The Cargo.toml of a workspace, by its path relative to a member's folder. */
export interface WorkspaceRoot {
  readonly path: string;
  readonly text: string;
  readonly manifest: Table;
}

/** The nearest manifest with a `[workspace]`, unless the crate names another. A crate with none is its own. */
export async function rootOf(file: SourceFile): Promise<WorkspaceRoot> {
  const itself = { path: "Cargo.toml", text: file.text, manifest: parseManifest(file, file.text) };
  if (itself.manifest.workspace !== undefined) return itself;
  const named = textOf(tableOf(itself.manifest.package).workspace);

  for (const folder of named === undefined ? waysUpFrom(file.path) : [named]) {
    const path = joinTreePath(folder, "Cargo.toml");
    // One that is broken is reported under its own name.
    const root = await readManifest(file, path, (text) => ({ path, text, manifest: parseManifest(file, text) }), []);
    if (root?.manifest.workspace !== undefined) return root;
  }
  return itself;
}

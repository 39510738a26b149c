// What a change touches, and so answers for.

import { MANIFESTS } from "../../ecosystems/all.ts";
import { folderOf, foldersUpFrom, joinTreePath } from "../../files/paths.ts";
import type { FileTree } from "../../files/tree.ts";
import { FORMATS } from "../../inventory/recognise.ts";
import type { Code } from "../../model/code.ts";
import { groupBy } from "../../model/collections.ts";
import { type Diagnostic, formatPlace } from "../../model/diagnostic.ts";
import type { Inventory } from "../../model/package.ts";
import { type Project, projectsByFile } from "../../model/project.ts";
import { movedFiles } from "../../policy/moves.ts";
import { decodeText } from "../../syntax/decode.ts";
import { excused, type Touch } from "../scan/inputs.ts";
import { differs } from "./committed.ts";
import type { Sides, Snapshot } from "./snapshot.ts";

/** These say nothing of the file: the same run could have read it, or it hides other files. */
const FAULTS_OF_THE_RUN = new Set<Code>(["registry-unavailable", "too-many-packages", "unreadable-file"]);
const TEXT_KINDS = new Set([...FORMATS.filter(({ isBinary }) => !isBinary), ...MANIFESTS].map(({ id }) => id));

/** The submodules that are not checked out and may point to another commit than in the base, by their paths in the tree. */
export async function movedSubmodules({ workspace, commits, head }: Sides): Promise<Set<string>> {
  const lists = new Set(head.files.filter(({ format }) => format === "gitmodules").map(({ path }) => path));
  const moved = new Set<string>();
  for (const { file, name } of head.unchecked.filter((entry) => lists.has(entry.file))) {
    const path = joinTreePath(workspace.folder, folderOf(file), name);
    if (!commits.head || (await differs(commits, path))) moved.add(path);
  }
  return moved;
}

/** The places, as `file:line`, of the unchecked entries whose line the change rewrites. */
export async function rewrittenLines(
  { workspace, commits, base, head }: Sides,
  { hasChanged }: Touch,
): Promise<Set<string>> {
  const linesOf = async (tree: FileTree, file: string): Promise<string[] | undefined> => {
    const bytes = await tree.read(joinTreePath(workspace.folder, file)).catch(() => undefined);
    return (
      bytes &&
      decodeText(bytes)
        .split("\n")
        .map((line) => line.trim().replace(/,$/, ""))
    );
  };
  const binaries = new Set(head.files.filter(({ format }) => !TEXT_KINDS.has(format)).map(({ path }) => path));
  const edited = head.unchecked.filter(({ file, purl }) => purl === undefined && hasChanged(file));
  // With no lines to compare, an edit anywhere may have changed the entry.
  const places = new Set(edited.filter(({ file }) => binaries.has(file)).map(formatPlace));
  const origins = new Map(edited.length > 0 ? Array.from(movedFiles(base, head), ([from, to]) => [to, from]) : []);
  for (const [file, entries] of groupBy(edited, (entry) => entry.file)) {
    const before = binaries.has(file) ? undefined : await linesOf(commits.tree, origins.get(file) ?? file);
    if (!before) continue;
    const [known, after] = [new Set(before), await linesOf(workspace.tree, file)];
    for (const entry of entries) if (!known.has(after?.[entry.line - 1] ?? "")) places.add(formatPlace(entry));
  }
  return places;
}

/** `folder` is where reported paths start. */
export function touchOf(base: Snapshot, head: Snapshot, folder: string, moved: ReadonlySet<string>): Touch {
  const isDifferent = (path: string): boolean => moved.has(path) || base.digests.get(path) !== head.digests.get(path);
  const hasChanged = (file: string): boolean => isDifferent(joinTreePath(folder, file));
  const before = projectsByFile(base.inventory.projects);
  const isEdited = ({ path, inputs }: Project): boolean =>
    inputs.some(isDifferent) || (before.get(path)?.inputs.some(isDifferent) ?? true);
  const edited = new Set(
    head.inventory.projects.filter(isEdited).map(({ build, path }) => `${folderOf(path)}\n${build}`),
  );
  const projects = projectsByFile(head.inventory.projects);
  return {
    hasChanged,
    isTouched(file) {
      const project = projects.get(file);
      if (!project) return hasChanged(file);
      return foldersUpFrom(folderOf(project.path)).some((above) => edited.has(`${above}\n${project.build}`));
    },
  };
}

/** A fault that the base has too, in a project that the change leaves alone, is not the change's. */
export function excuseOldFaults(base: Inventory, head: Inventory, { isTouched }: Touch): Diagnostic[] {
  const keyOf = ({ code, file, message }: Diagnostic): string => `${code}\n${file}\n${message}`;
  const old = new Set(base.diagnostics.filter(({ code }) => !FAULTS_OF_THE_RUN.has(code)).map(keyOf));
  return head.diagnostics.map((diagnostic) =>
    diagnostic.level === "error" &&
    diagnostic.file !== undefined &&
    old.has(keyOf(diagnostic)) &&
    !isTouched(diagnostic.file)
      ? excused(diagnostic)
      : diagnostic,
  );
}

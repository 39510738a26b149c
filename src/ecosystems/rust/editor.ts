import { joinTreePath, nameOf } from "../../files/paths.ts";
import { tomlPlaces } from "../../syntax/toml-places.ts";
import { admits } from "../../versions/constraints.ts";
import type { Editor } from "../editor.ts";
import { raiseRanges, type WrittenRange } from "../raise.ts";
import { declaredIn, parseManifest } from "./cargo-toml.ts";
import { crates } from "./versions.ts";
import { readWorkspace, rootOf } from "./workspace.ts";

/** Takes Cargo.lock, for every member of its workspace, or one Cargo.toml. */
export const edit: Editor = async (file, move) => {
  const root = nameOf(file.path) === "Cargo.toml" ? await rootOf(file) : undefined;
  const members = root
    ? [{ folder: "", declared: declaredIn(parseManifest(file, file.text), "", root.manifest) }]
    : ((await readWorkspace(file, []))?.values() ?? []);
  const ranges: WrittenRange[] = [];
  for (const { folder, declared } of members) {
    for (const { name, range, key, isInherited, source, folder: isOwn } of declared) {
      if (name !== move.package.name || range === undefined || source === "git" || isOwn !== undefined) continue;
      // Another series of the crate may be asked for beside this one.
      if (admits(range, move.package.version, crates) === false) continue;
      const path = isInherited ? (root?.path ?? "Cargo.toml") : joinTreePath(folder, "Cargo.toml");
      const start = startOfRange((await file.readSibling(path)) ?? "", key, range);
      if (start === undefined) return undefined;
      ranges.push({ path, start, text: range });
    }
  }
  return raiseRanges(ranges, move, crates);
};

function startOfRange(text: string, key: readonly string[], range: string): number | undefined {
  const placeOf = tomlPlaces(text);
  const span = placeOf([...key, "version"]).span ?? placeOf(key).span;
  return span && text.startsWith(range, span.start) ? span.start : undefined;
}

import { remember } from "../model/collections.ts";
import type { SourceFile } from "./parser.ts";

const known = new WeakMap<object, Set<string>>();

/** The names in a folder, by a path relative to `file`. Thousands of projects may ask about the one above them. */
export async function namesIn(file: SourceFile, folder: string): Promise<ReadonlySet<string>> {
  const entries = await file.listFolder(folder);
  return remember(known, entries, () => new Set(entries.map(({ name }) => name)));
}

import { namesIn } from "../../folder-names.ts";
import type { Parsed, SourceFile } from "../../parser.ts";

const REASON =
  "a binary lockfile: run `bun install --save-text-lockfile --frozen-lockfile --lockfile-only` and commit bun.lock";

/** bun.lockb has no published layout. Bun itself prefers a bun.lock beside it. */
export async function parse(file: SourceFile): Promise<Parsed> {
  const isSuperseded = (await namesIn(file, "")).has("bun.lock");
  if (isSuperseded) return { entries: [], unrelated: "the bun.lock beside it has replaced it" };
  return { entries: [], unchecked: [{ name: "bun.lockb", line: 1, reason: REASON, missingLockfile: true }] };
}

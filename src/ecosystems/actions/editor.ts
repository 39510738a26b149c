import { nameOf } from "../../files/paths.ts";
import { isGitHash } from "../../model/text.ts";
import { lineStarts } from "../../syntax/lines.ts";
import { taggedLike } from "../../versions/semver.ts";
import type { Editor, TextEdit } from "../editor.ts";
import { readUse } from "./uses.ts";
import { usesIn } from "./workflow.ts";

/** The value may have an anchor, or start on the next line. An alias moves with its anchor. */
const UP_TO_VALUE = /\buses["']?[ \t]*:\s*(?:&[\w-]+\s+)?(?:[>|]-?\s+|["'])?/g;

/** Moves every `uses:` of the release to the fix's own tag, since nothing shows that a tag for its series exists. */
export const editWorkflow: Editor = async (file, { package: { name, purl, version }, to }) => {
  const lines = file.text.split("\n");
  const starts = lineStarts(file.text);
  const keys = [...file.text.matchAll(UP_TO_VALUE)];
  const tag = taggedLike(version, to);
  const edits = new Map<number, TextEdit>();
  for (const { uses, line } of usesIn(file.text) ?? []) {
    const text = lines[line - 1] ?? "";
    if (readUse(uses, text).release?.purl !== purl) continue;
    const ref = uses.slice(uses.indexOf("@") + 1);
    // Only GitHub knows the fix's commit, and a tag in its place would undo the pin.
    if (isGitHash(ref.toLowerCase())) return undefined;
    const prefix = ref.startsWith("refs/tags/") ? "refs/tags/" : "";
    const lineStart = starts[line - 1] ?? 0;
    for (const { index, 0: key } of keys.filter(
      (one) => one.index >= lineStart && one.index < lineStart + text.length,
    )) {
      const end = index + key.length + uses.length;
      if (!file.text.startsWith(uses, end - uses.length) || /[\w.+-]/.test(file.text.charAt(end))) continue;
      edits.set(end, { path: nameOf(file.path), start: end - ref.length, end, text: prefix + tag });
    }
  }
  return edits.size > 0 ? { kind: "raise", edits: [...edits.values()], summary: `Use ${name}@${tag}.` } : undefined;
};

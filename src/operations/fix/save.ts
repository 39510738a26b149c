import { chmodSync, chownSync, existsSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { realPathOf } from "../../files/disk.ts";
import { causeOf, GateError } from "../../model/errors.ts";
import type { Draft } from "./draft.ts";

const WRITABLE = 0o222;

/** Writes every file or none. It is synchronous, so that no signal's handler can run in between. */
export function saveDraft(root: string, draft: Draft): void {
  const files = Array.from(draft, ([path, rewrite]) => {
    const real = realPathOf(join(root, path));
    return { ...rewrite, path, real, spare: `${real}.${process.pid}.tmp` };
  });
  const [prepared, replaced]: [typeof files, typeof files] = [[], []];
  let current = "";
  try {
    for (const file of files) {
      const { real, spare, before, after } = file;
      current = file.path;
      // Links give one file several paths.
      const twin = prepared.find((other) => other.real === real);
      if (twin && Buffer.compare(twin.after, after) === 0) continue;
      if (twin) throw new Error(`it is the same file as ${twin.path}, which needs another change`);
      if (before ? Buffer.compare(readFileSync(real), before) !== 0 : existsSync(real))
        throw new Error("it changed meanwhile");
      prepared.push(file);
      writeFileSync(spare, after, { flag: "wx" });
      if (before) standIn(spare, real);
    }
    for (const file of prepared) {
      current = file.path;
      renameSync(file.spare, file.real);
      replaced.push(file);
    }
  } catch (error) {
    for (const { spare } of prepared) rmSync(spare, { force: true });
    for (const { real, before } of replaced) {
      if (before) writeFileSync(real, before);
      else rmSync(real);
    }
    const message = `${current} can't be written (${causeOf(error)}). Every file is as it was.`;
    throw new GateError("unwritable-file", message, { cause: error });
  }
}

/** A rename would replace a read-only file, and would leave root the owner of a checkout that a container mounts. */
function standIn(spare: string, real: string): void {
  const { mode, uid, gid } = statSync(real);
  if ((mode & WRITABLE) === 0) throw new Error("it is read-only");
  if (process.getuid?.() === 0) chownSync(spare, uid, gid);
  chmodSync(spare, mode);
}

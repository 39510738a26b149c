import { posix } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { extract, type Header } from "tar-stream";
import { pacer } from "../../model/pacer.ts";
import { type Chunks, keptOpen } from "../bytes.ts";
import type { LayerEntry, Visitor } from "./image.ts";

export interface TarEntry extends LayerEntry {
  /** Where its content starts. */
  readonly offset: number;
}

const KINDS = new Map<unknown, LayerEntry["kind"]>([
  ["file", "file"],
  ["contiguous-file", "file"],
  ["directory", "folder"],
  ["symlink", "symlink"],
  ["link", "hardlink"],
]);
const UNCLEAN = /(?:^|\/)\.{0,2}(?:\/|$)/;

/** As a path inside the archive's root, which `..` can't leave. */
export function insideRoot(path: string): string {
  const trimmed = path.slice(path.startsWith("./") ? 2 : 0, path.endsWith("/") ? -1 : undefined);
  return UNCLEAN.test(trimmed) ? posix.resolve("/", trimmed).slice(1) : trimmed;
}

/** Visits each entry in turn. What the visitor leaves unread is passed over. */
export async function walkTar(chunks: Chunks, visit: Visitor<TarEntry>): Promise<void> {
  const tar = extract();
  const closed = new Promise((resolve, reject) => tar.on("error", reject).on("close", () => resolve(undefined)));
  tar.on("entry", (header, stream, next) => {
    const pass = (): void => {
      stream.resume();
      next();
    };
    try {
      // Leaving the stream's own iterator early would end the whole archive.
      const visiting = visit(entryOf(header, () => keptOpen(stream as AsyncIterable<Buffer>)));
      if (visiting) visiting.then(pass, (error: Error) => tar.destroy(error));
      else pass();
    } catch (error) {
      tar.destroy(error as Error);
    }
  });

  const isTimeToYield = pacer(5);
  async function feed(): Promise<void> {
    for await (const chunk of chunks) {
      if (tar.destroyed) return;
      if (!tar.write(chunk)) await new Promise<void>((resolve) => whenDrained(resolve));
      // Other layers are being inflated, and each needs a turn to be given more.
      if (isTimeToYield()) await nextTurn();
    }
    tar.end(undefined);
  }
  function whenDrained(resolve: () => void): void {
    const done = (): void => {
      tar.off("drain", done).off("close", done);
      resolve();
    };
    tar.on("drain", done).on("close", done);
  }
  await Promise.all([closed, feed().catch((error: Error) => tar.destroy(error))]);
}

function entryOf(header: Header, chunks: TarEntry["chunks"]): TarEntry {
  const { name, type, size, mode, linkname, byteOffset } = header as Header & { byteOffset: number };
  return {
    path: insideRoot(name),
    kind: KINDS.get(type) ?? "other",
    size,
    isExecutable: (mode & 0o111) !== 0,
    target: type === "link" ? insideRoot(linkname ?? "") : (linkname ?? ""),
    offset: byteOffset,
    chunks,
  };
}

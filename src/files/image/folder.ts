import { chunksOf, openIn } from "../bytes.ts";
import { joinTreePath } from "../paths.ts";
import type { FileTree } from "../tree.ts";
import { type BlobStore, type Image, type Layer, missingBlob, type Visitor } from "./image.ts";
import { ociImages } from "./manifests.ts";

/** On a running system these hold no files of its own. */
const VIRTUAL = new Set(["dev", "proc", "sys"]);

export function imagesInLayout(tree: FileTree, folder: string, platform: string | undefined): Promise<Image[]> {
  const blobs: BlobStore = async (path, consume) => {
    const file = await openIn(tree, joinTreePath(folder, path));
    if (!file) throw missingBlob(path);
    return consume(chunksOf(file), file.size).finally(() => file.close());
  };
  return ociImages({ blobs }, "index.json", platform);
}

/** An unpacked root, as an image of one layer. No link is followed on disk, where it could lead out of the root. */
export function imageOfRoot(tree: FileTree, root: string): Image {
  async function walkFolder(folder: string, visit: Visitor): Promise<void> {
    for (const { name } of (await tree.list(joinTreePath(root, folder))) ?? []) {
      const path = joinTreePath(folder, name);
      const inTree = joinTreePath(root, path);
      const facts = await tree.describe?.(inTree);
      if (!facts || VIRTUAL.has(path)) continue;
      if (facts.kind === "folder") {
        await walkFolder(path, visit);
        continue;
      }
      let close: (() => void) | undefined;
      async function* chunks(): AsyncGenerator<Buffer> {
        const file = await openIn(tree, inTree);
        close = file?.close;
        if (file) yield* chunksOf(file);
      }
      try {
        await visit({ ...facts, path, chunks });
      } finally {
        close?.();
      }
    }
  }
  const walk: Layer["walk"] = (start, onStored) => {
    const visit = start();
    return walkFolder("", (entry) => {
      onStored?.(entry.size);
      return visit(entry);
    });
  };
  return { isOnDisk: true, layers: [{ walk }] };
}

import { GateError } from "../../model/errors.ts";
import { type BufferedBytes, type Chunks, chunksOf, sliceOf } from "../bytes.ts";
import { folderOf } from "../paths.ts";
import { decompressed } from "./compression.ts";
import { type BlobStore, type Image, missingBlob } from "./image.ts";
import { layerWalker, measured } from "./layer.ts";
import { Allowance } from "./limits.ts";
import { compressionOf } from "./magic.ts";
import { ociImages, savedImages } from "./manifests.ts";
import { insideRoot, type TarEntry, walkTar } from "./tar.ts";

/** An archive with more is a file system. */
const MAX_PARTS = 4096;
const BLOCK_BYTES = 512;
const STOP = new GateError("damaged-archive", "The walk was stopped.");

/** What `docker save` wrote, an OCI archive, or a file system as `docker export` writes it. Each may be compressed. */
export async function imagesInArchive(bytes: BufferedBytes, platform: string | undefined): Promise<Image[]> {
  const isPacked = compressionOf(bytes.read(0, BLOCK_BYTES)) !== undefined;
  // Each part is reached by a pass from the start, so all the passes count.
  const ofPasses = new Allowance();
  let unpackedSize = bytes.size;
  function unpacked(): Chunks {
    const checkExpansion = ofPasses.meter();
    return measured(decompressed(chunksOf(bytes)), (total) => {
      unpackedSize = Math.max(unpackedSize, total);
      checkExpansion(total, bytes.size);
    });
  }
  const parts = await (isPacked ? partsInStream(unpacked()) : partsBySeeking(bytes));
  const store: BlobStore = (path, consume) => {
    let part = parts?.get(insideRoot(path));
    // A layer that occurs twice is stored once.
    if (part?.kind === "symlink") part = parts?.get(insideRoot(`${folderOf(part.path)}/${part.target}`));
    else if (part?.kind === "hardlink") part = parts?.get(part.target);
    if (part?.kind !== "file" || (!isPacked && part.offset + part.size > bytes.size)) throw missingBlob(path);
    return consume(isPacked ? range(unpacked(), part) : chunksOf(sliceOf(bytes, part.offset, part.size)), part.size);
  };
  const paths = [...(parts?.keys() ?? [])];
  const isSystem = paths.some((path) => /^(?:etc|usr|var|app)\//.test(path));
  const allowance = new Allowance(bytes.size / unpackedSize);
  if (parts?.has("manifest.json") && !isSystem) return savedImages(store, allowance, platform);
  if (parts?.has("oci-layout")) return ociImages({ blobs: store, allowance }, "index.json", platform);
  // These tools write the manifest last, so a cut loses it first.
  if (!isSystem && paths.some((path) => /^(?:blobs\/sha256\/|sha256:)?[\da-f]{64}\b/.test(path)))
    throw missingBlob("its manifest");
  const whole: BlobStore = (_, consume) => consume(chunksOf(bytes), bytes.size);
  return [{ layers: [{ walk: layerWalker(whole, { path: "" }, new Allowance()) }] }];
}

/** Reads only the headers. Undefined when there are too many. Damage shows later, as a missing part or in the walk. */
async function partsBySeeking(bytes: BufferedBytes): Promise<Map<string, TarEntry> | undefined> {
  const parts = new Map<string, TarEntry>();
  for (let position = 0, count = 0; count <= MAX_PARTS; count++) {
    let found: TarEntry | undefined;
    await walkTar([bytes.read(position, 16 * BLOCK_BYTES)], (entry) => {
      found = { ...entry, offset: position + entry.offset };
      throw STOP;
    }).catch(() => {});
    if (!found) return parts;
    parts.set(found.path, found);
    position = found.offset + (found.kind === "folder" ? 0 : Math.ceil(found.size / BLOCK_BYTES) * BLOCK_BYTES);
  }
  return undefined;
}

async function partsInStream(chunks: Chunks): Promise<Map<string, TarEntry> | undefined> {
  const parts = new Map<string, TarEntry>();
  let count = 0;
  await walkTar(chunks, (entry) => {
    if (++count > MAX_PARTS) throw STOP;
    parts.set(entry.path, entry);
    return undefined;
  }).catch((error: unknown) => {
    if (error instanceof GateError && error !== STOP) throw error;
  });
  return count > MAX_PARTS ? undefined : parts;
}

/** A compressed archive can only be read from its start. */
async function* range(chunks: Chunks, { offset, size }: TarEntry): AsyncGenerator<Buffer> {
  let position = 0;
  for await (const chunk of chunks) {
    const wanted = chunk.subarray(Math.max(0, offset - position), offset + size - position);
    if (wanted.length > 0) yield wanted;
    position += chunk.length;
    if (position >= offset + size) return;
  }
}

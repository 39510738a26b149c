import { createHash } from "node:crypto";
import { GateError, messageOf } from "../../model/errors.ts";
import { truncate } from "../../model/text.ts";
import { type Chunks, keptOpen } from "../bytes.ts";
import { decompressed } from "./compression.ts";
import { alteredBlob, type BlobStore, type Layer } from "./image.ts";
import type { Allowance } from "./limits.ts";
import { walkTar } from "./tar.ts";

export interface StoredLayer {
  readonly path: string;
  /** Of what is stored or, as `docker save` records it, of the tar inside. */
  readonly digest?: { readonly value: string; readonly of: "stored" | "tar" };
}

export function layerWalker(store: BlobStore, { path, digest }: StoredLayer, allowance: Allowance): Layer["walk"] {
  const checkExpansion = allowance.meter();
  return (start, onStored) =>
    store(path, async (chunks, size) => {
      let sourceFailure: unknown;
      let received = 0;
      async function* stored(): AsyncGenerator<Buffer> {
        try {
          for await (const chunk of digest?.of === "stored" ? verified(chunks, digest.value) : chunks) {
            received += chunk.length;
            onStored?.(chunk.length * allowance.storedShare);
            yield chunk;
          }
        } catch (error) {
          sourceFailure = error;
          throw error;
        }
      }
      const checkSize = (bytes: number): void => checkExpansion(bytes, size ?? received);
      const source = stored();
      // The inflater stops at the end of its data, and must not close the source before that is hashed to its end.
      const tar = measured(decompressed(keptOpen(source)), checkSize);
      const visit = start();
      try {
        await walkTar(digest?.of === "tar" ? verified(tar, digest.value) : tar, (entry) => {
          if (size !== undefined) checkSize(entry.offset + entry.size);
          return visit(entry);
        });
        while (!(await source.next()).done);
      } catch (error) {
        if (sourceFailure !== undefined || error instanceof GateError) throw sourceFailure ?? error;
        const what = digest ? `The layer ${digest.value}` : "It";
        throw new GateError("damaged-archive", `${what} is damaged: ${truncate(messageOf(error), 100)}`, {
          cause: error,
        });
      }
    });
}

/** Throws after the last chunk, unless they hash to `digest`. */
export async function* verified(chunks: Chunks, digest: string): AsyncGenerator<Buffer> {
  const [algorithm = "", expected] = digest.split(":");
  const hash = createHash(algorithm);
  for await (const chunk of chunks) {
    hash.update(chunk);
    yield chunk;
  }
  if (hash.digest("hex") !== expected) throw alteredBlob(digest);
}

export async function* measured(chunks: Chunks, check: (bytesSoFar: number) => void): AsyncGenerator<Buffer> {
  let total = 0;
  for await (const chunk of chunks) {
    total += chunk.length;
    check(total);
    yield chunk;
  }
}

import { createHash } from "node:crypto";
import { type BufferedBytes, chunksOf } from "./bytes.ts";

/** The hash by which git names a file. */
export function blobId(bytes: BufferedBytes, algorithm: "sha1" | "sha256" = "sha1"): string {
  const hash = createHash(algorithm).update(`blob ${bytes.size}\0`);
  for (const chunk of chunksOf(bytes)) hash.update(chunk);
  return hash.digest("hex");
}

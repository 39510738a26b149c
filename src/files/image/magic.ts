export const MAGIC_BYTES = 4;

/** zstd data may start with a frame that is to be skipped, as all that pzstd writes does. */
export function compressionOf(start: Buffer): "gzip" | "zstd" | undefined {
  const magic = start.toString("hex", 0, MAGIC_BYTES);
  if (magic.startsWith("1f8b")) return "gzip";
  return /^(?:28b52ffd|5.2a4d18)$/.test(magic) ? "zstd" : undefined;
}

/** Whether a file with these first 512 bytes is a tar archive, or may be one that is compressed. */
export function mayBeTar(start: Buffer): boolean {
  return start.toString("latin1", 257, 262) === "ustar" || compressionOf(start) !== undefined;
}

export interface Segment {
  readonly offset: number;
  readonly address: number;
  readonly size: number;
  readonly isWritable: boolean;
}

/** The loaded segments. None for a file that is no ELF binary. */
export function segmentsOf(start: Buffer): Segment[] {
  if (start.length < 64 || start.toString("latin1", 0, 4) !== "\x7fELF") return [];
  const word = start[4] === 2 ? 8 : 4;
  const read = numberReader(start, start[5] === 2);
  const [table, entryBytes, count] = [read(24 + word, word), read(30 + 3 * word, 2), read(32 + 3 * word, 2)];
  // A tool such as patchelf can move the table to the end. Then all of the file is searched.
  if (table + count * Math.max(entryBytes, 8 * word) > start.length || count > 1000) {
    return [{ offset: 0, address: 0, size: Infinity, isWritable: true }];
  }
  return Array.from({ length: count }, (_, index) => table + index * entryBytes)
    .filter((entry) => read(entry, 4) === 1)
    .map((entry) => ({
      offset: read(entry + word, word),
      address: read(entry + 2 * word, word),
      size: read(entry + 4 * word, word),
      isWritable: (read(entry + (word === 8 ? 4 : 24), 4) & 2) !== 0,
    }));
}

export function numberReader(bytes: Buffer, isBigEndian: boolean): (at: number, size: number) => number {
  return (at, size) => {
    if (size === 8) return Number(isBigEndian ? bytes.readBigUInt64BE(at) : bytes.readBigUInt64LE(at));
    return isBigEndian ? bytes.readUIntBE(at, size) : bytes.readUIntLE(at, size);
  };
}

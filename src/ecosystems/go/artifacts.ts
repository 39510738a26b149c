import { MAX_FILE_BYTES, MIB } from "../../model/limits.ts";
import { releaseOf } from "../../model/release.ts";
import { wrongShape } from "../../syntax/problems.ts";
import type { ArtifactFile, Contents, Shipped } from "../artifact.ts";
import { numberReader, type Segment, segmentsOf } from "./elf.ts";

const MARK = Buffer.from("\xff Go buildinf:", "latin1");
const MARK_ALIGNMENT = 16;
const HEADER_BYTES = 32;
/** Enough for the ELF header, the program headers and the notes. */
const START_BYTES = 8192;
const MAX_INFO_BYTES = MIB;
const GO_NOTE = Buffer.from("\x04\0\0\0Go\0\0", "latin1");
const [BIG_ENDIAN_FLAG, INLINE_FLAG] = [1, 2];
/** The list of modules has a marker of this length at each end. */
const FRAME_BYTES = 16;

/** The modules and the Go release that the linker records in an ELF binary. Any other file gives nothing. */
export async function readBuildInfo(file: ArtifactFile): Promise<Contents> {
  try {
    const found = await findInfo(file);
    if (!found) return {};
    const { info, follow } = found;
    const strings = (info.readUInt8(15) & INLINE_FLAG) !== 0 ? inlineStrings(info) : follow?.(info);
    if (!strings?.[0]?.length)
      return { unchecked: [{ reason: "it was built before Go 1.18, and its modules can't be reached" }] };
    const [release, modules] = strings;
    const version = /^go(\d[\w.]*)/.exec(release?.toString() ?? "")?.[1];
    const stdlib = version ? [{ release: releaseOf("golang", "stdlib", version) }] : [];
    return { packages: [...stdlib, ...modulesIn(modules?.subarray(FRAME_BYTES, -FRAME_BYTES).toString() ?? "")] };
  } catch (error) {
    throw error instanceof RangeError ? wrongShape("a whole Go binary", "its build information is cut short") : error;
  }
}

/** Streams as far as the mark, which is in a writable segment. */
async function findInfo(
  file: ArtifactFile,
): Promise<{ info: Buffer; follow: ((info: Buffer) => Buffer[]) | undefined } | undefined> {
  let segments: Segment[] | undefined;
  let [from, to] = [0, 0];
  // Before Go 1.18 the mark is followed by pointers to what has already passed.
  let passed: Buffer[] | undefined;
  let window: Buffer = Buffer.alloc(0);
  let position = 0;
  let isFound = false;
  for await (const chunk of file.chunks()) {
    passed?.push(chunk);
    position += chunk.length;
    if (segments && position <= from) continue;
    window = window.length > 0 ? Buffer.concat([window, chunk]) : chunk;
    if (!segments) {
      if (position < Math.min(START_BYTES, file.size)) continue;
      segments = segmentsOf(window);
      const writable = segments.filter((segment) => segment.isWritable);
      from = Math.min(...writable.map(({ offset }) => offset));
      to = Math.max(0, ...writable.map(({ offset, size }) => offset + size));
      if (file.size <= MAX_FILE_BYTES && window.subarray(0, START_BYTES).includes(GO_NOTE)) passed = [window];
    }
    if (!isFound) {
      const at = markIn(window, position - window.length, from);
      isFound = at >= 0;
      if (!isFound && position >= to) return undefined;
      window = window.subarray(isFound ? at : position <= from ? window.length : -HEADER_BYTES);
    }
    const isInline = isFound && ((window[15] ?? 0) & INLINE_FLAG) !== 0;
    if (isFound && window.length >= MAX_INFO_BYTES) {
      if (isInline || !passed || position >= to) break;
      window = window.subarray(0, MAX_INFO_BYTES);
    }
  }
  if (!isFound) return undefined;
  const [whole, layout = []] = [passed, segments];
  return { info: window, follow: whole && ((info) => pointedStrings(info, Buffer.concat(whole), layout)) };
}

function markIn(window: Buffer, start: number, from: number): number {
  let at = window.indexOf(MARK, Math.max(0, Math.min(window.length, from - start)));
  while (at >= 0 && (start + at) % MARK_ALIGNMENT !== 0) at = window.indexOf(MARK, at + 1);
  return at;
}

/** Each string follows its length, which is a varint. */
function inlineStrings(info: Buffer): Buffer[] {
  let at = HEADER_BYTES;
  return [0, 1].map(() => {
    let length = 0;
    for (let scale = 1, byte = 0x80; byte >= 0x80; scale *= 0x80) {
      byte = info.readUInt8(at++);
      length += (byte & 0x7f) * scale;
    }
    if (!(at + length <= info.length)) throw new RangeError("past the end");
    at += length;
    return info.subarray(at - length, at);
  });
}

/** Each pointer leads to a string's address and length. */
function pointedStrings(info: Buffer, whole: Buffer, segments: readonly Segment[]): Buffer[] {
  const word = info.readUInt8(14) === 8 ? 8 : 4;
  const isBigEndian = (info.readUInt8(15) & BIG_ENDIAN_FLAG) !== 0;
  const offsetOf = (pointer: number): number | undefined => {
    const segment = segments.find(({ address, size }) => pointer >= address && pointer < address + size);
    return segment && pointer - segment.address + segment.offset;
  };
  const read = numberReader(whole, isBigEndian);
  return [16, 16 + word].map((at) => {
    const header = offsetOf(numberReader(info, isBigEndian)(at, word));
    const start = header === undefined ? undefined : offsetOf(read(header, word));
    if (header === undefined || start === undefined) return Buffer.alloc(0);
    return whole.subarray(start, start + Math.min(MAX_INFO_BYTES, read(header + word, word)));
  });
}

/** A `=>` line replaces the module before it. One that was built from a folder has no version. */
function modulesIn(text: string): Shipped[] {
  const modules: (Shipped | undefined)[] = [];
  for (const [kind, path = "", version = ""] of text.split("\n").map((line) => line.split("\t"))) {
    if (kind === "=>") modules.pop();
    else if (kind !== "dep" && kind !== "mod") continue;
    // A program that is built in a checkout gets a made-up version, which would precede every fix.
    const isKnown = path !== "" && /^v\d/.test(version) && !(kind === "mod" && version.startsWith("v0.0.0"));
    modules.push(isKnown ? { release: releaseOf("golang", path, version.replace(/\+dirty$/, "")) } : undefined);
  }
  return modules.filter((module) => module !== undefined);
}

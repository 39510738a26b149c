import { GateError } from "../../model/errors.ts";
import type { ImageLayer } from "../../model/traits.ts";
import type { Chunks } from "../bytes.ts";
import type { EntryFacts, Workspace } from "../tree.ts";

/** A file system in layers, lowest first. */
export interface Image {
  /** Tells it from others in the same archive. */
  readonly tag?: string | undefined;
  /** The operating system that its configuration names. */
  readonly os?: string | undefined;
  /** It is an unpacked root, so its packages can be reported in its own files. */
  readonly isOnDisk?: true;
  readonly layers: readonly Layer[];
}

export interface Layer {
  /** Absent for a plain file system, which was not built in steps. */
  readonly origin?: Omit<ImageLayer, "number">;
  /**
   * Calls `start` for a visitor, which gets the entries one at a time. A download that breaks off starts over.
   * What was seen counts only when this resolves, since the digest is checked last. `onStored` is told of the bytes
   * that are read, as they are stored, before any entry that they hold.
   */
  walk(start: () => Visitor, onStored?: (bytes: number) => void): Promise<void>;
}

export type Visitor<Entry = LayerEntry> = (entry: Entry) => Promise<void> | undefined;

export interface LayerEntry extends EntryFacts {
  /** From the root, with no `/` in front, and no `.` or `..`. So is a hard link's `target`. */
  readonly path: string;
  /** Good until the visitor is done with the entry. */
  readonly chunks: () => AsyncIterable<Buffer>;
}

/** Gives a stored file's content to `consume`, with its size where that is known. Throws `missingBlob` for none. */
export type BlobStore = <Result>(
  path: string,
  consume: (chunks: Chunks, size?: number) => Promise<Result>,
) => Promise<Result>;

export function missingBlob(path: string): GateError {
  return new GateError("missing-blob", `A part of the image is missing: ${path}. Save or push the image again.`);
}

export function alteredBlob(digest: string): GateError {
  const message = `A part of the image does not match its digest, ${digest}, so it was altered or damaged.`;
  return new GateError("digest-mismatch", message);
}

export function notAnImage(cause: string): GateError {
  return new GateError("invalid-image", `It is not an image that can be read: ${cause}.`);
}

/** Images that have no place in the tree, such as one in a registry. */
export interface ImageSource {
  readonly name: string;
  /** The images can be read until `read` is done. */
  use<Result>(read: (images: readonly Image[]) => Promise<Result>): Promise<Result>;
}

export interface WithImages extends Workspace {
  readonly images?: readonly ImageSource[];
}

import type { TreeEntry } from "../files/tree.ts";
import type { Diagnostic } from "../model/diagnostic.ts";
import type { Edge, Package, Relation, Release, Scope, Unchecked } from "../model/package.ts";
import type { SbomNames } from "../model/sbom.ts";
import type { Traits } from "../model/traits.ts";
import type { Missing, Registries } from "./registry.ts";

/** Reads one format. It throws a `GateError` (see problems.ts) for a file that it doesn't understand. */
export type Parser = (file: SourceFile, registries: Registries) => Parsed | Promise<Parsed>;

/**
 * Gives what an install of a manifest would fetch and `locks` don't hold: everything when nothing locks it, and nothing
 * when they are in step. It throws as a parser does.
 */
export type Resolver = (
  manifest: SourceFile,
  registries: Registries,
  locks: readonly Lock[],
) => Parsed | Promise<Parsed>;

/** A lockfile that was read, beside or above a manifest. */
export interface Lock {
  /** Relative to the manifest's folder. */
  readonly path: string;
  readonly format: string;
  readonly packages: readonly Package[];
  readonly unchecked: readonly Unchecked[];
  readonly edges: () => readonly Edge[];
}

export interface SourceFile {
  /** The file's path in the tree, or the name of piped content. */
  readonly path: string;
  /** Decoded, with `\n` line ends, and free of conflict markers. */
  readonly text: string;
  /** Another file includes or governs it, and tells what the install asks for. */
  readonly isIncluded: boolean;
  /** It is one side of a change. Otherwise checksums, hosts and install scripts go unused, and may be left out. */
  readonly isCompared: boolean;
  /** The same object for every file of one tree: a `WeakMap` key for what parsers share. */
  readonly scan: object;
  /**
   * The text of another file, by a path relative to this file's folder. Undefined when there is none.
   * Throws a `GateError` when it can't be read, holds a merge conflict or is outside the repository.
   */
  readSibling(path: string): Promise<string | undefined>;
  /**
   * A folder's entries, by a path relative to this file's folder. Empty when there is no such folder inside.
   * One folder gives one array, for the whole scan.
   */
  listFolder(path: string): Promise<readonly TreeEntry[]>;
}

/** What one file says. graph.ts works out the rest: scope, relation, merged copies and edges. */
export interface Parsed {
  readonly entries: readonly Entry[];
  /** What the project itself depends on. Absent when that is not known. */
  readonly roots?: readonly Root[] | undefined;
  /**
   * What the entries depend on. A function is called only on demand, and lives as long as the inventory: it should hold
   * on to little, and never throw.
   */
  readonly links?: readonly Link[] | (() => Iterable<Link>) | undefined;
  readonly unchecked?: readonly UncheckedEntry[];
  /** For `deny`: the dependencies with no release that `unchecked` doesn't name, or whose type is not their project's. */
  readonly unversioned?: readonly (Pick<Release, "type" | "name"> & Pick<Entry, "line" | "file">)[];
  /** Problems that leave the rest of the file readable. A `file` is relative to this one's folder; the default is this file. */
  readonly diagnostics?: readonly Diagnostic[];
  /**
   * Why the entries are not all that an install would fetch, each with the step that would fix it. They make the
   * project `partial`, as an unchecked entry or an error does.
   */
  readonly unseen?: readonly string[] | undefined;
  /** The root file of the reactor, solution or workspace that it is part of, relative to its folder. */
  readonly build?: string | undefined;
  /** The other files that decide it, relative to its folder, for a parser that shares what it reads through `scan`. */
  readonly inputs?: readonly string[] | undefined;
  readonly sbom?: SbomNames | undefined;
  /** What this kind of file can't tell. */
  readonly note?: string | undefined;
  /** Why this is no dependency file after all. A walk passes it over, and it fails if it was asked for by name. */
  readonly unrelated?: string | undefined;
  /** The folders of the workspace members that this file locks, relative to its own, where it tells. */
  readonly members?: readonly string[] | undefined;
  /** Files that the walk may find too, and that are not installed without this one. They are read as `isIncluded`. */
  readonly governs?: readonly string[] | undefined;
  /** Other files of the same format or manifest kind that this one pulls in, relative to its folder. Each is reported on its own. */
  readonly includes?: readonly { readonly path: string; readonly line: number }[];
}

/** A node of the file's graph. Entries of the same release merge into one package. */
export interface Entry {
  /** What roots and links call it. The default is its PURL. */
  readonly id?: string | undefined;
  /** Undefined for a node that is walked through and not listed, such as a git dependency with no version. */
  readonly release: Release | undefined;
  readonly line: number;
  /** Set where the file records it. Otherwise it follows from the roots that reach the entry. */
  readonly scope?: Scope | undefined;
  /** Set where the file records it. Otherwise it follows from the roots. */
  readonly relation?: Relation | undefined;
  /** The file that `line` is in, where that is another, such as a parent POM. Relative to this one's folder. */
  readonly file?: string | undefined;
  readonly traits?: Traits | undefined;
}

/** A request for the entry whose id is `to`. One that names no entry is ignored. */
export interface Request {
  readonly to: string;
  readonly range?: string | undefined;
  /** The name that the dependent uses, where it is not the package's own. */
  readonly alias?: string | undefined;
}

export interface Link extends Request {
  readonly from: string;
}

export interface Root extends Request {
  readonly scope: Scope;
  /** The folder of the workspace member that asks, relative to the file. Absent for the root project. */
  readonly member?: string | undefined;
}

export interface UncheckedEntry extends Omit<Unchecked, "file" | "project">, Pick<Entry, "file"> {
  /** The registry's answer that left it with no version. */
  readonly cause?: Missing | undefined;
}

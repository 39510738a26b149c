import { GateError } from "../model/errors.js";
/** The commit that a change is compared with. Its tree has the same root as the scanned one. */
export interface Base {
    readonly commit: string;
    readonly tree: FileTree;
    /** The base branch as it is now, where `commit` is an older merge base. The policy is read from it. */
    readonly tip?: FileTree | undefined;
    /** The change's own commit, which tells its files from those that a build put beside them. Default: git's index. */
    readonly head?: FileTree | undefined;
    /** The real path of the change's checkout, when all that is scanned lies outside it. These trees then start there. */
    readonly checkout?: string | undefined;
}
export interface TreeEntry {
    readonly name: string;
    readonly kind: "file" | "folder" | "link";
}
/**
 * A repository's files, on disk or in a commit. Paths use `/` and start at the tree's root, which is the empty string.
 * Failures are `GateError`s: `outside-repository`, `file-too-large` or `unreadable-file`.
 */
export interface FileTree {
    /** A folder's entries, by name. Undefined when there is no such folder. */
    list(folder: string): Promise<readonly TreeEntry[] | undefined>;
    /** A file's bytes, through links that stay inside. Undefined when there is no such file. */
    read(path: string): Promise<Uint8Array | undefined>;
    /** The path of the folder that `path` leads to, with no link in it. Without this, links to folders are not followed. */
    realFolder?(path: string): Promise<string | undefined>;
    /** The git hash of a file's content, where that is cheaper than reading it. */
    idOf?(path: string): Promise<string | undefined>;
    /** As `read`, for ranged reads of a file of any size. */
    open?(path: string): Promise<OpenFile | undefined>;
    /** What is at `path` itself, where that may be a link. Without this, no folder is read as an image. */
    describe?(path: string): Promise<EntryFacts | undefined>;
}
export interface Bytes {
    readonly size: number;
    /** Less than `length` only at the end. */
    read(position: number, length: number): Uint8Array;
}
export interface OpenFile extends Bytes {
    readonly close: () => void;
}
export interface EntryFacts {
    readonly kind: "file" | "folder" | "symlink" | "hardlink" | "other";
    readonly size: number;
    readonly isExecutable: boolean;
    /** Of a link. */
    readonly target: string;
}
/** What to scan. */
export interface Workspace {
    /** It is read as one side of a change. */
    readonly isCompared?: boolean;
    readonly tree: FileTree;
    /** The folder of the tree that reported paths start from. */
    readonly folder: string;
    /** Folders to walk and files to read, as paths of the tree. */
    readonly targets: readonly string[];
    /** Content that has no place in the tree, such as standard input. */
    readonly piped: readonly {
        readonly name: string;
        readonly bytes: Uint8Array;
    }[];
    /** Which image to take from an index, such as `linux/arm64`. */
    readonly platform?: string | undefined;
}
/** Whether there is a file, folder or link at `path`, without reading it. */
export declare function hasEntry(tree: FileTree, path: string): Promise<boolean>;
export declare function checkSize(bytes: number): void;
export declare function outsideRepository(): GateError;

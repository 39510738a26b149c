import { type Workspace } from "./tree.js";
export interface WorkspaceOptions {
    /** Folders, lockfiles, SBOMs, PURL lists, jars or saved images; `-` stands for `input`. Default: `cwd`. */
    readonly paths?: readonly string[] | undefined;
    /** References of images to pull from their registries. With these and no `paths`, no folder is scanned. */
    readonly image?: readonly string[] | undefined;
    /** Which image of a multi-platform index to take. Default: the only one, else `linux/amd64`. */
    readonly platform?: string | undefined;
    readonly input?: Uint8Array | undefined;
    /** What relative paths in these options start from. Default: the process's folder. */
    readonly cwd?: string | undefined;
    /** Report paths from the repository's root (with no repository, from `cwd`) instead of the scanned folder. */
    readonly pathsFromRoot?: boolean | undefined;
}
export interface DiskWorkspace extends Workspace {
    /** The real path of the tree's root. */
    readonly root: string;
    /** The real paths of the folders that may be read: the repository, or with none, what is scanned. */
    readonly boundaries: readonly string[];
    /** The real path that relative options start from. */
    readonly cwd: string;
    /** The deepest folder of the tree that holds every target. The search for a config starts there. */
    readonly home: string;
}
export declare function openWorkspace(options: WorkspaceOptions): Promise<DiskWorkspace>;
export declare function readLimited(stream: AsyncIterable<Uint8Array>): Promise<Uint8Array>;

import type { Diagnostic } from "../model/diagnostic.ts";
import type { Ordering } from "../versions/ordering.ts";
import type { Artifact } from "./artifact.ts";
import type { Editor } from "./editor.ts";
import type { Locker } from "./locker.ts";
import type { Manager } from "./manager.ts";
import type { Parser, Resolver, SourceFile } from "./parser.ts";
import type { Machine, Registries, Registry, RegistryFetch, RegistrySetUp } from "./registry.ts";

export type Lazy<Value> = () => Promise<Value>;

/** All that is known of one ecosystem. Its `index.ts` holds only these tables, and its code loads on first use. */
export interface Ecosystem {
  /** The first is what reports call the ecosystem of its projects. */
  readonly types: readonly PackageType[];
  /** Where several match, the first wins. So a format with loose `content` goes after those with a clear mark. */
  readonly formats?: readonly Format[];
  readonly manifests?: readonly Manifest[];
  readonly artifacts?: readonly Artifact[];
  readonly installFolders?: readonly InstallFolder[];
}

export interface PackageType {
  readonly purlType: string;
  readonly osvName?: string;
  /** The same text for every spelling of one name. It keys the stored database, so a change needs a migration. */
  readonly nameKey?: (name: string) => string;
  /** A release that another tool wrote, as advisories know it. Undefined when its version is only a placeholder. */
  readonly asPublished?: (name: string, version: string) => readonly [name: string, version: string] | undefined;
  /** For a type whose advisories cover only some of what it can name: the sign of those in an SBOM, and what the rest are. */
  readonly onlyWith?: { readonly sign: RegExp; readonly otherwise: string };
  /** Tells the names that the user's environment ties to registries of their own. */
  readonly ownNames?: Lazy<(variables: Machine["variables"]) => (name: string) => boolean>;
  /** The names of the settings files that tie whole scopes to registries. Absent where a manifest ties each package. */
  readonly tiedBy?: RegExp;
  /** Tells the names that such files tie, from the folder of `file` and those above it. */
  readonly tiesAt?: (
    file: SourceFile,
    registries: Registries,
    diagnostics: Diagnostic[],
  ) => Promise<(name: string) => boolean>;
  /** The hosts that serve the registry which is everyone's, besides those that its set-up tells. */
  readonly publicHosts?: readonly string[];
  /** A release is a file for each platform, so it has several checksums and may gain more. */
  readonly hasManyFiles?: true;
  /** Nothing is built without its checksum, so the tool drops one that has fallen out of use. */
  readonly needsChecksum?: true;
  readonly versions?: Lazy<Ordering>;
  /** Finds the registries that the user has set up. */
  readonly registrySetUp?: { readonly variable: string; readonly load: Lazy<RegistrySetUp> };
  readonly registry?: Lazy<(fetch: RegistryFetch) => Registry>;
  /** What to do about such a package in an image, where that is not to change the project that it holds. */
  readonly imageManager?: Lazy<Manager>;
}

export interface Format {
  /** As `files[].format` reports it. */
  readonly id: string;
  /** The paths that are this format's by name. It is tried on a path that starts with `/`, and takes no flags. */
  readonly paths: RegExp;
  /** Tells the format by its text: for a file that was named or piped in, and among formats that share a name. */
  readonly content?: RegExp;
  /** Paths that only may be this format's. A file found there is passed over unless its content agrees. */
  readonly maybePaths?: RegExp;
  /** Matches once for each entry, so that a file past the limit on packages is refused before it is parsed. */
  readonly entry?: RegExp;
  /** A blank file is valid. */
  readonly mayBeEmpty?: true;
  /** Its bytes are not looked at, and its parser gets no text. */
  readonly isBinary?: true;
  /** It lies beside a project, as a workflow does, and says nothing of how much of that project was seen. */
  readonly isAuxiliary?: true;
  readonly load: Lazy<{ readonly parse: Parser }>;
  readonly manager?: Lazy<Manager>;
  readonly editor?: Lazy<Editor>;
  readonly locker?: Lazy<Locker>;
}

/** A file that declares dependencies without locking them. */
export interface Manifest {
  /** As `files[].format` reports it, when it gives packages. */
  readonly id: string;
  /** Tried on a path that starts with `/`. */
  readonly paths: RegExp;
  /** The formats that lock it, from its own folder. */
  readonly lockedBy: readonly string[];
  /** Names of files of those formats that lock something else. */
  readonly notBy?: RegExp;
  /** A lockfile in a folder above locks it too, unless that file lists its `members` and this is not one. */
  readonly workspaces?: true;
  /** Matches when there is something to lock. It decides only where there is no `resolver`. */
  readonly dependencies: RegExp;
  /** What must be done before the command works. */
  readonly setUp?: string;
  /** Makes the lockfile. */
  readonly command: string;
  /** For a manifest whose text shows that it belongs to another tool. */
  readonly otherCommands?: readonly (readonly [sign: RegExp, command: string])[];
  /** Its lockfiles' parsers hold it against themselves, which leaves the resolver nothing to do beside one that can be read. */
  readonly isHeldByLocks?: true;
  /** Without one, a manifest that nothing locks is a project with no coverage. */
  readonly resolver?: Lazy<Resolver>;
  readonly manager?: Lazy<Manager>;
  readonly editor?: Lazy<Editor>;
}

/** A folder that holds installed or built code, and that a repository's walk leaves out. */
export interface InstallFolder {
  /** Absent when any name will do. */
  readonly name?: string;
  /** For an ordinary name: one of these must lie beside it. */
  readonly beside?: readonly string[];
  /** The name of the folder that it must be in. */
  readonly within?: string;
  /** All of these must lie inside it. */
  readonly holding?: readonly string[];
  /** A project's own folder can look like this, so it is walked when it holds a dependency file. */
  readonly mayBeProject?: true;
  /** No lockfile tells what it holds, so it is searched for copies of libraries. */
  readonly isUnlocked?: true;
}

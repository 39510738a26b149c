import type { Pin, PinRequest } from "./editor.ts";

/** Texts by their path from the lockfile's folder. */
export type Files = ReadonlyMap<string, string>;

/**
 * How a lockfile's own package manager rewrites it. The manager runs in a scratch folder that holds only what is named
 * here, so the project's scripts, plugins and settings are not there to be run.
 */
export interface Locker {
  /** The files that `recipe` is given. Like `copies`, it is tried on a path that starts with `/`. */
  readonly reads: RegExp;
  /** The files that are copied as they are. */
  readonly copies?: RegExp;
  /** A string says why the manager can't be trusted to run none of the project's code, or to get the lockfile right. */
  recipe(job: LockJob): Recipe | string;
}

export interface LockJob {
  readonly lockfile: string;
  /** With the fix's edits made. */
  readonly files: Files;
  readonly pins: readonly Pin[];
}

export interface Recipe {
  readonly program: string;
  /** What `--version` must print, and those versions in words. */
  readonly versions?: readonly [pattern: RegExp, words: string];
  readonly variables?: Readonly<Record<string, string>>;
  /** What the scratch folder starts with. */
  readonly files: Files;
  readonly passes: readonly Pass[];
  /** Taken back besides the lockfile. */
  readonly results?: readonly string[];
  /** Finds the lockfile's format version, which another release of the manager would change. */
  readonly edition?: RegExp;
  /** How the manager warns that it has locked a withdrawn release. */
  readonly withdrawal?: RegExp;
}

export interface Pass {
  readonly args: readonly string[];
  /** It is left out unless these arguments succeed on the project as it was. */
  readonly precondition?: readonly string[];
  /** The files to replace first, given the lockfile as it is by then. */
  readonly prepare?: (lockfile: string) => Files;
}

export function parentsOf({ requests = [] }: Pin): NonNullable<PinRequest["parent"]>[] {
  return requests.flatMap(({ parent }) => parent ?? []);
}

/** The files that `change` gives a text for, with that text. */
export function mapFiles(
  files: Files,
  change: (text: string, path: string) => string | undefined,
): Map<string, string> {
  const changed = new Map<string, string>();
  for (const [path, text] of files) {
    const kept = change(text, path);
    if (kept !== undefined) changed.set(path, kept);
  }
  return changed;
}

export function onlyFiles(files: Files, paths: readonly string[]): Files {
  return new Map([...files].filter(([path]) => paths.includes(path)));
}

/** For a lockfile that its manager can't write without running code. */
export function neverRun(reason: string): Locker {
  return { reads: /(?!)/, recipe: () => reason };
}

/** The package, and for a loose pin the dependents that may have to move with it. */
export function namesToMove(pin: Pin): string[] {
  return [pin.name, ...(pin.isLoose ? parentsOf(pin).map(({ name }) => name) : [])];
}

import type { Manifest } from "../ecosystems/ecosystem.ts";
import type { Lock } from "../ecosystems/parser.ts";
import { NO_REGISTRY, type Registries } from "../ecosystems/registry.ts";
import { folderOf, foldersUpFrom, joinTreePath, nameOf, relativeToFile, relativeTreePath } from "../files/paths.ts";
import type { FileTree, Workspace } from "../files/tree.ts";
import type { Code } from "../model/code.ts";
import { append, groupBy, unique } from "../model/collections.ts";
import { messageOf } from "../model/errors.ts";
import type { Unchecked } from "../model/package.ts";
import { decodeText } from "../syntax/decode.ts";
import { lineCounter } from "../syntax/lines.ts";
import { type Candidate, emptyReading, type Reading, readCandidate } from "./reading.ts";
import { formatsNamed } from "./recognise.ts";

const RESOLVE_ONLINE = "use --resolve online";
const TEST_DATA = /(?:^|[/_.-])(?:tests?|specs?|e2e|fixtures?|testdata)[/_.-]/i;
/** Unlike a pointer, a conflict or an encoding that isn't known, these hide no other text. */
const PLAINLY_BROKEN = new Set<Code>(["invalid-syntax", "wrong-shape", "empty-file"]);

/** Reads what each manifest asks for beyond the lockfiles among `readings`. */
export function manifestReader(
  workspace: Workspace,
  readings: readonly Reading[],
  registries: Registries,
): (candidate: Candidate, manifest: Manifest) => Promise<Reading> {
  const locksOf = lockFinder(readings);
  const read = new Set(readings.map((reading) => reading.path));

  async function readLocked(candidate: Candidate, manifest: Manifest, locks: readonly Reading[]): Promise<Reading> {
    const part = { ...candidate, partOf: locks[0]?.path };
    if (!manifest.resolver) return emptyReading(part);
    // The lockfile's error says enough. Reading the manifest all the same lets a change to it be noticed.
    if (locks.some(hasFailed))
      return workspace.tree
        .read(candidate.path)
        .catch(() => {})
        .then(() => emptyReading(part));
    const isReadable = ({ unchecked }: Reading): boolean => !unchecked.some((entry) => entry.missingLockfile);
    if (manifest.isHeldByLocks && locks.some(isReadable)) return emptyReading(part);
    const held = locks.map((lock) => lockFor(candidate.path, lock));
    const reading = await readCandidate(workspace, { ...part, locks: held }, registries);
    // The resolver may find that these lockfiles are another project's.
    return reading.unchecked.some((entry) => entry.missingLockfile) ? { ...reading, partOf: undefined } : reading;
  }

  async function readUnlocked(candidate: Candidate, manifest: Manifest): Promise<Reading> {
    const unread = await unreadLockfile(workspace.tree, folderOf(candidate.path), manifest, read);
    // Today's versions would be wrong for a project that has a lockfile.
    const reading = manifest.resolver
      ? await readCandidate(workspace, candidate, unread === undefined ? registries : () => NO_REGISTRY)
      : emptyReading(candidate);
    const isWhole = manifest.resolver && reading.unseen.length === 0 && !hasFailed(reading);
    if (isWhole && !reading.unchecked.some((one) => one.missingLockfile)) return reading;
    const { unseen } = reading;
    const canResolve = unseen.length > 0 && unseen.every((reason) => reason.includes(RESOLVE_ONLINE));
    const entry = await missingLockfile(workspace, candidate.path, manifest, unread, canResolve);
    if (hasFailed(reading)) return !entry && isBrokenTestData(reading) ? emptyReading(candidate) : reading;
    // A resolver may say that only a lockfile would help. The entry made here also knows the step.
    const others = reading.unchecked.filter((one) => !one.missingLockfile);
    if (entry && unread !== undefined) return { ...reading, unseen: [], unchecked: [...others.map(explained), entry] };
    if (unseen[0] === undefined) return entry ? { ...reading, unchecked: [...others, entry] } : reading;
    // The resolver has told the gap. The entry is what `--fail-on unchecked` counts.
    const gap = entry ?? { ...entryFor(workspace, candidate.path), reason: unseen[0] };
    return { ...reading, unchecked: [...others, explained(gap)] };
  }

  return async (candidate, manifest) => {
    const locks = locksOf(manifest, folderOf(candidate.path));
    const reading = await (locks.length > 0
      ? readLocked(candidate, manifest, locks)
      : readUnlocked(candidate, manifest));
    const { packages, unchecked, unseen, diagnostics, build } = reading;
    const isSilent = packages.length + unchecked.length + unseen.length + diagnostics.length === 0;
    return isSilent && (locks.length > 0 || build === undefined) ? { ...reading, file: undefined } : reading;
  };
}

/** The files of one folder that lock this kind of manifest, going by their names. */
export async function lockfilesIn(tree: FileTree, folder: string, manifest: Manifest): Promise<string[]> {
  const paths = ((await tree.list(folder)) ?? []).map(({ name }) => joinTreePath(folder, name));
  return paths.filter((path) => formatsNamed(path).some(({ id }) => locks(manifest, id, path)));
}

function lockFinder(readings: readonly Reading[]): (manifest: Manifest, folder: string) => Reading[] {
  const byFolder = groupBy(readings, (reading) => folderOf(reading.path));
  const byMember = new Map<string, Reading[]>();
  for (const reading of readings) for (const member of reading.members ?? []) append(byMember, member, reading);
  return (manifest, folder) => {
    const fits = ({ file, path }: Reading): boolean => file !== undefined && locks(manifest, file.format, path);
    const own = unique([...(byFolder.get(folder) ?? []), ...(byMember.get(folder) ?? [])]).filter(fits);
    if (own.length > 0 || !manifest.workspaces) return own;
    const above = foldersUpFrom(folder).map((parent) =>
      byFolder.get(parent)?.filter((one) => !one.members && fits(one)),
    );
    return above.find((found) => found?.length) ?? [];
  };
}

function locks(manifest: Manifest, format: string, path: string): boolean {
  return manifest.lockedBy.includes(format) && !manifest.notBy?.test(nameOf(path));
}

function lockFor(manifest: string, { path, file, packages, unchecked, edges }: Reading): Lock {
  const relative = relativeToFile({ path: manifest }, path);
  return { path: relative, format: file?.format ?? "", packages, unchecked, edges };
}

function hasFailed({ file }: Reading): boolean {
  return file?.status === "failed";
}

function isBrokenTestData({ path, diagnostics }: Reading): boolean {
  return TEST_DATA.test(`${folderOf(path)}/`) && diagnostics.every(({ code }) => PLAINLY_BROKEN.has(code));
}

function explained(entry: Unchecked): Unchecked {
  return { ...entry, isExplained: true };
}

function entryFor({ folder }: Workspace, path: string): Omit<Unchecked, "reason"> {
  return { name: nameOf(path), file: relativeTreePath(folder, path), missingLockfile: true, line: 1 };
}

/** Undefined when there is nothing to lock. */
async function missingLockfile(
  workspace: Workspace,
  path: string,
  manifest: Manifest,
  unread: string | undefined,
  canResolve: boolean,
): Promise<Unchecked | undefined> {
  const entry = entryFor(workspace, path);
  try {
    const text = decodeText((await workspace.tree.read(path)) ?? new Uint8Array());
    const found = manifest.dependencies.exec(text);
    if (!found) return undefined;
    const command = manifest.otherCommands?.find(([sign]) => sign.test(text))?.[1] ?? manifest.command;
    const first = [canResolve && `${RESOLVE_ONLINE}, or `, manifest.setUp && `${manifest.setUp}, `].filter(Boolean);
    const reason = unread
      ? `the nearest lockfile, ${relativeTreePath(workspace.folder, unread)}, is not part of this scan`
      : `no lockfile: ${first.join("")}run \`${command}\` and commit the result`;
    return { ...entry, line: lineCounter(text)(found.index), reason };
  } catch (error) {
    return { ...entry, reason: `no lockfile. ${messageOf(error)}` };
  }
}

/** A lockfile that was excluded, or that lies above the scanned folder. Making another would be the wrong advice. */
async function unreadLockfile(
  tree: FileTree,
  folder: string,
  manifest: Manifest,
  read: ReadonlySet<string>,
): Promise<string | undefined> {
  for (const parent of manifest.workspaces ? foldersUpFrom(folder) : [folder]) {
    const lockfiles = await lockfilesIn(tree, parent, manifest).catch(() => []);
    if (lockfiles.length > 0) return lockfiles.some((path) => read.has(path)) ? undefined : lockfiles[0];
  }
  return undefined;
}

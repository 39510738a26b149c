import type { Registries } from "../../ecosystems/registry.ts";
import { openGitBase } from "../../files/git.ts";
import { isRepository } from "../../files/repository.ts";
import { stagedTree } from "../../files/staged.ts";
import type { Base, FileTree } from "../../files/tree.ts";
import type { DiskWorkspace } from "../../files/workspace.ts";
import { readInventory } from "../../inventory/inventory.ts";
import { unique, uniqueBy } from "../../model/collections.ts";
import { type Diagnostic, errorDiagnostic, warningDiagnostic } from "../../model/diagnostic.ts";
import { messageOf } from "../../model/errors.ts";
import type { Inventory } from "../../model/package.ts";
import { type Privacy, privacyOf } from "../../policy/private.ts";
import type { ScanOptions } from "../options.ts";
import { plainInput, type ScanInput } from "../scan/inputs.ts";
import { policySourceOf } from "../settings/policy-files.ts";
import { baseSettings, defaultSettings, type Settings } from "../settings/settings.ts";
import { whereverUnpacked } from "./committed.ts";
import { hiddenFiles, removedLockfiles, unscannedChanges } from "./concealment.ts";
import { newlyPrivate, selfPrivate } from "./self-private.ts";
import { type Snapshot, takeBaseSnapshot, takeSnapshot } from "./snapshot.ts";
import { excuseOldFaults, movedSubmodules, rewrittenLines, touchOf } from "./touch.ts";

export interface ComparisonRequest {
  readonly workspace: DiskWorkspace;
  readonly options: ScanOptions;
  readonly base: NonNullable<ScanOptions["base"]>;
  readonly policyFrom: "head" | "base";
  /** The working tree's settings. */
  readonly own: Settings;
  readonly registriesFor: (privacy: Privacy) => Registries;
}

/** Reads both sides of a change. With no base to be had, everything is judged and the scan can't pass. */
export async function readChange(request: ComparisonRequest): Promise<ScanInput> {
  const { workspace, options, policyFrom, own, registriesFor } = request;
  try {
    return await compare(request, await fetchBase(request));
  } catch (error) {
    const settings = policyFrom === "head" ? own : await defaultSettings(workspace, options);
    const under = policyFrom === "head" ? "" : ", under the default policy";
    const message = `The base can't be read, so every finding is judged as new${under}. ${messageOf(error)}`;
    const registries = registriesFor(privacyOf(own.privatePatterns, settings.publicPatterns));
    return {
      ...plainInput(await readInventory(workspace, { ...settings, registries }), settings),
      privatePatterns: own.privatePatterns,
      diagnostics: [errorDiagnostic("base-unavailable", message), ...settings.warnings],
    };
  }
}

async function fetchBase({ base, workspace }: ComparisonRequest): Promise<Base> {
  const { root } = workspace;
  if (typeof base === "string") return { ...(await openGitBase(root, base)), head: await stagedTree(root) };
  const given = await base();
  if (given.head || !isRepository(root)) return given;
  // A caller may bring its own tree because there is no git to run.
  return { ...given, head: await stagedTree(root).catch(() => undefined) };
}

async function compare(request: ComparisonRequest, commits: Base): Promise<ScanInput> {
  const { tree, tip } = commits;
  const { workspace, options, policyFrom, own } = request;
  const settingsAt = (commit: FileTree): Promise<Settings> =>
    baseSettings(...policySourceOf(workspace, commits, whereverUnpacked(workspace, commits, commit)), options);
  const forked = await settingsAt(tree);
  // Otherwise a branch cut from an old commit could bring back a waiver that has since been removed.
  const inherited = tip ? await settingsAt(tip) : forked;
  const agreed = inherited.privatePatterns;
  const added = unique(own.privatePatterns).filter((pattern) => !agreed.includes(pattern));
  const { publicPatterns } = policyFrom === "head" ? own : inherited;
  const registries = request.registriesFor(privacyOf([...agreed, ...added], publicPatterns));
  const snapshots = async ({ isExcluded }: Settings): Promise<[Snapshot, Snapshot]> => {
    const head = await takeSnapshot(workspace, { isExcluded, registries });
    return [head, await takeBaseSnapshot(workspace, tree, { isExcluded, registries }, head)];
  };
  const policyEdited = JSON.stringify(forked.texts) !== JSON.stringify(own.texts);

  let settings = policyFrom === "head" ? own : inherited;
  let [head, base] = await snapshots(settings);
  // Otherwise no waiver could ever be merged while the finding that it is for blocks.
  if (settings === inherited && policyEdited && head.fingerprint === base.fingerprint) {
    settings = own;
    [head, base] = await snapshots(own);
  }
  const sides = { workspace, commits, base: base.inventory, head: head.inventory };
  const touch = touchOf(base, head, workspace.folder, await movedSubmodules(sides));
  const privateSides = { base, head, folder: workspace.folder, agreed: privacyOf(agreed, publicPatterns), added };
  const isOnlyNew = options.onlyNew !== false;
  return {
    inventory: isOnlyNew
      ? { ...head.inventory, diagnostics: excuseOldFaults(base.inventory, head.inventory, touch) }
      : head.inventory,
    base: isOnlyNew
      ? { ...commits, ...touch, inventory: base.inventory, rewritten: await rewrittenLines(sides, touch) }
      : undefined,
    compared: { base: base.inventory, head: head.inventory, ...touch },
    settings,
    policyFrom: settings === own ? "head" : "base",
    policyEdited,
    privatePatterns: [...agreed, ...added],
    selfPrivate: settings === own ? [] : selfPrivate(privateSides),
    diagnostics: uniqueBy(
      [
        ...(await removedLockfiles(sides)),
        ...(await hiddenFiles(sides, settings)),
        ...(await unscannedChanges(sides, settings)),
        ...(policyFrom === "head" ? [] : [...inherited.warnings, ...newlyPrivate(privateSides, own.configFile)]),
        ...(settings === own ? own.warnings : []),
        ...unreadInBase(base.inventory, head.inventory),
      ],
      ({ file, message }) => `${file}\n${message}`,
    ),
  };
}

function unreadInBase({ files }: Inventory, head: Inventory): Diagnostic[] {
  const current = new Set(head.files.filter(({ status }) => status === "read").map(({ path }) => path));
  const message = "The base's copy can't be read, so all that is in this file counts as new.";
  return files
    .filter((file) => file.status === "failed" && current.has(file.path))
    .map(({ path }) => warningDiagnostic("base-file-unreadable", message, { file: path }));
}

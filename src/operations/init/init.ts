import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { dump } from "js-yaml";
import { NO_REGISTRY } from "../../ecosystems/registry.ts";
import { folderOf, foldersUpFrom } from "../../files/paths.ts";
import { findRepositoryRoot } from "../../files/repository.ts";
import { hasEntry } from "../../files/tree.ts";
import { type DiskWorkspace, openWorkspace } from "../../files/workspace.ts";
import { readInventory } from "../../inventory/inventory.ts";
import { causeOf, GateError, UsageError } from "../../model/errors.ts";
import { parsePurl } from "../../model/purl.ts";
import { dayOf } from "../../model/time.ts";
import { TOOL_NAME } from "../../model/tool.ts";
import type { Config } from "../../policy/config.ts";
import { headSettings } from "../settings/settings.ts";
import { type Carried, type CarriedWaiver, carryIgnores } from "./carry.ts";
import { workflowText } from "./workflow.ts";

export interface InitOptions {
  /** Any folder of the repository. */
  readonly cwd: string;
  /** `OWNER/REPO@REF` of the Action. */
  readonly uses: string | undefined;
  readonly now: Date;
}

export interface InitResult extends Carried {
  /** From the repository's root. One that was there already is not written. */
  readonly workflow: { readonly path: string; readonly isWritten: boolean };
  readonly config: InitResult["workflow"];
}

/** No account can have this name, so a workflow that keeps it runs nobody's code. */
export const UNKNOWN_OWNER = "<owner>";

const CONFIG_HEADER = `# What blocks a merge. Without this line, it is malicious, exploited and weaponized.
# fail-on: [malicious, exploited, weaponized]

# Accepted risks. Each has an id, a reason and the day on which it expires.
`;

/** Sets a repository up, and overwrites nothing. It uses no network. */
export async function init({ cwd, uses, now }: InitOptions): Promise<InitResult> {
  if (uses !== undefined && !/^\w[\w.-]*(\/[\w.-]+)+@\w[\w./+-]*$/.test(uses)) {
    throw new UsageError("invalid-option", `--uses takes OWNER/REPO@REF, such as acme/${TOOL_NAME}@v1, not "${uses}".`);
  }
  const workspace = await openWorkspace({ cwd: findRepositoryRoot(resolve(cwd)) ?? cwd });
  const { isExcluded, config, configFile } = await headSettings(workspace, {});
  const inventory = await readInventory(workspace, { isExcluded, registries: () => NO_REGISTRY });
  const carried = await carryIgnores(workspace.tree, inventory, dayOf(now));
  const waivers = carried.waivers.filter((waiver) => !config?.waivers.some((held) => covers(held, waiver)));
  const twin = `.github/workflows/${TOOL_NAME}.yaml`;
  return {
    ...carried,
    waivers,
    workflow: (await hasEntry(workspace.tree, twin))
      ? { path: twin, isWritten: false }
      : await create(
          workspace,
          `.github/workflows/${TOOL_NAME}.yml`,
          workflowText(uses ?? `${UNKNOWN_OWNER}/${TOOL_NAME}@main`),
        ),
    config: configFile
      ? { path: configFile, isWritten: false }
      : await create(workspace, `.${TOOL_NAME}.yml`, CONFIG_HEADER + waiversText(waivers)),
  };
}

function covers(held: Config["waivers"][number], waiver: CarriedWaiver): boolean {
  return (
    held.id === waiver.id &&
    held.expires >= waiver.granted &&
    (held.path === undefined || held.path === waiver.path) &&
    (held.package === null || isDeepStrictEqual(held.package, parsePurl(waiver.package ?? "")))
  );
}

export function waiversText(waivers: readonly CarriedWaiver[]): string {
  return waivers.length === 0 ? "waivers:\n" : dump({ waivers }, { lineWidth: -1 });
}

async function create({ root, tree }: DiskWorkspace, path: string, text: string): Promise<InitResult["workflow"]> {
  try {
    // The tree refuses a link that leaves the repository.
    for (const folder of foldersUpFrom(folderOf(path))) await tree.list(folder);
    if (await hasEntry(tree, path)) return { path, isWritten: false };
    await mkdir(dirname(join(root, path)), { recursive: true });
    await writeFile(join(root, path), text, { flag: "wx" });
    return { path, isWritten: true };
  } catch (error) {
    throw new GateError("write-failed", `It can't be written (${causeOf(error)}).`, { file: path });
  }
}

import { folderOf } from "../../../files/paths.ts";
import { groupBy, unique } from "../../../model/collections.ts";
import type { Pin, Revision } from "../../editor.ts";
import type { Command } from "../../manager.ts";
import type { Tool } from "../settings.ts";
import { exactSpec } from "../specifiers.ts";
import type { KeyedValue } from "./keyed-values.ts";

export interface Errand {
  readonly tool: Tool;
  readonly inWorkspace: boolean;
  /** The root's manifest lists members. */
  readonly hasWorkspaces: boolean;
  /** The names that the root's manifest asks for. */
  readonly declared: readonly string[];
  readonly settings: readonly KeyedValue[];
  /** The project's ranges that allow their pins already, each starting from its pin. */
  readonly floors: readonly KeyedValue[];
  readonly pins: readonly Pin[];
  /** A blocked release that the manager would take if it were not told the version. */
  readonly hazard: string | undefined;
}

/** Commands to the same effect as the edits and the pins. Undefined where the manager's own command for an upgrade is. */
export function byHand(errand: Errand): Revision["byHand"] {
  const { tool, pins, hazard } = errand;
  if (hazard) {
    return { note: `A plain update would take ${hazard}, which is blocked too: use exploit-gate fix --write.` };
  }
  // Yarn 1 moves a locked package only when its range changes, or for a resolution.
  const settings = tool === "yarn" ? [...errand.settings, ...errand.floors] : errand.settings;
  const [only, ...others] = pins.flatMap(({ requests = [] }) => requests);
  const isPlain = settings.length === 1 && /^(?:d|devD)ependencies$/.test(settings[0]?.keys[0] ?? "");
  // In a member, Yarn 1's `add` drops the root's resolutions. npm's --workspace knows no mere folder.
  const isAddable = only?.member
    ? tool !== "yarn" && (tool !== "npm" || errand.hasWorkspaces)
    : folderOf(settings[0]?.path ?? "") === "";
  if (isPlain && isAddable && pins.length === 1 && only && !only.parent && others.length === 0) return undefined;
  const then = updates({ ...errand, settings });
  // `npm pkg` edits any package.json, and comes with Node. Brackets let a key hold dots.
  if (settings.some(({ path, keys }) => !path.endsWith(".json") || /[[\]=]/.test(keys.join()))) {
    return { commands: then, followsEdit: true };
  }
  const sets = Array.from(
    groupBy(settings, ({ path }) => folderOf(path)),
    ([folder, own]): Command => [
      "npm pkg set",
      ...own.map(({ keys: [field, ...keys], value }) => `${field}${keys.map((key) => `[${key}]`).join("")}=${value}`),
      { option: "--prefix", value: folder || undefined },
    ],
  );
  return { commands: [...sets, ...then] };
}

function updates({ tool, inWorkspace, declared, pins, settings }: Errand): Command[] {
  const requests = pins.flatMap(({ requests: own = [], ...pin }) => own.map((request) => ({ ...pin, ...request })));
  const names = unique(
    pins.flatMap(({ name, requests: own = [] }) => (own.length > 0 ? own.map(({ as }) => as) : name)),
  );
  if (tool === "npm") return [["npm update", ...names]];
  if (tool === "yarn-berry") return [["yarn up --recursive", ...names]];
  const spec = ({ name, as, to }: (typeof requests)[number]): string => exactSpec(as, name, to);
  const own = requests.filter(({ parent }) => !parent);
  if (tool === "pnpm") {
    // A peer that pnpm installed by itself moves only while the project asks for it.
    const peers = requests.filter(
      ({ isPeer, as }) => isPeer && !declared.includes(as) && !own.some((request) => request.as === as),
    );
    const lend: Command[] = [
      ["pnpm add --save-dev --ignore-workspace-root-check", ...unique(peers.map((peer) => `${peer.as}@${spec(peer)}`))],
      ["pnpm remove", ...unique(peers.map(({ as }) => as))],
    ];
    // Outside a workspace, --recursive skips transitive packages.
    return [[inWorkspace ? "pnpm update --recursive" : "pnpm update", ...names], ...(peers.length > 0 ? lend : [])];
  }
  const lent = requests
    .filter(({ parent, isPeer }) => parent && !isPeer)
    .map((request) => [`**/${request.parent?.name}/${request.as}`, spec(request)] as const)
    .filter(([key]) => !settings.some(({ keys }) => key.endsWith(`/${keys.at(-1)?.replace("**/", "")}`)));
  if (lent.length === 0) return [["yarn install"]];
  return [
    ["npm pkg set", ...unique(lent.map(([key, value]) => `resolutions[${key}]=${value}`))],
    ["yarn install"],
    ["npm pkg delete", ...unique(lent.map(([key]) => `resolutions[${key}]`))],
    ["yarn install --force"],
  ];
}

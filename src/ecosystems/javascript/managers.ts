import { unique } from "../../model/collections.ts";
import { parseJson } from "../../model/json.ts";
import type { Edge, Package } from "../../model/package.ts";
import { tableOf, textOf } from "../../syntax/document.ts";
import type { Command } from "../manager.ts";
import { always, type Manager, nameOfPurl, run, type Steps, type UsedPackage, type VersionChange } from "../manager.ts";
import type { SourceFile } from "../parser.ts";

interface Dialect {
  readonly program: string;
  readonly add: string;
  readonly remove: string;
  readonly development: string;
  /** Keeps a version that was pinned from becoming a range. */
  readonly exact: string;
  /** The option that selects a workspace member by its folder. */
  readonly member: string;
  /** Without it, adding to the root of a workspace is refused. */
  readonly root?: string;
}

const NPM = direct({
  program: "npm",
  add: "install",
  remove: "uninstall",
  development: "--save-dev",
  exact: "--save-exact",
  member: "--workspace",
});

export const packageJson: Manager = {
  oldestRuntime,
  upgrade: ({ name, to }) => ({ edit: `"${name}": "^${to}"`, note: "Set this where it is asked for, then install." }),
  refresh: manifestOverride,
  override: manifestOverride,
};

export const npm: Manager = {
  oldestRuntime,
  remove: NPM.remove,
  upgrade(change) {
    const { commands = [] } = NPM.upgrade(change);
    if (change.dependents.length === 0) return { commands };
    // A dependent that excludes the fix would get a copy of its own. npm 10 heeds the override only in this order.
    const override = setInManifest(
      "overrides",
      change,
      ({ from, alias }) => `${nameOfPurl(from ?? "")}][${alias ?? change.name}`,
    );
    return { commands: [override, ...commands, ["npm update", ...change.installedAs]] };
  },
  refresh: (change) => run("npm update", ...change.installedAs),
  override: (change) => ({
    commands: [
      // With the version in the key, copies of other versions are left alone.
      setInManifest("overrides", change, ({ alias }) => alias ?? `${change.name}@${change.version}`),
      ["npm update", ...change.installedAs],
    ],
  }),
};

const YARN: Dialect = {
  program: "yarn",
  add: "add",
  remove: "remove",
  development: "--dev",
  exact: "--exact",
  member: "--cwd",
};

export const yarn: Manager = {
  ...direct({ ...YARN, root: "-W" }),
  // `yarn upgrade` ignores a package that the manifest doesn't name.
  refresh: ({ version }) => ({ note: `Delete the entry for ${version} from yarn.lock, then run yarn install.` }),
  override: (change) => ({
    commands: [setInManifest("resolutions", change, (edge) => `**/${underParent(change, edge)}`), ["yarn install"]],
  }),
};

export const yarnBerry: Manager = {
  ...direct(YARN),
  refresh: (change) => run("yarn up --recursive", ...change.installedAs),
  override: (change) => ({
    commands: [setInManifest("resolutions", change, (edge) => underParent(change, edge)), ["yarn install"]],
  }),
};

const PNPM = direct({
  ...YARN,
  program: "pnpm",
  development: "--save-dev",
  exact: "--save-exact",
  member: "--dir",
  root: "--ignore-workspace-root-check",
});

export const pnpm: Manager = {
  ...PNPM,
  upgrade: (change) =>
    isForPnpmItself(change, change.declarations) ? raiseForPnpm(change.name, change.to) : PNPM.upgrade(change),
  remove: (subject) =>
    isForPnpmItself(subject, subject.declarations)
      ? { note: "Delete it from configDependencies." }
      : PNPM.remove(subject),
  // Its lockfile records no ranges, and its update quietly does nothing when one is in the way.
  refresh: (change) => ({
    // Outside a workspace, --recursive skips transitive packages.
    ...run(change.inWorkspace ? "pnpm update --recursive" : "pnpm update", ...change.installedAs),
    ...pnpmOverride(change, "If the command leaves it as it is, add"),
  }),
  override: (change) => pnpmOverride(change, "To override, add"),
};

export const bun: Manager = { ...direct({ ...YARN, program: "bun" }), refresh: bunOverride, override: bunOverride };

export const deno: Manager = {
  upgrade: ({ type, name, to, isDevelopment }) =>
    run(isDevelopment ? "deno add --dev" : "deno add", `${type}:${name}@${to}`),
  refresh: () => ({ note: "Delete deno.lock, then run deno install." }),
  override: () => ({
    note: "Upgrade the dependency that pulls it in, with deno outdated --update --latest.",
    movesDependents: true,
  }),
};

/** A config dependency, or pnpm's own release. Nothing else that the root asks for has an unknown scope. */
export function isForPnpmItself({ scope, relation }: Package, requests: readonly Pick<Edge, "member">[]): boolean {
  return scope === "unknown" && relation === "direct" && requests.every(({ member }) => member === undefined);
}

export function raiseForPnpm(name: string, to: string): Steps {
  return /^(?:pnpm|@pnpm\/exe)$/.test(name) ? run("pnpm self-update", to) : run("pnpm add --config", `${name}@${to}`);
}

function direct(dialect: Dialect): Required<Pick<Manager, "upgrade" | "remove" | "installsCopies" | "oldestRuntime">> {
  // Yarn takes `--cwd` only before its subcommand, and Bun only after.
  const command = (
    member: string | undefined,
    words: readonly (string | false | undefined)[],
    operand: string,
  ): Command => {
    const place = { option: dialect.member, value: member };
    const own = { words: words.filter(Boolean).join(" ") };
    return dialect.program === "yarn" ? [dialect.program, place, own, operand] : [dialect.program, own, operand, place];
  };
  return {
    installsCopies: true,
    oldestRuntime,
    upgrade: ({ name, to, isDevelopment, declarations }: VersionChange) => ({
      commands: declarations.map(({ range = "^", alias, member }) => {
        const isPinned = /^[=v]?\d+\.\d+\.\d\S*$/.test(range);
        // npm saves a caret by itself. The others save what they are given.
        const sign = range.startsWith("~") ? "~" : dialect.program === "npm" ? "" : "^";
        const version = isPinned ? to : sign + to;
        const words = [
          dialect.add,
          !member && dialect.root,
          isDevelopment && dialect.development,
          isPinned && dialect.exact,
        ];
        return command(member, words, `${alias ? `${alias}@npm:` : ""}${name}@${version}`);
      }),
    }),
    remove: ({ name, declarations }: UsedPackage) => ({
      commands: declarations.map(({ alias, member }) => command(member, [dialect.remove], alias ?? name)),
    }),
  };
}

async function oldestRuntime(file: SourceFile): Promise<string | undefined> {
  const range = textOf(tableOf(tableOf(parseJson((await file.readSibling("package.json")) ?? "")).engines).node);
  return range && (await import("./fixes/raising.ts")).lowestIn(range);
}

/** With no lockfile there is nothing to refresh. */
function manifestOverride({ name, version, to }: VersionChange): Steps {
  return {
    edit: `"overrides": { "${name}@${version}": "${to}" }`,
    note: "For npm, add this to package.json, then install.",
  };
}

function pnpmOverride({ name, version, to }: VersionChange, lead: string): Steps {
  return {
    edit: `overrides:\n  ${JSON.stringify(`${name}@${version}`)}: "${to}"`,
    note: `${lead} this to pnpm-workspace.yaml (before pnpm 10.5, to "pnpm" in package.json) and run pnpm install.`,
  };
}

/** Bun has no command that refreshes a package which the manifest doesn't name. */
function bunOverride({ name, to }: VersionChange): Steps {
  return {
    edit: `"overrides": { "${name}": "${to}" }`,
    note: "With Bun that takes an override, which applies to every copy: add this to package.json and run bun install.",
  };
}

/** `npm pkg` edits any package.json, and comes with Node. Brackets let a key hold dots. */
function setInManifest(field: string, change: VersionChange, keyOf: (edge: Partial<Edge>) => string): Command {
  const edges: readonly Partial<Edge>[] = change.dependents.length > 0 ? change.dependents : [{}];
  const settings = edges.map(
    (edge) => `${field}[${keyOf(edge)}]=${edge.alias ? `npm:${change.name}@` : ""}${change.to}`,
  );
  return ["npm pkg set", ...unique(settings)];
}

function underParent({ name }: VersionChange, { from, alias }: Partial<Edge>): string {
  return from ? `${nameOfPurl(from)}/${alias ?? name}` : name;
}

export const vendored: Manager = always(() => ({ note: "Replace this copy with that release's file." }));

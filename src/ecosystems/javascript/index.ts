import type { Ecosystem } from "../ecosystem.ts";
import { BANNER_SIGN, searchedBytes } from "./artifacts/tables.ts";

/** Yarn's and JSR's, which serve everyone. */
export const SHARED_HOSTS: readonly string[] = ["registry.yarnpkg.com", "npm.jsr.io"];

/** Generators copy an alias, or pnpm's peer suffix, from a lockfile along with the version. */
function asPublished(written: string, specifier: string): readonly [name: string, version: string] {
  const [, name = written, version = specifier] = /^npm:(.[^@]*)@(.+)/s.exec(specifier) ?? [];
  return [name, version.replace(/(?<=^\d[\da-z.+-]{0,255})[(_].*/is, "")];
}

export const javascript: Ecosystem = {
  types: [
    {
      purlType: "npm",
      osvName: "npm",
      asPublished,
      tiedBy: /^(?:\.npmrc|\.yarnrc(?:\.yml)?|bunfig\.toml|pnpm-workspace\.yaml)$/,
      tiesAt: async (file, registries, diagnostics) =>
        (await import("./settings.ts")).ownScopeTest(file, registries, diagnostics),
      publicHosts: SHARED_HOSTS,
      versions: async () => (await import("./versions.ts")).npm,
      registrySetUp: {
        variable: "EXPLOIT_GATE_NPM_URL",
        load: async () => (await import("./registry-set-up.ts")).setUp,
      },
      registry: async () => (await import("./packument.ts")).npmRegistry,
    },
    { purlType: "jsr", versions: async () => (await import("./versions.ts")).npm },
  ],
  formats: [
    {
      id: "bun",
      paths: /\/bun\.lock$/,
      content: /^\s*\{\s*"lockfileVersion": \d+,\s*(?:"configVersion": \d+,\s*)?"workspaces"/,
      entry: /:\s*\[\s*"[^"]+@/,
      load: () => import("./lockfiles/bun.ts"),
      manager: async () => (await import("./managers.ts")).bun,
    },
    {
      id: "bun",
      paths: /\/bun\.lockb$/,
      isBinary: true,
      load: () => import("./lockfiles/bun-binary.ts"),
      manager: async () => (await import("./managers.ts")).bun,
    },
    {
      id: "npm",
      paths: /\/(?:package-lock|npm-shrinkwrap)\.json$/,
      content: /"lockfileVersion"\s*:/,
      entry: /"version"\s*:/,
      load: () => import("./lockfiles/npm.ts"),
      manager: async () => (await import("./managers.ts")).npm,
      editor: async () => (await import("./fixes/editor.ts")).editorFor("npm"),
      locker: async () => (await import("./fixes/lockers.ts")).npm,
    },
    {
      id: "yarn",
      paths: /\/yarn\.lock$/,
      content: /^# yarn lockfile v/m,
      entry: /^ {2}version /m,
      load: () => import("./lockfiles/yarn.ts"),
      manager: async () => (await import("./managers.ts")).yarn,
      editor: async () => (await import("./fixes/editor.ts")).editorFor("yarn"),
      locker: async () => (await import("./fixes/lockers.ts")).yarn,
    },
    {
      id: "yarn-berry",
      paths: /\/yarn\.lock$/,
      content: /^"?__metadata"?:/m,
      entry: /^ {2}resolution:/m,
      load: () => import("./lockfiles/yarn-berry.ts"),
      manager: async () => (await import("./managers.ts")).yarnBerry,
      editor: async () => (await import("./fixes/editor.ts")).editorFor("yarn-berry"),
      locker: async () => (await import("./fixes/lockers.ts")).yarnBerry,
    },
    {
      id: "pnpm",
      paths: /\/pnpm-lock(?:\.[^/]+)?\.yaml$/,
      content: /^lockfileVersion:/m,
      entry: /^ {4}resolution:/m,
      load: () => import("./lockfiles/pnpm.ts"),
      manager: async () => (await import("./managers.ts")).pnpm,
      editor: async () => (await import("./fixes/editor.ts")).editorFor("pnpm"),
      locker: async () => (await import("./fixes/lockers.ts")).pnpm,
    },
    {
      id: "deno",
      paths: /\/deno\.lock$/,
      content: /^\s*\{\s*"version":\s*"\d",\s*"(?:specifiers|packages|redirects|remote|npm|jsr|workspace)"/,
      entry: /"integrity"\s*:/,
      load: () => import("./lockfiles/deno.ts"),
      manager: async () => (await import("./managers.ts")).deno,
    },
  ],
  manifests: [
    {
      id: "package-json",
      paths: /\/package\.json$/,
      lockedBy: ["npm", "yarn", "yarn-berry", "pnpm", "bun", "deno"],
      workspaces: true,
      dependencies: /"(?:d|devD|optionalD|peerD)ependencies"\s*:\s*\{\s*"/,
      command: "npm install --package-lock-only",
      otherCommands: [
        [/"packageManager"\s*:\s*"pnpm@/, "pnpm install --lockfile-only"],
        [/"packageManager"\s*:\s*"yarn@/, "yarn install"],
        [/"packageManager"\s*:\s*"bun@/, "bun install --lockfile-only"],
      ],
      isHeldByLocks: true,
      resolver: async () => (await import("./resolver.ts")).resolvePackageJson,
      manager: async () => (await import("./managers.ts")).packageJson,
      editor: async () => (await import("./fixes/editor.ts")).editorFor(undefined),
    },
    {
      id: "deno-json",
      paths: /\/deno\.jsonc?$/,
      lockedBy: ["deno"],
      workspaces: true,
      dependencies: /"(?:npm|jsr):/,
      command: "deno install",
      isHeldByLocks: true,
      resolver: async () => (await import("./resolver.ts")).resolveDenoJson,
    },
  ],
  artifacts: [
    {
      id: "node-modules",
      paths: /\/node_modules\/(?:@[^/]+\/)?[^/.@][^/]*\/package\.json$/,
      reader: async () => (await import("./artifacts/installed.ts")).readInstalled,
    },
    {
      id: "yarn-zip",
      // The cache in a home folder, `.yarn/berry`, holds whatever was once fetched.
      paths: /\/\.yarn\/cache\/[^/]+\.zip$/,
      reader: async () => (await import("./artifacts/installed.ts")).readZipped,
    },
    {
      id: "vendored-javascript",
      // A copy inside an installed package is that package's to update.
      paths:
        /\.[cm]?js$(?<!\/(?:node_modules|(?:site|dist)-packages|gems|usr\/share\/doc|usr\/local\/go|go\/pkg\/mod)\/.*)/s,
      repositoryPaths: /\.[cm]?js$/,
      sign: { pattern: BANNER_SIGN, bytes: searchedBytes },
      isSpeculative: true,
      reader: async () => (await import("./artifacts/vendored.ts")).readVendored,
      manager: async () => (await import("./managers.ts")).vendored,
    },
  ],
  installFolders: [
    { name: "node_modules" },
    { name: "bower_components", isUnlocked: true },
    { name: "jspm_packages" },
    { name: ".pnpm-store" },
    { name: ".yarn" },
    { name: ".next", beside: ["package.json"] },
  ],
};

import { folderOf, joinTreePath, nameOf } from "../../../files/paths.ts";
import { uniqueBy } from "../../../model/collections.ts";
import { parseJson } from "../../../model/json.ts";
import { type Table, tableOf, textOf } from "../../../syntax/document.ts";
import type { Pin } from "../../editor.ts";
import { type Files, type Locker, type LockJob, mapFiles, type Recipe } from "../../locker.ts";
import { declaredIn } from "../package-json.ts";
import { folderIn, isLocalFolder } from "../specifiers.ts";
import { valueAt } from "./keyed-values.ts";
import type { Lent } from "./lending.ts";
import { lent, withoutPinned, withSettings } from "./lending.ts";
import { safeSettings, typedYaml } from "./safe-settings.ts";
import { BERRY_SETTINGS, MANIFEST, PNPM_SETTINGS } from "./site.ts";
import { retitled } from "./yarn-entries.ts";

const SETTINGS = [".npmrc", ".yarnrc", BERRY_SETTINGS, PNPM_SETTINGS];

/** A package from git is built by its own scripts, whatever the flags say. Corepack must download no manager. */
const VARIABLES = { GIT_ALLOW_PROTOCOL: "none", COREPACK_ENABLE_NETWORK: "0", COREPACK_ENABLE_AUTO_PIN: "0" };

export const npm: Locker = lockerOf(({ lockfile, files, pins }) => {
  const lock = tableOf(parseJson(files.get(lockfile) ?? ""));
  const args = ["install", "--package-lock-only", "--package-lock", "--ignore-scripts", "--no-audit", "--no-fund"];
  args.push("--no-update-notifier", `--lockfile-version=${Number(lock.lockfileVersion) || 1}`);
  const pinned = lent(files, pins, ({ name, to }, { parent, as }) => [
    "overrides",
    parent.name,
    as === name ? `${name}@${to}` : as,
  ]);
  // These hosts serve a commit without git, and before version 11 npm builds it in spite of --ignore-scripts.
  const usesHosts = /(?:github|gitlab|bitbucket|gist)(?::|\.\w+[:/])|"[\w.-]+\/[\w.-]+#/i.test(requestsIn(files, lock));
  return {
    program: "npm",
    versions: usesHosts
      ? [/^(?:1[1-9]|[2-9]\d)\./, "11 or later, for a project with git dependencies"]
      : [/^(?:[89]|\d\d)\./, "8 or later"],
    variables: { npm_config_git: "git", npm_config_ignore_scripts: "true" },
    files,
    passes: [
      { args, prepare: () => new Map([...pinned, [lockfile, withoutPinned(lock, pins, files.get(lockfile) ?? "")]]) },
      { args, prepare: () => without(files, lockfile) },
    ],
  };
});

export const pnpm: Locker = lockerOf(({ lockfile, files, pins }, all) => {
  const lock = files.get(lockfile) ?? "";
  const manifest = tableOf(parseJson(files.get(MANIFEST) ?? ""));
  const hasHooks = [...all.keys()].some((path) => path.startsWith(".pnpmfile.")) && !/^lockfileVersion: '9/m.test(lock);
  if (hasHooks || /^pnpmfileChecksum:/m.test(lock))
    return "the lockfile depends on the hooks of a pnpmfile, which are the project's code";
  if (typedYaml(all.get(PNPM_SETTINGS) ?? "").configDependencies || tableOf(manifest.pnpm).configDependencies) {
    return "the project's configDependencies are plugins of pnpm";
  }
  if (lockfile !== "pnpm-lock.yaml") return "it is the lockfile of one git branch";
  const args = ["install", "--lockfile-only", "--no-frozen-lockfile", "--ignore-scripts", "--ignore-pnpmfile"];
  const key = (_: Pin, { parent, as }: Lent): string[] => [
    "pnpm",
    "overrides",
    `${parent.name}@${parent.version}>${as}`,
  ];
  const pinned = new Map(lent(files, pins, key));
  const overrides = tableOf(valueAt(parseJson(pinned.get(MANIFEST) ?? ""), ["pnpm", "overrides"]));
  const shared = tableOf(parseJson(files.get(PNPM_SETTINGS) ?? ""));
  if (shared.overrides)
    pinned.set(PNPM_SETTINGS, JSON.stringify({ ...shared, overrides: { ...tableOf(shared.overrides), ...overrides } }));
  return {
    program: "pnpm",
    variables: {
      npm_config_manage_package_manager_versions: "false",
      npm_config_package_manager_strict: "false",
      npm_config_update_notifier: "false",
      pnpm_config_pm_on_fail: "ignore",
    },
    files,
    edition: /^lockfileVersion: (.*)/m,
    passes: [
      { args, prepare: () => pinned },
      { args, prepare: () => without(files, lockfile) },
    ],
  };
});

export const yarn: Locker = lockerOf((job) => ({
  ...yarnRecipe(withoutLooseCredentials(job), [
    "install",
    "--ignore-scripts",
    "--non-interactive",
    "--ignore-engines",
    "--no-bin-links",
    "--force",
  ]),
  versions: [/^1\./, "1"],
  variables: { YARN_IGNORE_PATH: "1", YARN_DISABLE_SELF_UPDATE_CHECK: "true" },
}));

export const yarnBerry: Locker = lockerOf((job) => {
  const settings = tableOf(parseJson(job.files.get(BERRY_SETTINGS) ?? ""));
  const lock = typedYaml(job.files.get(job.lockfile) ?? "");
  const requests = `${requestsIn(job.files, {})}${JSON.stringify([settings, lock])}`;
  if (/["@]exec(?::|%(?:25)*3a)/i.test(requests)) return "an exec: dependency is made by a script of the project";
  if (/::hash=/.test(requests) && /@file:(?![^"#]*\.(?:tgz|gz)#)/.test(requests))
    return "Yarn packs a file: folder to lock it";
  const isSecond = Number(tableOf(lock["__metadata"]).version) <= 4;
  // Yarn fetches from GitHub without git, and builds what it gets.
  const guarded = JSON.stringify({ ...settings, networkSettings: { "github.com": { enableNetwork: false } } });
  return {
    ...yarnRecipe({ ...job, files: new Map([...job.files, [BERRY_SETTINGS, guarded]]) }, [
      "install",
      isSecond ? "--skip-builds" : "--mode=update-lockfile",
    ]),
    versions: isSecond ? [/^2\.4\./, "2.4"] : [/^(?:[3-9]|\d\d)\./, "3 or later"],
    variables: {
      YARN_IGNORE_PATH: "1",
      ...(choosesRegistry(job) && { YARN_NPM_AUTH_TOKEN: "", YARN_NPM_AUTH_IDENT: "" }),
      YARN_ENABLE_SCRIPTS: "false",
      YARN_ENABLE_TELEMETRY: "false",
      YARN_ENABLE_IMMUTABLE_INSTALLS: "false",
    },
    edition: /^__metadata:\n +version: (.*)/m,
  };
});

/** Yarn sends a credential that is tied to no registry to whichever one is named. */
function choosesRegistry({ files }: LockJob): boolean {
  return SETTINGS.some((name) => /registry"?[ =]|npmRegistryServer/.test(files.get(name) ?? ""));
}

function withoutLooseCredentials(job: LockJob): LockJob {
  const npmrc = `${job.files.get(".npmrc") ?? ""}_authToken=\n_auth=\n_password=\n`;
  return choosesRegistry(job) ? { ...job, files: new Map([...job.files, [".npmrc", npmrc]]) } : job;
}

function lockerOf(recipeFor: (job: LockJob, all: Files) => Recipe | string): Locker {
  return {
    reads: /\/(?:package\.json|\.npmrc|\.yarnrc|\.yarnrc\.yml|pnpm-workspace\.yaml|\.pnpmfile\.[cm]js)$/,
    copies: /\.(?:patch|diff|tgz|tar\.gz)$/,
    recipe(job) {
      const files = mapFiles(job.files, (text, path) =>
        SETTINGS.includes(path)
          ? safeSettings(path, text)
          : path === job.lockfile || nameOf(path) === MANIFEST
            ? text
            : undefined,
      );
      if (!files.has(MANIFEST)) return "there is no package.json beside the lockfile";
      const borrowing = SETTINGS.find((name) => files.get(name)?.includes("${"));
      if (borrowing) return `${borrowing} takes a setting from a variable, which could send a secret anywhere`;
      const lost = foldersAskedFor(files).find((folder) => !files.has(joinTreePath(folder, MANIFEST)));
      if (lost !== undefined) return `the dependency in ${lost} is no package of this repository`;
      const recipe = recipeFor({ ...job, files }, job.files);
      return typeof recipe === "string" ? recipe : { ...recipe, variables: { ...VARIABLES, ...recipe.variables } };
    },
  };
}

/** Yarn can't be told a version for a range. So it locks each under an alias first, and the ranges then take that entry. */
function yarnRecipe({ lockfile, files, pins }: LockJob, args: readonly string[]): Recipe {
  const aliases = uniqueBy(
    pins.filter(({ isDropped }) => !isDropped),
    ({ name, to }) => `${name}@${to}`,
  ).map(({ name, to }, index) => ({
    path: MANIFEST,
    keys: ["devDependencies", `exploit-gate-pin-${index}`],
    value: `npm:${name}@${to}`,
  }));
  const original = files.get(lockfile) ?? "";
  return {
    program: "yarn",
    files,
    passes: [
      { args, prepare: () => withSettings(files, aliases) },
      { args, prepare: (lock) => new Map([...files, [lockfile, retitled(lock, original, pins)]]) },
    ],
  };
}

function without(files: Files, lockfile: string): Files {
  return mapFiles(files, (text, path) => (path === lockfile ? undefined : text));
}

function manifestsIn(files: Files): (readonly [path: string, manifest: Table])[] {
  return [...files].flatMap(([path, text]) =>
    nameOf(path) === MANIFEST ? [[path, tableOf(parseJson(text))] as const] : [],
  );
}

/** Every place that a package could be fetched from, as one text with no escapes in it. */
function requestsIn(files: Files, lock: Table): string {
  const locked = Object.values(tableOf(lock.packages ?? lock.dependencies)).map(tableOf);
  const manifests = [...manifestsIn(files).map(([, manifest]) => manifest), ...locked];
  return JSON.stringify(
    manifests.map((one) => [
      declaredIn(one).map(({ range }) => range),
      one.overrides,
      one.resolutions,
      one.resolved,
      one.version,
    ]),
  );
}

function foldersAskedFor(files: Files): string[] {
  return manifestsIn(files)
    .filter(([path]) => path === MANIFEST)
    .flatMap(([path, manifest]) =>
      declaredIn(manifest)
        .map(({ range }) => textOf(range) ?? "")
        .filter((range) => isLocalFolder(range) && !/^(?:workspace|link):/.test(range))
        .map((range) => joinTreePath(folderOf(path), folderIn(range))),
    );
}

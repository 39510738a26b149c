import { stringify } from "smol-toml";
import { folderOf, joinTreePath } from "../../files/paths.ts";
import { type Table, tableOf, textOf, textsOf } from "../../syntax/document.ts";
import { readToml } from "../../syntax/toml.ts";
import { type Locker, mapFiles, namesToMove, neverRun } from "../locker.ts";

const MANIFEST = "pyproject.toml";
/** Settings that name a place to write to, a program, or what a build may use. */
const UNSAFE = /^(?:cache-dir|keyring-provider|extra-build-.*|no-build-isolation.*|no-binary.*|python-.*|pypy-.*)$/;
/** uv builds a workspace's own members even under `--no-build`. This backend can't be found, so that fails instead. */
const NO_BACKEND = { requires: [], "build-backend": "exploit_gate_builds_nothing" };

export const uv: Locker = {
  reads: /\/(?:pyproject|uv)\.toml$/,
  recipe({ lockfile, files, pins }) {
    if (lockfile !== "uv.lock" || !files.has(MANIFEST)) return "there is no pyproject.toml that it belongs to";
    const manifests = mapFiles(files, (text, path) => (path.endsWith(MANIFEST) ? text : undefined));
    for (const [path, text] of manifests) {
      const own = tableOf(tableOf(readToml(text).value.tool).uv);
      const sources = Object.values(tableOf(own.sources)).flat().map(tableOf);
      const folders = sources
        .flatMap(({ path: folder }) => textOf(folder) ?? [])
        .filter((one) => !one.endsWith(".whl"));
      const isLost = (folder: string): boolean =>
        /^(?:\/|\w+:)/.test(folder) || !files.has(joinTreePath(folderOf(path), folder, MANIFEST));
      if (
        folders.some(isLost) ||
        textsOf(tableOf(own.workspace).members).some((one) => /^(?:\/|\w+:)|\.\./.test(one))
      ) {
        return "uv would build a dependency from a folder to learn what it needs";
      }
    }
    const upgrades = pins.flatMap((pin) => (pin.isLoose ? namesToMove(pin) : `${pin.name}==${pin.to}`));
    return {
      program: "uv",
      files: mapFiles(files, (text, path) => {
        if (path === lockfile) return text;
        const table = readToml(text).value;
        if (!manifests.has(path)) return stringify(safe(table));
        const tool = { uv: safe(tableOf(tableOf(table.tool).uv)) };
        return stringify({ ...table, tool, ...("build-system" in table && { "build-system": NO_BACKEND }) });
      }),
      passes: [
        { args: ["lock", "--no-build", "--no-python-downloads", ...upgrades.map((one) => `--upgrade-package=${one}`)] },
      ],
      edition: /^version = (.*)/m,
      withdrawal: /is yanked/,
    };
  },
};

export const poetry: Locker = {
  reads: /\/pyproject\.toml$/,
  recipe({ files, pins }) {
    const manifest = files.get(MANIFEST);
    if (manifest === undefined) return "there is no pyproject.toml beside the lockfile";
    const flags = ["--no-plugins", "--no-interaction"];
    const exact = Object.fromEntries(pins.filter(({ isLoose }) => !isLoose).map(({ name, to }) => [name, `==${to}`]));
    const lent = `\n[tool.poetry.group.exploit-gate.dependencies]\n${stringify(exact)}`;
    const names = pins.flatMap(namesToMove);
    return {
      program: "poetry",
      // Poetry has no switch for the builds that tell it what a package needs. Without an environment to run in, they fail.
      variables: { POETRY_VIRTUALENVS_CREATE: "false", VIRTUALENV_CREATOR: "exploit-gate-builds-nothing" },
      versions: [/version (?:[2-9]|\d\d)\./, "2 or later"],
      files,
      // The second run keeps what is locked, since it is within the ranges.
      passes: [
        { args: ["update", "--lock", ...flags, ...names], prepare: () => new Map([[MANIFEST, manifest + lent]]) },
        { args: ["lock", ...flags], prepare: () => new Map([[MANIFEST, manifest]]) },
      ],
      edition: /^lock-version = "(\d+)/m,
      withdrawal: /is a yanked version/,
    };
  },
};

function safe(settings: Table): Table {
  return Object.fromEntries(Object.entries(settings).filter(([key]) => !UNSAFE.test(key)));
}

export const other: Locker = neverRun("its tool builds packages to lock them, which runs their code");

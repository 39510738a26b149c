import { someOf } from "../../model/text.ts";
import {
  always,
  type Command,
  holderNames,
  type Manager,
  run,
  type Steps,
  updateWithDependents,
  type VersionChange,
} from "../manager.ts";
import type { SourceFile } from "../parser.ts";

export const requirements: Manager = onPython(
  always((change) =>
    change.resolved
      ? inManifest(change)
      : {
          edit: `${change.name}==${change.to}`,
          note: `Set this on line ${change.line}, with new hashes if it has any, or compile the file again if a tool wrote it.`,
        },
  ),
);

export const manifest: Manager = onPython(always(inManifest));

export const pylock: Manager = always(({ name, to }) => ({
  edit: `"${name}>=${to}"`,
  note: "Require this in pyproject.toml, then export the lockfile again.",
}));

export const poetry: Manager = {
  oldestRuntime,
  upgrade: (change) => (change.fits ? poetryUpdate(change) : add("poetry add", "poetry lock", change)),
  refresh: poetryUpdate,
  override: (change) => updateWithDependents("poetry update", change),
  remove: ({ name }) => run("poetry remove", name),
};

export const uv: Manager = {
  oldestRuntime,
  upgrade(change) {
    if (change.fits) return uvLock(change);
    if (change.isDevelopment) return inGroup("uv lock", change);
    const { name, to, declarations } = change;
    return {
      commands: declarations.map(
        ({ member }): Command => ["uv add", `${name}>=${to}`, { option: "--directory", value: member }],
      ),
    };
  },
  refresh: uvLock,
  // Its lockfile records no ranges, and most dependents allow a new major version.
  override: (change) => ({
    ...uvLock(change),
    edit: `[tool.uv]\noverride-dependencies = ["${change.name}>=${change.to}"]`,
    note: "If the command fails, upgrade the dependent that it names, or add this override to pyproject.toml.",
  }),
  remove: ({ name, isDevelopment }) => run(isDevelopment ? "uv remove --dev" : "uv remove", name),
};

export const pipenv: Manager = {
  ...always(({ name, to, isDevelopment }) =>
    run(isDevelopment ? "pipenv install --dev" : "pipenv install", `${name}>=${to}`),
  ),
  remove: ({ name }) => run("pipenv uninstall", name),
};

export const pdm: Manager = {
  oldestRuntime,
  upgrade: (change) =>
    change.fits ? run("pdm update", change.name) : add("pdm add", "pdm lock --update-reuse", change),
  refresh: ({ name }) => run("pdm update", name),
  override: ({ name, to }) => ({
    edit: `[tool.pdm.resolution.overrides]\n"${name}" = ">=${to}"`,
    note: "To override, add this to pyproject.toml, then run pdm lock --update-reuse.",
  }),
  remove: ({ name, isDevelopment }) => run(isDevelopment ? "pdm remove --dev" : "pdm remove", name),
};

function onPython(manager: Manager): Manager {
  return { ...manager, oldestRuntime };
}

async function oldestRuntime(file: SourceFile): Promise<string | undefined> {
  const text = (await file.readSibling("pyproject.toml")) ?? "";
  const declared = /^(?:requires-)?python *= *["'](?:[<!][^,"'\n]*, *)?[>=~^ ]*(\d[\d.]*\d)/m.exec(text)?.[1];
  return declared ?? /^\d\.[\d.]+/.exec((await file.readSibling(".python-version")) ?? "")?.[0];
}

function inManifest(change: VersionChange): Steps {
  const { name, to, line, relation, resolved } = change;
  const edit = `${name}${resolved ? ">=" : "=="}${to}`;
  if (relation === "direct") return { edit, note: `Require this on line ${line}, or in the constraint that holds it.` };
  const holders = holderNames(change);
  const note =
    holders.length > 0
      ? `Raise ${someOf(holders)} to a release that allows this, from the requirement on line ${line}.`
      : "Add this to the requirements.";
  return { edit, note };
}

function add(program: string, lock: string, change: VersionChange): Steps {
  return change.isDevelopment ? inGroup(lock, change) : run(program, `${change.name}>=${change.to}`);
}

/** Adding to `dev` fails when another group holds the old range, and a fix doesn't know the group. */
function inGroup(lock: string, { name, to }: VersionChange): Steps {
  return { edit: `"${name}>=${to}"`, note: `Require this in its group in pyproject.toml, then run \`${lock}\`.` };
}

function poetryUpdate({ name }: VersionChange): Steps {
  return run("poetry update", name);
}

/** With the version named, uv fails and says why when a dependent is in the way. */
function uvLock({ name, to }: VersionChange): Steps {
  return run("uv lock --upgrade-package", `${name}==${to}`);
}

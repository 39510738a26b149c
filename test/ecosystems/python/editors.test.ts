import { expect, test } from "vitest";
import { raised } from "../../../src/ecosystems/python/editing/ranges.ts";
import { python } from "../../../src/ecosystems/python/index.ts";
import { sourceFile } from "../../../src/inventory/source-file.ts";
import { inventoryOf, memoryTree, releasesIn } from "../../support/inventory.ts";
import { editedFiles } from "../../support/moves.ts";
import { sample } from "../../support/samples.ts";
import { indexOf } from "./indexes.ts";

const INDEX = {
  web: {
    "1.0": ["idna<3.5"],
    "1.1": ["idna<3.5"],
    "1.2": { yanked: true },
    "1.3": ["idna", "glob>=8"],
    "2.0": ["idna"],
  },
  idna: { "3.4": [], "3.7": [], "4.0": [] },
  glob: { "7.0": [], "8.0": [], "9.0": [] },
  stuck: { "1.0": ["idna==3.4"] },
};

/** Moves idna to 3.7. Gives the kind of change, and the files afterwards. */
async function fix(files, registries = indexOf(INDEX), blocked = []) {
  const inventory = await inventoryOf(files, { registries });
  const target = inventory.packages.find(({ name }) => name === "idna");
  const path = target.project ?? target.file;
  const { format } = inventory.files.find((file) => file.path === path);
  const editor = await [...python.formats, ...python.manifests].find(({ id }) => id === format).editor();
  const parents = inventory.edgesOf(path).filter(({ from, to }) => from && to === target.purl);
  const firstClear = async (name, versions) => versions.find((version) => !blocked.includes(`${name}@${version}`));
  const usable = async (name, from) => Object.keys(INDEX[name]).filter((version) => version > from);
  const move = { package: target, to: "3.7", paths: parents.map(({ from, to }) => [from, to]), usable, firstClear };
  const revision = await editor(
    sourceFile({ path, isIncluded: false }, files[path], memoryTree(files), []),
    move,
    registries,
  );
  const after = { ...files, ...editedFiles(files, path, revision?.edits) };
  return { kind: revision?.kind, after };
}

test.each([
  ["a2 == 1.0 ; python_version < '3.9'", "a2 == 2.3.4 ; python_version < '3.9'"],
  ["a>=1,<2.1", "a>=2.3.4,<2.4"],
  ["a>1, <2.0.0", "a>=2.3.4, <3.0.0"],
  ["a[x]<=2", "a[x]>=2.3.4,<=2.3.4"],
  ["a~=1.2", "a~=2.3"],
  ["a==1.2.*", "a==2.3.*"],
  ["a==1.0+cpu", "a==2.3.4+cpu"],
  ["a", "a>=2.3.4"],
])("%s becomes %s", (before, after) => {
  expect(raised(before, "2.3.4", false)).toBe(after);
});

test.each([
  ["requirements.txt", "glob==7.0\nIDNA == 3.4  # 3.4 for now\n"],
  ["requirements.in", "IDNA==3.4"],
  ["pyproject.toml", "[project]\ndependencies = [\n  'IDNA==3.4', # 3.4\n]"],
  ["pyproject.toml", '[tool.poetry.dependencies]\nIDNA = { version = "~3.4", optional = true }'],
  ["Pipfile", '[packages]\nIDNA = "==3.4"'],
  ["setup.cfg", "[options]\ninstall_requires =\n  IDNA==3.4 # 3.4\n"],
  ["setup.py", 'NEEDS = ["IDNA==3.4"]\nsetup(version="3.4", install_requires=NEEDS)'],
  ["environment.yml", 'dependencies:\n  - pip:\n    - "IDNA==3.4"\n'],
])("only the version changes in %s", async (path, text) => {
  expect(await fix({ [path]: text })).toEqual({ kind: "raise", after: { [path]: text.replace("3.4", "3.7") } });
});

test("a constraint is raised where it is set, and so is the source of a compiled file", async () => {
  expect((await fix({ "requirements.txt": "-c pins/a.txt\nidna>=3", "pins/a.txt": "idna==3.4" })).after).toEqual({
    "requirements.txt": "-c pins/a.txt\nidna>=3",
    "pins/a.txt": "idna==3.7",
  });
  const { after } = await fix({
    "requirements.txt": "idna==3.4  # via -r requirements.in",
    "requirements.in": "idna<3.5",
  });
  expect(Object.values(after)).toEqual(["idna==3.7  # via -r requirements.in", "idna>=3.7,<3.8"]);
});

test("a parent moves to its lowest release that lets the fix in, with the pins that this needs", async () => {
  const { kind, after } = await fix({ "requirements.txt": "web==1.0\nglob==7.0\n" });
  expect([kind, after["requirements.txt"]]).toEqual(["parent", "web==1.3\nglob==8.0\n"]);
  expect(releasesIn(await inventoryOf(after, { registries: indexOf(INDEX) }))).not.toContain("idna@3.4");
  expect((await fix({ "requirements.txt": "idna==3.4\nweb==1.0" })).after["requirements.txt"]).toBe(
    "idna==3.7\nweb==1.3",
  );
});

test.each([
  [["web@1.3"], "web==2.0\nglob==7.0\n"],
  [["glob@8.0"], "web==1.3\nglob==9.0\n"],
  [["glob@8.0", "glob@9.0"], "web==2.0\nglob==7.0\n"],
  [["web@1.3", "web@2.0"], "web==1.0\nglob==7.0\n"],
])("no package moves to a release that is blocked: %j", async (blocked, expected) => {
  const { after } = await fix({ "requirements.txt": "web==1.0\nglob==7.0\n" }, indexOf(INDEX), blocked);
  expect(after["requirements.txt"]).toBe(expected);
});

test.each([
  ["requirements.txt", "web==1.0", "web==1.0\nidna>=3.7\n"],
  [
    "pyproject.toml",
    '[project]\ndependencies = [\n  "web",\n]',
    '[project]\ndependencies = [\n  "idna>=3.7",\n  "web",\n]',
  ],
  [
    "pyproject.toml",
    '[tool.poetry.dependencies] # all\nweb = "*"',
    '[tool.poetry.dependencies] # all\nidna = ">=3.7"\nweb = "*"',
  ],
  ["Pipfile", '[dev-packages]\nweb = "*"', '[dev-packages]\nidna = ">=3.7"\nweb = "*"'],
  ["setup.cfg", "[options]\ninstall_requires =\n\tweb\n", "[options]\ninstall_requires =\n\tweb\n\tidna>=3.7\n"],
  ["setup.py", "setup(install_requires=['web'])", "setup(install_requires=['idna>=3.7', 'web'])"],
])("%s gains a requirement when no parent need move", async (path, text, expected) => {
  const registries = indexOf({ web: { "1.0": ["idna"] }, idna: { "3.4": [], "3.7": { "requires-python": ">=4" } } });
  expect(await fix({ [path]: text }, registries)).toEqual({ kind: "override", after: { [path]: expected } });
});

test.each(["stuck==1.0", "idna==3.4 --hash=sha256:0a", "idna<3.5,!=3.7", "https://example.com/idna-3.4.tar.gz"])(
  "%j can't be edited into something that installs",
  async (text) => {
    expect((await fix({ "requirements.txt": text })).kind).toBeUndefined();
  },
);

test("beside a lockfile the manifest is edited, and only when its ranges are in the way", async () => {
  const locked = (range) => ({ ...sample("uv"), "pyproject.toml": `[project]\ndependencies = ["web${range}"]\n` });
  expect((await fix(locked(">=1"))).kind).toBeUndefined();
  expect((await fix(locked("~=1.0.0"))).after).toEqual(locked("~=1.3.0"));
  const { kind, after } = await fix(locked(">=1"), indexOf({ ...INDEX, web: { "1.0": ["idna<3.5"] } }));
  expect([kind, after["pyproject.toml"]]).toEqual([
    "override",
    expect.stringContaining('[tool.uv]\noverride-dependencies = ["idna>=3.7"]'),
  ]);
});

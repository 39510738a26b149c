import { describe, expect, test } from "vitest";
import { fromPoetry } from "../../../src/ecosystems/python/manifests/poetry-ranges.ts";
import { inventoryOf, releasesIn, summarise } from "../../support/inventory.ts";
import { editedSample, sample } from "../../support/samples.ts";
import { indexOf, resolved } from "./indexes.ts";

const INDEX = {
  web: { "1.0": ["idna"], "1.1": ["idna", "speed-ups; extra == 'fast'"], "2.0": ["idna>=4"] },
  idna: { "3.4": [], "3.9": [], "4.0": [] },
  "speed-ups": { "2.0": [] },
  lint: { "3.0": [] },
  fresh: { "1.0": ["idna", "speed-ups"], "0.5": [] },
};
const lines = (inventory) => inventory.packages.map((p) => `${p.name}@${p.version}:${p.line} ${p.scope}`).sort();
const inFile = (inventory, file) => ({ packages: inventory.packages.filter((p) => p.file === file) });

test.each([
  ["^1.2.3", ">=1.2.3,<2"],
  ["^0.2.3", ">=0.2.3,<0.3"],
  ["^0.0", ">=0.0,<0.1"],
  ["~1.2.3", ">=1.2.3,<1.3"],
  ["~1", ">=1,<2"],
  ["1.2.*", "==1.2.*"],
  [">= 1 < 2 || 3", ">=1,<2||==3"],
  ["*", undefined],
])("Poetry's %s is %s", (constraint, range) => {
  expect(fromPoetry(constraint)).toBe(range);
});

test.each([
  [
    "pyproject.toml",
    '[project]\nname = "shop"\ndependencies = [ # "web"\n  "web[fast]<2",\n]\n[dependency-groups]\ndev = ["lint", "shop[x]"]',
    4,
    7,
  ],
  [
    "pyproject.toml",
    '[tool.poetry.dependencies]\npython = "^3.9"\nweb = [{ version = "^1", extras = ["fast"], python = ">=3.9" },\n{ version = "^2", python = "<3.9" }]\nown = { path = "own" }\n[tool.poetry.group.qa.dependencies]\n"lint" = "*"',
    3,
    7,
  ],
  [
    "Pipfile",
    '[packages.web]\nversion = "<2"\nextras = ["fast"]\n[dev-packages]\nlint = "*"\nfresh = { sys_platform = "== \'win32\'" }',
    2,
    5,
  ],
])("%s is resolved, with scopes and lines", async (file, text, web, lint) => {
  const inventory = await resolved({ [file]: text }, INDEX);
  expect(lines(inventory)).toEqual([
    `idna@4.0:${web} production`,
    `lint@3.0:${lint} development`,
    `speed-ups@2.0:${web} production`,
    `web@1.1:${web} production`,
  ]);
  expect(inventory.projects).toMatchObject([{ coverage: "complete" }]);
});

test.each([
  [
    "setup.cfg",
    "[options]\ninstall_requires =\n  # fresh\n  idna<4  # why\n[options.extras_require]\nqa = lint; speed-ups",
  ],
  [
    "setup.cfg",
    "[options]\ninstall_requires = file: deps.txt\n[options.extras_require]\nqa =\n  lint\n  speed-ups; os_name == 'posix'",
  ],
  [
    "setup.py",
    'BASE = ["idna" "<4"]  # "fresh"\nBASE.append(\'lint\')\nsetup(install_requires=BASE + ["speed-ups"], tests_require=["fresh"])',
  ],
  [
    "setup.py",
    'more = {"a": ["lint"], ":os_name == \'nt\'": ["fresh"]}\nmore["b"] = more["a"] + ["speed-ups"]\nsetup(**{"install_requires": """\n idna<4\n""", "extras_require": more})',
  ],
  [
    "pyproject.toml",
    '[project]\ndynamic = ["dependencies"]\noptional-dependencies.a = ["lint", "speed-ups"]\n[tool.setuptools.dynamic]\ndependencies = { file = ["deps.txt"] }',
  ],
  ["dev-requirements.in", "-r deps.txt\nlint\nspeed-ups"],
  [
    "ci/conda-env.yaml",
    "dependencies:\n  - python=3.11\n  - pip\n  - pip:\n    - -r file:../deps.txt\n    - lint\n    - 'speed-ups'",
  ],
])("%s is read: %j", async (file, text) => {
  const inventory = await resolved({ [file]: text, "deps.txt": "idna<4" }, INDEX);
  expect([releasesIn(inventory), inventory.projects.map((p) => p.coverage)]).toEqual([
    ["idna@3.9", "lint@3.0", "speed-ups@2.0"],
    ["complete"],
  ]);
});

test.each([
  ["setup.py", 'setup(install_requires=["lint==3.0"] + read("fresh"))'],
  ["setup.py", 'from deps import more\nsetup(install_requires=["lint==3.0", *more])'],
  ["pyproject.toml", '[project]\ndynamic = ["dependencies"]\n[dependency-groups]\ndev = ["lint"]'],
  ["environment.yml", "dependencies:\n- numpy\n- pip:\n  - lint"],
])("%s is partial when it holds more than can be read: %j", async (file, text) => {
  const inventory = await resolved({ [file]: text }, INDEX);
  expect([releasesIn(inventory), inventory.projects[0].coverage]).toEqual([["lint@3.0"], "partial"]);
});

test.each([
  [{ "setup.cfg": "[flake8]\nmax-line-length = 100\n" }, [], true],
  [{ "setup.py": "from setuptools import setup\nsetup()\n" }, [], true],
  [{ "setup.cfg": "[options]\ninstall_requires = lint\n" }, ["lint@3.0"], false],
  [{ "setup.py": 'setup(install_requires=["lint"])' }, ["lint@3.0"], false],
])("dynamic dependencies are left to a setup file only when it gives some: %j", async (setup, releases, isOpen) => {
  const inventory = await resolved({ "pyproject.toml": '[project]\ndynamic = ["dependencies"]\n', ...setup }, INDEX);
  const hasGap = inventory.projects.some(({ coverage }) => coverage !== "complete");
  expect([releasesIn(inventory), hasGap]).toEqual([releases, isOpen]);
});

test("a group called prod is production, with the groups that it includes", async () => {
  const text = '[dependency-groups]\nProd = ["idna", { include-group = "base" }]\nbase = ["speed-ups"]\ndev = ["lint"]';
  expect(summarise(await resolved({ "pyproject.toml": text }, INDEX))).toEqual([
    "idna@4.0 production direct",
    "lint@3.0 development direct",
    "speed-ups@2.0 production direct",
  ]);
});

test.each(["uv", "poetry", "pdm", "pylock"])("a production group in a %s lockfile is production", async (name) => {
  const files = Object.entries(sample(name)).map(([path, text]) => [
    path,
    text.replace(/(?<=["'.\n])dev(?=["'. ])/g, "production"),
  ]);
  expect((await inventoryOf(Object.fromEntries(files))).packages.map(({ scope }) => scope)).toEqual(
    Array(5).fill("production"),
  );
});

test("extras that exclude each other are resolved apart", async () => {
  const inventory = await resolved(
    { "pyproject.toml": '[project.optional-dependencies]\na = ["idna<4"]\nb = ["web>=2"]' },
    INDEX,
  );
  expect([releasesIn(inventory), inventory.projects[0].coverage]).toEqual([
    ["idna@3.9", "idna@4.0", "web@2.0"],
    "complete",
  ]);
});

test("a uv workspace's sources and overrides hold for its members", async () => {
  const root =
    '[tool.uv]\noverride-dependencies = ["idna==3.4"]\nworkspace.members = ["libs/*"]\nsources.lint = { workspace = true }';
  const inventory = await resolved(
    { "pyproject.toml": root, "libs/a/pyproject.toml": '[project]\ndependencies = ["web", "lint"]' },
    INDEX,
  );
  expect(releasesIn(inventory)).toEqual(["idna@3.4", "web@2.0"]);
});

describe.each(["uv", "poetry", "pdm", "pylock", "requirements"])("against a %s lockfile", (name) => {
  const files = { ...sample(name), "pyproject.toml": sample("uv")["pyproject.toml"] };
  const edited = (from, to) => ({ ...files, "pyproject.toml": files["pyproject.toml"].replace(from, to) });
  const beyond = async (from, to) => summarise(inFile(await resolved(edited(from, to), INDEX), "pyproject.toml"));

  test("a manifest in step gives nothing, and asks nothing", async () => {
    const registries = indexOf(INDEX);
    const inventory = await inventoryOf(files, { registries });
    expect([inventory.files.length, inventory.projects[0].coverage, registries.asked]).toEqual([1, "complete", []]);
  });

  test("a new dependency is resolved, and what is locked stays", async () => {
    expect(await beyond('"Web', '"fresh", "Web')).toEqual(["fresh@1.0 production direct"]);
  });

  test("a changed range brings in what it needs", async () => {
    expect(await beyond(">=1.0", ">=2")).toEqual(["idna@4.0 production transitive", "web@2.0 production direct"]);
  });

  test("a changed pin, an override and an archive are listed with no registry", async () => {
    const changes = [
      [">=1.0", "==0.9"],
      [/$/, '[tool.uv]\noverride-dependencies = ["web==0.9"]'],
      [/$/, '[tool.uv.sources]\nweb = { url = "https://example.com/web-0.9.tar.gz" }'],
    ];
    for (const [from, to] of changes)
      expect(releasesIn(inFile(await inventoryOf(edited(from, to)), "pyproject.toml"))).toEqual(["web@0.9"]);
  });

  test("the manifest decides scope", async () => {
    const { packages } = await inventoryOf(edited('"Web', '"lint", "Web'));
    const scopes = packages.filter((p) => p.name === "lint").map(({ scope }) => scope);
    expect(scopes).toContain(name === "requirements" ? "unknown" : "production");
  });
});

test("a Pipfile is held against its lockfile", async () => {
  const files = editedSample("pipenv", "Pipfile", 'lint = "*"', 'lint = "==2.0"');
  expect(summarise(inFile(await inventoryOf(files), "Pipfile"))).toEqual(["lint@2.0 development direct"]);
});

test("a project that the root's lockfile doesn't cover is resolved on its own", async () => {
  const inventory = await resolved(
    { ...sample("uv"), "tools/pyproject.toml": '[project]\ndependencies = ["idna"]' },
    INDEX,
  );
  expect(releasesIn(inFile(inventory, "tools/pyproject.toml"))).toEqual(["idna@4.0"]);
});

test("a requirements.in is locked only by a file that was compiled from it", async () => {
  const compiled = "idna==3.4\n  # via -r requirements-base.in";
  const inventory = await resolved(
    {
      "requirements.txt": compiled,
      "requirements.in": "idna",
      "requirements-base.in": "idna",
      "requirements-ml.in": "idna",
    },
    INDEX,
  );
  expect(inventory.packages.map((p) => `${p.file} ${p.version}`)).toEqual([
    "requirements-ml.in 4.0",
    "requirements.txt 3.4",
  ]);
});

test("a development file locks a project's groups", async () => {
  const files = {
    "pyproject.toml": sample("uv")["pyproject.toml"],
    "requirements.txt": "web==1.0 --hash=a:0",
    "requirements-dev.txt": "lint==3.0 --hash=a:0",
  };
  expect((await inventoryOf(files)).projects.map(({ coverage }) => coverage)).toEqual(["complete", "complete"]);
});

describe("a file's name", () => {
  const WHEEL = "https://example.com/other-2.0-py3-none-any.whl";
  const entry = (table, more) => `[[${table}]]\nname = "a"\nversion = "1.0"\n${more}\n`;
  const LOCKS = {
    "uv.lock": (url) => `version = 1\n${entry("package", `wheels = [{ url = "${url}", hash = "sha256:0a" }]`)}`,
    "pylock.toml": (url) =>
      `lock-version = "1.0"\n${entry("packages", `sdist = { url = "${url}", hashes = { sha256 = "0a" } }`)}`,
    "pdm.lock": (url) =>
      `[metadata]\nlock_version = "4.1"\n${entry("package", `files = [{ url = "${url}", hash = "sha256:0a" }]`)}`,
    "poetry.lock": (url) =>
      `[metadata]\n${entry("package", `files = [{ hash = "sha256:0a" }]\nsource = { type = "url", url = "${url}" }`)}`,
    "Pipfile.lock": (url) => JSON.stringify({ default: { a: { version: "==1.0", file: url, hashes: ["sha256:0a"] } } }),
  };

  test.each(Object.entries(LOCKS))("wins over its entry in %s", async (path, write) => {
    const listed = async (url) => releasesIn(await inventoryOf({ [path]: write(url) }));
    expect(await listed(WHEEL)).toEqual(["other@2.0"]);
    expect(await listed(`${WHEEL}#/a-1.0-py3-none-any.whl`)).toEqual(["other@2.0"]);
    expect(await listed("https://example.com/A-0.9.tar.gz")).toEqual(["a@0.9"]);
    expect(await listed("https://example.com/A-1.0.0.zip")).toEqual(["a@1.0"]);
    expect(await listed("https://example.com/archive/release-7.zip")).toEqual(["a@1.0"]);
  });

  test.each(Object.entries(LOCKS))("comes with a checksum and a host in %s", async (path, write) => {
    expect((await inventoryOf({ [path]: write(WHEEL) })).packages).toMatchObject([
      { checksums: ["sha256:0a"], host: "example.com" },
    ]);
  });

  test("wins in a requirements file", async () => {
    const text = "a @ https://example.com/Other-Name-2.0.tar.gz\n./vendor/b-1.0.post1.zip";
    expect(releasesIn(await inventoryOf({ "requirements.txt": text }))).toEqual(["b@1.0.post1", "other-name@2.0"]);
  });
});

describe("a package that the project ties to its own index", () => {
  const privateIn = async (files) =>
    (await inventoryOf(files)).packages.filter((p) => p.ownRegistry).map(({ name }) => name);
  const uv = (setting) =>
    editedSample(
      "uv",
      "pyproject.toml",
      /$/,
      `[tool.uv.sources]\nweb = { index = "ours" }\n[[tool.uv.index]]\nname = "ours"\n${setting}`,
    );

  test("is private, unless that is a mirror or a public one", async () => {
    expect(await privateIn(uv('url = "https://index.example.com/simple"\nexplicit = true'))).toEqual(["web"]);
    expect(await privateIn(uv('url = "https://index.example.com/simple"\ndefault = true'))).toEqual([]);
    expect(await privateIn(uv('url = "https://download.pytorch.org/whl/cpu"\nexplicit = true'))).toEqual([]);
    expect(await privateIn(sample("uv"))).toEqual([]);
  });

  test("is private under Poetry, locked or not, and is asked for as such", async () => {
    const pyproject =
      '[tool.poetry.dependencies]\nweb = { version = "1.0", source = "ours" }\n[[tool.poetry.source]]\nname = "ours"\nurl = "https://index.example.com"\npriority = "explicit"';
    const locked = editedSample(
      "poetry",
      "poetry.lock",
      /(?<=name = "web"\n)/,
      'source = { type = "legacy", url = "https://index.example.com" }\n',
    );
    expect(await privateIn({ ...locked, "pyproject.toml": pyproject })).toEqual(["web"]);
    expect(await privateIn({ "pyproject.toml": pyproject })).toEqual(["web"]);
    const asked = [];
    const fetch = indexOf(INDEX)();
    const all = (request) => asked.push([request.name, request.isPrivate]) && fetch.all(request);
    await inventoryOf({ "pyproject.toml": pyproject }, { registries: () => ({ ...fetch, all }) });
    expect(asked).toEqual([
      ["web", true],
      ["idna", false],
    ]);
  });
});

test.each([
  ["uv", "pyproject.toml"],
  ["pdm", "pyproject.toml"],
  ["poetry", "pyproject.toml"],
  ["pipenv", "Pipfile"],
])("an extra that a %s lockfile was made without is resolved", async (name, path) => {
  const files = editedSample(name, path, /(?<=\["?)fast/, "more");
  if (name === "poetry")
    files["poetry.lock"] = files["poetry.lock"].replace("[metadata]", '[package.extras]\nmore = ["fresh (<1)"]\n$&');
  const inventory = await resolved(files, { ...INDEX, web: { "1.0": ["fresh<1; extra == 'more'"], "2.0": [] } });
  expect(summarise(inFile(inventory, path))).toEqual(["fresh@0.5 production transitive"]);
});

test("a dependency that moves to git is not met by the locked release", async () => {
  const files = editedSample(
    "uv",
    "pyproject.toml",
    /$/,
    '[tool.uv.sources]\nweb = { git = "https://example.com/web.git" }',
  );
  expect((await inventoryOf(files)).unchecked).toMatchObject([{ name: "web", file: "pyproject.toml" }]);
});

test.each([
  { "requirements.txt": "web", "pyproject.toml": '[project]\ndependencies = ["web==1.0"]' },
  { "requirements.txt": "web @ file:web ; os_name == 'nt'\nweb==1.0" },
  { "pyproject.toml": '[project]\ndependencies = ["web==1.0"]\n[dependency-groups]\ndev = ["web @ file:web"]' },
  { "setup.py": 'setup(ext_modules=[Extension(name="web")], name="shop", install_requires=["web==1.0"])' },
])("no other mention of its name hides a pin: %j", async (files) => {
  expect(releasesIn(await inventoryOf(files))).toEqual(["web@1.0"]);
});

test("a setup.py that takes its arguments from elsewhere is not seen", async () => {
  const { projects } = await resolved({ "setup.py": "from about import settings\nsetup(**settings)" }, INDEX);
  expect(projects).toMatchObject([{ coverage: "none", reasons: [expect.stringContaining("line 2")] }]);
});

test("a module that is only called setup.py is no project", async () => {
  const { projects } = await inventoryOf({
    "models/setup.py": "def describe(a):\n  return dict(install_requires=a.needs)",
  });
  expect(projects).toEqual([]);
});

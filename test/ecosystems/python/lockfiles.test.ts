import { describe, expect, test } from "vitest";
import { edgesIn, inventoryOf, summarise } from "../../support/inventory.ts";
import { editedSample, sample } from "../../support/samples.ts";

const LOCKS = ["poetry", "poetry-v1", "poetry-v2.0", "pdm", "uv"];
const SUMMARY = [
  "glob@7.0 development transitive",
  "idna@3.4 production transitive",
  "lint@3.0 development direct",
  "speed-ups@2.0 production transitive",
  "web@1.0 production direct",
];
const requirements = (text, others = {}) => inventoryOf({ "requirements.txt": text, ...others });
const pins = (inventory) => inventory.packages.map((p) => `${p.name}@${p.version}`);

test.each([...LOCKS, "pipenv"])("%s gives normalised names, scope and relation", async (name) => {
  const inventory = await inventoryOf(sample(name));
  expect([summarise(inventory), inventory.unchecked, inventory.diagnostics]).toEqual([SUMMARY, [], []]);
});

test.each([...LOCKS, "requirements"])("%s gives edges, through extras too", async (name) => {
  expect(edgesIn(await inventoryOf(sample(name)))).toEqual([
    ". > lint@3.0",
    ". > web@1.0",
    "lint@3.0 > glob@7.0",
    "lint@3.0 > idna@3.4",
    "web@1.0 > idna@3.4",
    "web@1.0 > speed-ups@2.0",
  ]);
});

test.each([...LOCKS])("%s gives the range that the project asks for", async (name) => {
  const inventory = await inventoryOf(sample(name));
  expect(inventory.edgesOf(inventory.files[0].path)).toContainEqual({
    from: null,
    to: "pkg:pypi/web@1.0",
    range: ">=1.0",
  });
});

test.each([
  ["poetry", "poetry.lock", 'lock-version = "2.1"', 'lock-version = "3.0"'],
  ["pdm", "pdm.lock", '"4.5.0"', '"5.0.0"'],
  ["uv", "uv.lock", "version = 1", "version = 2"],
  ["pylock", "pylock.toml", '"1.0"', '"2.0"'],
  ["pipenv", "Pipfile.lock", '"pipfile-spec": 6', '"pipfile-spec": 7'],
])("%s refuses a format version that it doesn't know", async (name, path, from, to) => {
  const files = editedSample(name, path, from, to);
  const line = files[path].split("\n").findIndex((text) => text.includes(to)) + 1;
  expect((await inventoryOf(files)).diagnostics).toMatchObject([{ code: "unsupported-version", file: path, line }]);
});

test("pylock takes scope from the groups in a marker", async () => {
  expect(summarise(await inventoryOf(sample("pylock")))).toEqual(
    SUMMARY.map((line) => line.replace(/\w+$/, "unknown")),
  );
  const files = editedSample("pylock", "pylock.toml", "'dev' in dependency_groups", "$& or sys_platform == 'win32'");
  expect(summarise(await inventoryOf(files))[0]).toBe("glob@7.0 production unknown");
});

test("an extra of the project is production", async () => {
  for (const name of ["pdm", "poetry-v2.0"]) {
    const pyproject = '[project]\ndependencies = ["web"]\n[project.optional-dependencies]\ndev = ["lint"]\n';
    expect(summarise(await inventoryOf({ ...sample(name), "pyproject.toml": pyproject }))[0]).toBe(
      "glob@7.0 production transitive",
    );
  }
});

test("with dynamic dependencies, nothing is known to be for development", async () => {
  const pyproject = '[project]\ndynamic = ["dependencies"]\n[dependency-groups]\ndev = ["lint"]\n';
  expect(summarise(await inventoryOf({ ...sample("poetry-v2.0"), "pyproject.toml": pyproject }))[0]).toBe(
    "glob@7.0 unknown transitive",
  );
});

test("uv: what only a development extra pulls in is development", async () => {
  const files = editedSample("uv", "uv.lock", '{ name = "web", extra = ["fast"] }', '{ name = "web" }');
  files["uv.lock"] = files["uv.lock"].replace('{ name = "lint" }', '$&, { name = "web", extra = ["fast"] }');
  expect(summarise(await inventoryOf(files)).slice(3)).toEqual(["speed-ups@2.0 development transitive", SUMMARY[4]]);
});

test("a Poetry folder dependency is the project's own, and a git one is listed", async () => {
  const withSource = (type) =>
    editedSample("poetry", "poetry.lock", '["dev"]\n', `$&[package.source]\ntype = "${type}"\nurl = "lib"\n`);
  expect(pins(await inventoryOf(withSource("directory")))).not.toContain("glob@7.0");
  expect(pins(await inventoryOf(withSource("git")))).toContain("glob@7.0");
});

test("pylock: the project's own group is production even if it is not named as a default", async () => {
  const lock = `lock-version = "1.0"\n[[packages]]\nname = "a"\nversion = "1"\nmarker = "'default' in dependency_groups"`;
  expect(summarise(await inventoryOf({ "pylock.toml": lock }))).toEqual(["a@1 production unknown"]);
});

test("Pipenv: a wheel's name gives its version", async () => {
  const lock = { default: { a: { file: "https://example.com/a-2.0%2Bcpu-py3-none-any.whl" } } };
  expect(pins(await inventoryOf({ "Pipfile.lock": JSON.stringify(lock) }))).toEqual(["a@2.0+cpu"]);
});

test.each([true, false])("uv: a wheel's name wins over its label, when compared is %s", async (isCompared) => {
  const wheel = '{ url = "https://example.com/0a/b-2.0-py3-none-any.whl", hash = "sha256:0a", size = 1 }';
  const entry = (name) => `[[package]]\nname = "${name}"\nversion = "1"\n`;
  const lock = `version = 1\n${entry("a")}wheels = [\n    ${wheel},\n]\n${entry("c")}`;
  expect((await inventoryOf({ "uv.lock": lock }, { isCompared })).packages).toMatchObject([
    { purl: "pkg:pypi/b@2.0", line: 3, ...(isCompared && { checksums: ["sha256:0a"], host: "example.com" }) },
    { purl: "pkg:pypi/c@1", line: 9 },
  ]);
});

describe("PDM", () => {
  const withEntry = (fields, pyproject) =>
    inventoryOf({
      "pdm.lock": `[metadata]\nlock_version = "4.1"\n[[package]]\nname = "a"\nversion = "1"\n${fields}\n`,
      "pyproject.toml": `[project]\ndependencies = ["a[x]"]\n${pyproject}\n`,
    });

  test("a package that is locked only with its extras keeps its scope", async () => {
    expect(summarise(await withEntry('extras = ["x"]', ""))).toEqual(["a@1 production direct"]);
  });

  test.each([
    ['name = "Zeta"', []],
    ['[tool.pdm.resolution]\nexcludes = ["zeta"]', []],
    ["", [{ code: "truncated-file" }]],
  ])("a dependency with no entry shows a cut unless the project explains it: %j", async (pyproject, diagnostics) => {
    expect((await withEntry('dependencies = ["zeta"]', pyproject)).diagnostics).toMatchObject(diagnostics);
  });
});

describe("requirements files", () => {
  test.each([
    "A.b_C==1.0",
    "a-b-c == 1.0  # pinned",
    "a-b-c[x, y]===1.0; python_version < '3.12'",
    "a-b-c (==1.0)",
    "a-b-c>=0.5,==1.0",
    "a-b-c \\\n  ==1.0 \\\n  --hash=sha256:0a",
    "\ta-b-c==1.0 --config-settings=x=y",
    "./wheels/A_b_c-1.0-py3-none-any.whl",
    "a-b-c[x] @ https://example.com/2.0/a_b_c-1.0-1-cp312-cp312-win32.whl#sha256=0a ; os_name == 'nt'",
  ])("reads the pin in %j", async (text) => {
    expect((await requirements(`# heading\n${text}\n`)).packages).toMatchObject([
      { purl: "pkg:pypi/a-b-c@1.0", line: 2 },
    ]);
  });

  test.each([
    ["flask", "flask", "no exact version"],
    ["flask @ file:///build/flask_1/work", "flask", "no exact version"],
    ["flask>=2,<3", "flask", "no exact version"],
    ["flask==2.*", "flask", "no exact version"],
    ["flask @ git+https://example.com/flask.git@0a0a0a0", "flask", "no exact version"],
    ["-e git+https://example.com/flask.git#egg=flask", "flask", "no exact version"],
    ["https://user:secret@example.com/a.zip?key=secret", "https://example.com/a.zip", "no exact version"],
    ["./archives/a.tar.gz", "./archives/a.tar.gz", "no exact version"],
    ["flask=2.0", "flask=2.0", "the entry is not understood"],
    ["--unheard-of", "--unheard-of", "the entry is not understood"],
  ])("lists %j as unchecked", async (text, name, reason) => {
    expect((await requirements(`a==1\n${text}`)).unchecked).toMatchObject([
      { name, file: "requirements.txt", line: 2, reason },
    ]);
  });

  test("settings, folders of the project and an empty file give nothing", async () => {
    for (const text of [
      "",
      "-e .\n-e src[x]\n.[dev]\n../lib\nlib @ file:///${PROJECT_ROOT}/lib\n-i https://example.com\n--no-binary :all:",
    ]) {
      expect(await requirements(text)).toMatchObject({
        files: [{ status: "read" }],
        packages: [],
        unchecked: [],
        diagnostics: [],
      });
    }
  });

  test("the comments of an old pip-compile tell direct dependencies by their absence", async () => {
    expect(edgesIn(await requirements("a==1\nb==1  # via a, c\nc==1"))).toEqual([
      ". > a@1",
      ". > c@1",
      "a@1 > b@1",
      "c@1 > b@1",
    ]);
  });

  test("prose is no requirements file", async () => {
    expect((await requirements("You need a computer.\n")).diagnostics).toMatchObject([
      { code: "wrong-shape", line: 1 },
    ]);
  });

  test("an included file is reported once, under its own path", async () => {
    const inventory = await requirements("-r deps/base.in\n--requirement=deps/base.in\n-rrequirements.txt", {
      "requirements-dev.txt": "-r requirements.txt\n-r ./deps/base.in\n-r deps\\base.in",
      "deps/base.in": "-r ../requirements.txt\na==1",
    });
    expect(inventory.packages).toMatchObject([{ name: "a", file: "deps/base.in", line: 2 }]);
    expect([inventory.files.length, inventory.diagnostics]).toEqual([3, []]);
  });

  test.each([
    ["gone.txt", "missing-file"],
    ["/srv/other.txt", "outside-repository"],
    ["https://example.com/other.txt", "outside-repository"],
  ])("including %s is an error on that line, and the rest is read", async (path, code) => {
    const inventory = await requirements(`a==1\n-r ${path}`);
    expect(inventory.diagnostics).toMatchObject([{ level: "error", code, file: "requirements.txt", line: 2 }]);
    expect(pins(inventory)).toEqual(["a@1"]);
  });

  test("a constraint pins a requirement, and adds none", async () => {
    expect(pins(await requirements("-c pins.txt\nFlask>=2", { "pins.txt": "flask==2.1\nother==1.0" }))).toEqual([
      "flask@2.1",
    ]);
  });
});

import { describe, expect, test } from "vitest";
import { markerHolds } from "../../../src/ecosystems/python/markers.ts";
import { allows } from "../../../src/ecosystems/python/specifiers.ts";
import { edgesIn, inventoryOf, releasesIn, summarise } from "../../support/inventory.ts";
import { indexOf, resolved } from "./indexes.ts";

const WEB = {
  web: { "1.0": ["core<2"], "2.0": ["core>=2", "speed; extra == 'Fast_Lane'", "color; os_name == 'nt'"] },
  core: { "1.5": [], "2.0": [], "2.1": [], "3.0rc1": [] },
  speed: { "1.0": [] },
  lint: { "3.0": ["core"] },
};
const pip = (text, packages = WEB, files = {}, others = {}) =>
  resolved({ "requirements.txt": text, ...files }, packages, others);
const numbered = (count, make) => Object.fromEntries(Array.from({ length: count }, (_, at) => make(at + 1)));

test.each([
  [">1.0rc1", "1.0", true],
  ["<1.0rc2", "1.0rc1", true],
  ["<1.0", "1.0rc1", false],
  [">1.0", "1.0.post1", false],
  ["==1.0", "1.0.0+cpu", true],
  ["==1.0+cpu", "1.0+cu118", false],
  ["==1.0.*", "1", true],
  ["~=1.4.2", "1.5.0", false],
  [">=3.6.*", "3.5", false],
  ["===1.0", "1.0.0", false],
  ["<1||>=2,!=2.1", "2.2", true],
])("%s allows %s: %s", (range, version, isAllowed) => {
  expect(allows(range, version)).toBe(isAllowed);
});

test.each([
  ["python_version < '3.9'", false],
  ["'3.9' < python_version", true],
  ["python_full_version == '3.11.*'", true],
  ["python_version in '2.7 3.11'", true],
  ["sys_platform not in 'linux darwin'", false],
  ["os_name == 'nt' and python_version > '3' or platform_machine == 'x86_64'", true],
  ["os_name == 'nt' and (python_version > '3' or platform_machine == 'x86_64')", false],
  ["platform.python_implementation != 'CPython'", false],
  ["extra == 'a'", false],
  ["os_name == 'nt' nonsense", true],
])("the marker %s is %s", (marker, holds) => {
  expect(markerHolds(marker, "3.11.4")).toBe(holds);
});

test("what is pulled in lies at its direct dependency's line, and only a pin is not marked as resolved", async () => {
  const inventory = await pip("lint==3.0\n\nWeb[fast-lane]");
  expect(inventory.packages.map((p) => [p.name, p.version, p.line, p.relation, p.resolved])).toEqual([
    ["lint", "3.0", 1, "direct", undefined],
    ["web", "2.0", 3, "direct", true],
    ["core", "2.1", 1, "transitive", true],
    ["speed", "1.0", 3, "transitive", true],
  ]);
  expect(edgesIn(inventory)).toEqual([
    ". > lint@3.0",
    ". > web@2.0",
    "lint@3.0 > core@2.1",
    "web@2.0 > core@2.1",
    "web@2.0 > speed@1.0",
  ]);
  expect(inventory.projects).toMatchObject([{ coverage: "complete" }]);
});

test.each([
  ["web\ncore<2", ["core@1.5", "web@1.0"]],
  ["core>=3.0rc1", ["core@3.0rc1"]],
  ["core>2.1", ["core@3.0rc1"]],
  ["core!=2.0rc1", ["core@2.1"]],
  ["--pre\ncore", ["core@3.0rc1"]],
  ["core==2", ["core@2.0"]],
  ["speed; sys_platform == 'win32'\nweb==1.0; sys_platform == 'win32'", ["web@1.0"]],
  ["--index-url https://other.example.com\nspeed", ["speed@1.0"]],
])("%j installs %j", async (text, versions) => {
  const inventory = await pip(text);
  expect([releasesIn(inventory), inventory.projects[0].coverage]).toEqual([versions, "complete"]);
});

describe("a release", () => {
  const packages = {
    a: { 1: [], 2: { "requires-python": ">=3.12" }, 3: { yanked: "" }, 4: { tags: "cp312-cp312-win_amd64" } },
    old: { 1: { tags: "cp39-cp39-manylinux2014_x86_64", requires: ["a"] } },
  };

  test.each([
    ["a", {}, ["a@2"]],
    ["a==3", {}, ["a@3"]],
    ["a", { ".python-version": "# ours\n3.11.2\n" }, ["a@1"]],
    ["a", { "pyproject.toml": '[project]\nrequires-python = ">=3.8,<3.12"' }, ["a@1"]],
    ["old==1", {}, ["a@1", "old@1"]],
  ])("must suit the project's Python, and be pinned if it is yanked: %j %j", async (text, files, versions) => {
    expect(releasesIn(await pip(text, packages, files))).toEqual(versions);
  });
});

describe("backtracking", () => {
  test("jumps over choices that are not to blame", async () => {
    const bystanders = numbered(12, (at) => [`b${at}`, { 1: [], 2: [], 3: [] }]);
    const packages = {
      a: { 1: ["c==1"], 2: ["c>=2"] },
      ...bystanders,
      z: { 1: ["y"] },
      y: { 1: ["c<2"] },
      c: { 1: [], 2: [] },
    };
    const registries = indexOf(packages);
    const inventory = await inventoryOf(
      { "requirements.txt": ["a", ...Object.keys(bystanders), "z"].join("\n") },
      { registries },
    );
    expect(releasesIn(inventory).filter((one) => !one.endsWith("@3"))).toEqual(["a@1", "c@1", "y@1", "z@1"]);
    expect(registries.asked.filter((path) => /b\d+-[12]-/.test(path))).toEqual([]);
  });

  test("lowers the package in the way before it falls to another's ancient release", async () => {
    const capped = { 1: [], ...numbered(9, (at) => [at + 1, ["core<2"]]) };
    expect(releasesIn(await pip("core\ncapped", { ...WEB, capped }))).toEqual(["capped@10", "core@1.5"]);
  });

  test("a cycle is no fault, and nor is a loser with no metadata", async () => {
    const inventory = await pip("a\nb<2", { a: { 1: ["b"] }, b: { 1: ["a"], 2: { "core-metadata": false } } });
    expect([releasesIn(inventory), inventory.projects[0].coverage]).toEqual([["a@1", "b@1"], "complete"]);
  });

  test("ranges that can't be met still give what each needs", async () => {
    const inventory = await pip("web[fast-lane]==2.0\ncore==1.5");
    expect(releasesIn(inventory)).toEqual(["core@1.5", "speed@1.0", "web@2.0"]);
    expect(inventory.projects).toMatchObject([{ coverage: "partial", reasons: [expect.stringContaining("of core")] }]);
  });

  test("stops at a limit", async () => {
    // Nine packages that each need a seat of their own, and eight seats.
    const seats = numbered(8, (seat) => [`seat${seat}`, numbered(9, (owner) => [owner, []])]);
    const owners = numbered(9, (owner) => [`owner${owner}`, numbered(8, (seat) => [seat, [`seat${seat}==${owner}`]])]);
    const { diagnostics } = await pip(Object.keys(owners).join("\n"), { ...seats, ...owners });
    expect(diagnostics).toMatchObject([{ level: "error", code: "resolution-limit" }]);
  });
});

describe("when it can't be done", () => {
  const outcome = ({ diagnostics, projects }) => [diagnostics.map(({ level }) => level), projects[0].coverage];

  test.each([
    ["web==2.0", { "web/": new Error("down") }, ["warning"]],
    ["web==2.0\nlint", { "web/": new Error("down") }, ["error"]],
    ["web", { "core/": "<html><a href='/login'>Sign in</a></html>" }, ["error"]],
    ["web", { "core/": "{}" }, ["error"]],
    ["web", { "https://registry.example.com/files/web-2.0-py3-none-any.whl.metadata": "<html>" }, ["error"]],
    ["web\nours==1", {}, []],
    ["web==9", {}, []],
    ["web @ https://example.com/web-2.0.tar.gz", {}, []],
    ["-c https://example.com/constraints.txt\nweb", {}, []],
  ])("%j with %j is partial", async (text, others, levels) => {
    expect(outcome(await pip(text, WEB, {}, others))).toEqual([levels, "partial"]);
  });

  test("a release with no metadata is listed, and named", async () => {
    const { projects, packages } = await pip("a", { a: { 1: { filename: "a-1.tar.gz" } } });
    expect([packages.length, projects[0].reasons]).toEqual([1, [expect.stringContaining("a@1")]]);
  });

  test("with no registry, pins are listed", async () => {
    const inventory = await inventoryOf({ "requirements.txt": "web==2.0" });
    expect([releasesIn(inventory), outcome(inventory)]).toEqual([["web@2.0"], [[], "partial"]]);
  });
});

test.each([
  "# This file was autogenerated by uv via the following command:\nweb==2.0",
  "#\n# This file is autogenerated by pip-compile with Python 3.12\nweb==2.0",
  "web==2.0 --hash=sha256:0a",
  "web==2.0\n    # via -r requirements.in",
])("%j is a lockfile", async (text) => {
  const registries = indexOf(WEB);
  const { projects } = await inventoryOf({ "requirements.txt": text }, { registries });
  expect([registries.asked, projects[0].coverage]).toEqual([[], "complete"]);
});

test("an HTML index is read", async () => {
  const link = (version, more) =>
    `<A href='/files/core-${version}-py3-none-any.whl#sha256=0a' data-dist-info-metadata="sha256=0a" ${more}>x</a>`;
  const page =
    link("1.5", 'data-requires-python=">=3"') +
    link("2.0", 'data-requires-python="&lt;3"') +
    link("2.1", "data-yanked");
  const inventory = await pip("core", WEB, {}, { "core/": page });
  expect([releasesIn(inventory), inventory.projects[0].coverage]).toEqual([["core@1.5"], "complete"]);
});

describe("a constraint", () => {
  const files = {
    "deps/web.txt": "web",
    "pins/all.txt": "-c more.txt\nspeed==1.0",
    "pins/more.txt": "core==2.0; os_name == 'posix'\ncore==1.5; os_name == 'nt'",
  };

  test("holds across includes and from nested files, by its marker, and adds nothing", async () => {
    const { packages } = await pip("-c pins/all.txt\n-r deps/web.txt", WEB, files);
    expect(packages.map((p) => `${p.file} ${p.name}@${p.version}`)).toEqual([
      "deps/web.txt web@2.0",
      "deps/web.txt core@2.0",
    ]);
  });

  test("gives the version with no registry", async () => {
    expect(releasesIn(await inventoryOf({ ...files, "requirements.txt": "-c pins/all.txt\ncore" }))).toEqual([
      "core@2.0",
    ]);
  });

  test("that only names itself is still installed", async () => {
    const own = { "requirements-constraints.txt": "-c requirements-constraints.txt\ncore==2.0\n" };
    expect(releasesIn(await resolved(own, WEB))).toEqual(["core@2.0"]);
  });

  test("in a requirements folder adds nothing either", async () => {
    const inventory = await resolved(
      { "requirements/main.txt": "-c constraints.txt\nspeed", "requirements/constraints.txt": "core==2.0" },
      WEB,
    );
    expect(releasesIn(inventory)).toEqual(["speed@1.0"]);
  });
});

test("a development file's packages are for development, unless they are installed without it too", async () => {
  expect(summarise(await pip("speed", WEB, { "requirements-dev.txt": "-r requirements.txt\nlint" }))).toEqual([
    "core@2.1 development transitive",
    "lint@3.0 development direct",
    "speed@1.0 unknown direct",
  ]);
});

test.each(["\v", "\f", "\x1c", "\x1d", "\x1e", "\x85", "\u2028", "\u2029"])("a line ends at %j", async (mark) => {
  const { packages } = await inventoryOf({ "requirements.txt": `a==1\n# note${mark}b==2\nc==3` });
  expect(packages.map(({ name, line }) => name + line)).toEqual(["a1", "b2", "c3"]);
});

import { describe, expect, test } from "vitest";
import { edgesIn, inventoryOf, summarise } from "../../support/inventory.ts";
import { editedSample, sample } from "../../support/samples.ts";

const json = (value) => JSON.stringify(value, null, 2);
const names = (entries) => entries.map((entry) => entry.name);
const npmLock = (packages) => ({ "package-lock.json": json({ lockfileVersion: 3, packages }) });
const failure = async (files) => (await inventoryOf(files)).diagnostics.map((d) => `${d.level} ${d.code} ${d.line}`);

describe.each(["npm", "npm-v1", "yarn", "yarn-berry", "pnpm", "pnpm-v5", "pnpm-v6", "bun", "deno", "deno-v3"])(
  "%s",
  (name) => {
    test("gives real names, scope and relation, and leaves the project's own packages out", async () => {
      const inventory = await inventoryOf(sample(name));
      expect(summarise(inventory)).toEqual([
        "@tools/lint@3.0.0 development direct",
        "db@4.0.0 production direct",
        "glob@7.0.0 development transitive",
        "glob@8.0.0 production transitive",
        "qs@5.0.0 production direct",
        "qs@6.1.0 production transitive",
        "web@1.0.0 production direct",
      ]);
      expect([inventory.unchecked, inventory.diagnostics]).toEqual([[], []]);
      expect(inventory.files.map((file) => file.format)).toEqual([name.replace(/-v\d$/, "")]);
    });

    test("leads each edge to the copy that is really used", async () => {
      expect(edgesIn(await inventoryOf(sample(name)))).toEqual([
        ". > @tools/lint@3.0.0",
        ". > db@4.0.0",
        ". > qs@5.0.0",
        ". > web@1.0.0",
        "@tools/lint@3.0.0 > glob@7.0.0",
        "@tools/lint@3.0.0 > qs@6.1.0",
        "db@4.0.0 > glob@8.0.0",
        "web@1.0.0 > qs@6.1.0",
      ]);
    });
  },
);

test.each(["npm", "yarn", "yarn-berry", "pnpm", "bun"])("%s edges carry range, alias and member", async (name) => {
  const inventory = await inventoryOf(sample(name));
  const edges = inventory.edgesOf(inventory.files[0].path);
  expect(edges).toContainEqual({ from: null, to: "pkg:npm/qs@5.0.0", range: "^5.0.0", alias: "old-qs" });
  expect(edges).toContainEqual({ from: null, to: "pkg:npm/db@4.0.0", range: "^4.0.0", member: "packages/api" });
});

test.each([
  ["npm", "package-lock.json", '"lockfileVersion": 3', '"lockfileVersion": 5', 3],
  ["yarn", "yarn.lock", "lockfile v1", "lockfile v2", 1],
  ["yarn-berry", "yarn.lock", "version: 8", "version: next", 1],
  ["pnpm", "pnpm-lock.yaml", "'9.0'", "'10.0'", 1],
  ["bun", "bun.lock", '"lockfileVersion": 1', '"lockfileVersion": 4', 2],
  ["deno", "deno.lock", '"version": "5"', '"version": "6"', 2],
])("%s refuses a format version that it doesn't know", async (name, path, from, to, line) => {
  expect(await failure(editedSample(name, path, from, to))).toEqual([`error unsupported-version ${line}`]);
});

test.each([
  ["package-lock.json", '{"lockfileVersion": 3, "packages": {}}'],
  ["bun.lock", '{"lockfileVersion": 1, "workspaces": {}}'],
  ["pnpm-lock.yaml", "lockfileVersion: '9.0'\n"],
  ["yarn.lock", "# yarn lockfile v1\n"],
])("a %s with no entries vouches only for a manifest with no dependencies", async (path, text) => {
  const beside = (dependencies) => inventoryOf({ [path]: text, "package.json": json({ dependencies }) });
  expect(await beside({})).toMatchObject({ unchecked: [], diagnostics: [] });
  expect(await beside({ a: "1" })).toMatchObject({ unchecked: [{ name: "a" }], diagnostics: [] });
});

test.each([
  ["npm", "package-lock.json", '"lockfileVersion": 3', '"lockfileVersion": 4'],
  ["bun", "bun.lock", '"lockfileVersion": 1', '"lockfileVersion": 3'],
])("%s reads the version that only adds settings", async (name, path, from, to) => {
  const newer = await inventoryOf(editedSample(name, path, from, to));
  expect([summarise(newer), newer.diagnostics]).toEqual([summarise(await inventoryOf(sample(name))), []]);
});

describe("npm", () => {
  test("devOptional is production, and so is a version with one production copy", async () => {
    const inventory = await inventoryOf(
      npmLock({
        "node_modules/a": { version: "1.0.0", devOptional: true },
        "node_modules/b": { version: "1.0.0", dev: true },
        "node_modules/a/node_modules/b": { version: "1.0.0", inBundle: true },
      }),
    );
    expect(summarise(inventory)).toEqual(["a@1.0.0 production unknown", "b@1.0.0 production unknown"]);
  });

  test("a git or tarball dependency is listed when its version is stated, and else unchecked", async () => {
    const dependencies = {
      fork: { version: "github:example/fork#0a0a0a0" },
      folder: { version: "file:../folder" },
      packed: { version: "https://registry.example.com/packed/-/packed-1.2.3.tgz" },
    };
    const old = await inventoryOf({ "npm-shrinkwrap.json": json({ dependencies }) });
    expect([summarise(old), names(old.unchecked)]).toEqual([["packed@1.2.3 production unknown"], ["fork"]]);
    const resolved = "git+https://example.com/fork.git#0a0a0a0";
    const current = await inventoryOf(
      npmLock({ "node_modules/fork": { version: "2.0.0", resolved }, "node_modules/odd": {} }),
    );
    expect([names(current.packages), names(current.unchecked)]).toEqual([["fork"], ["odd"]]);
  });

  test("what an unchecked package pulls in is credited to the package above it", async () => {
    const inventory = await inventoryOf(
      npmLock({
        "": { dependencies: { a: "*" } },
        "node_modules/a": { version: "1.0.0", dependencies: { odd: "*" } },
        "node_modules/odd": { dependencies: { constructor: "*" } },
        "node_modules/constructor": { version: "1.0.0" },
      }),
    );
    expect(edgesIn(inventory)).toEqual([". > a@1.0.0", "a@1.0.0 > constructor@1.0.0"]);
  });
});

describe("Yarn", () => {
  const lock = (text) => ({ "yarn.lock": `# yarn lockfile v1\n\n${text}` });

  test.each(["yarn", "yarn-berry"])("%s without manifests has unknown scope, and no complaint", async (name) => {
    const inventory = await inventoryOf({ "yarn.lock": sample(name)["yarn.lock"] });
    expect([inventory.packages.length, inventory.diagnostics]).toEqual([7, []]);
    expect(new Set(inventory.packages.map((p) => p.scope))).toEqual(new Set(["unknown"]));
  });

  test.each(["yarn", "yarn-berry"])("%s lists a dependency that only package.json has as unchecked", async (name) => {
    const inventory = await inventoryOf(editedSample(name, "package.json", '"web"', '"zip": "1", "web"'));
    expect([names(inventory.unchecked), inventory.diagnostics]).toEqual([["zip"], []]);
  });

  test("a member's broken manifest is a warning, and nothing counts as development", async () => {
    const inventory = await inventoryOf({ ...sample("yarn"), "packages/api/package.json": "{" });
    expect(inventory.diagnostics).toMatchObject([{ level: "warning", code: "unreadable-manifest" }]);
    expect(inventory.packages.filter((p) => p.scope === "development")).toEqual([]);
  });

  test.each([
    [["packages/**"]],
    [{ packages: ["./*/a*i/"] }],
    [["packages/{api,ui}"]],
    [["packages/*", "!packages/ui"]],
  ])("finds workspace members by %j", async (workspaces) => {
    const files = editedSample("yarn", "package.json", /"workspaces": \[[^\]]*\]/, `"workspaces": ${json(workspaces)}`);
    expect(summarise(await inventoryOf(files))).toContain("db@4.0.0 production direct");
  });

  test("an alias that shares an entry, quoted keys and folder links", async () => {
    const text = `"width-cjs@npm:width@^4.0.0", width@^4.1.0:\n  name width-cjs\n  "version" "4.2.0"\n\n"ui@link:./ui":\n  version "0.0.0"\n`;
    expect(summarise(await inventoryOf(lock(text)))).toEqual(["width@4.2.0 unknown unknown"]);
  });

  test("an alias with no range", async () => {
    expect(names((await inventoryOf(lock('"a@npm:real":\n  version "1.0.0"\n'))).packages)).toEqual(["real"]);
  });

  test("a gap in the middle is unchecked, and one past the end is a cut", async () => {
    const needing = (name) => lock(`m@1:\n  version "1.0.0"\n  dependencies:\n    ${name} "1"\n`);
    expect(names((await inventoryOf(needing("a"))).unchecked)).toEqual(["a"]);
    expect(await failure(needing("z"))).toEqual(["error truncated-file 3"]);
  });

  test("two entries that have run together are an error", async () => {
    expect(await failure(lock('a@1:\n  version "1.0.0"\n  version "2.0.0"\n'))).toEqual(["error invalid-syntax 5"]);
  });

  test("a resolution redirects a request that has no entry of its own", async () => {
    const files = editedSample("yarn-berry", "yarn.lock", 'glob: "npm:^8.0.0"', 'glob: "npm:^6.0.0"');
    expect(summarise(await inventoryOf(files))).toContain("glob@7.0.0 production transitive");
    files["package.json"] = json({ ...JSON.parse(files["package.json"]), resolutions: { "db/glob": "^8.0.0" } });
    expect(summarise(await inventoryOf(files))).toContain("glob@7.0.0 development transitive");
  });
});

describe("pnpm", () => {
  test("a gap in the middle is unchecked, and one past the end is a cut", async () => {
    const needing = (name) => editedSample("pnpm", "pnpm-lock.yaml", "      glob: 8.0.0", `      ${name}: 8.0.0`);
    expect(names((await inventoryOf(needing("gone"))).unchecked)).toEqual(["gone"]);
    expect((await inventoryOf(needing("zip"))).diagnostics).toMatchObject([{ code: "truncated-file" }]);
  });

  test("reads every document", async () => {
    const tools =
      "lockfileVersion: '9.0'\nimporters:\n  .:\n    configDependencies:\n      kit: {specifier: 1.0.0, version: 1.0.0}\npackages:\n  kit@1.0.0: {}\nsnapshots:\n  kit@1.0.0: {}\n";
    const inventory = await inventoryOf({
      "pnpm-lock.yaml": `---\n${tools}\n---\n${sample("pnpm")["pnpm-lock.yaml"]}`,
    });
    expect(inventory.packages).toHaveLength(8);
    expect(inventory.packages.slice(0, 2)).toMatchObject([
      { name: "kit", line: 8 },
      { name: "@tools/lint", scope: "development" },
    ]);
  });

  test.each([
    ["5.4", "example.com/a/fork/0a0a0a0", "    name: fork\n    version: 2.0.0\n", "fork@2.0.0"],
    ["5.4", "registry.example.com/@a/b_c/1.0.0_0a0a", "    dev: false\n", "@a/b_c@1.0.0"],
    ["'6.0'", "/@a/b@1.0.0(patch_hash=0a)(c@1.0.0(d@2.0.0))", "    dev: false\n", "@a/b@1.0.0"],
    ["'9.0'", "fork@https://example.com/fork/tar.gz/0a0a", "    version: 2.0.0\n", "fork@2.0.0"],
    ["'9.0'", "own@file:lib", "    resolution: {directory: lib, type: directory}\n", undefined],
  ])("version %s key %s", async (version, key, fields, expected) => {
    const inventory = await inventoryOf({
      "pnpm-lock.yaml": `lockfileVersion: ${version}\npackages:\n  ${key}:\n${fields}`,
    });
    expect(inventory.packages.map((p) => `${p.name}@${p.version}`)).toEqual(expected ? [expected] : []);
    expect([inventory.unchecked, inventory.diagnostics]).toEqual([[], []]);
  });
});

describe("Bun", () => {
  test("bun.lockb is unchecked with advice, unless bun.lock has replaced it", async () => {
    const binary = { "bun.lockb": Buffer.from([0, 1, 2]) };
    const { unchecked, diagnostics } = await inventoryOf({ ...binary, "package.json": sample("bun")["package.json"] });
    expect([unchecked, diagnostics]).toMatchObject([[{ reason: expect.stringContaining("--save-text-lockfile") }], []]);
    expect((await inventoryOf({ ...binary, ...sample("bun") })).unchecked).toEqual([]);
  });

  test("a scope is not taken for a package that holds copies", async () => {
    const files = editedSample(
      "bun",
      "bun.lock",
      '"db/glob"',
      '"@tools/glob": ["@tools/glob@1.0.0", "", {}], "db/glob"',
    );
    expect(edgesIn(await inventoryOf(files))).toContain("@tools/lint@3.0.0 > glob@7.0.0");
  });
});

test("Deno: JSR packages, short references, imports in code, linked packages and URLs", async () => {
  const inventory = await inventoryOf({
    "deno.lock": json({
      version: "5",
      specifiers: { "jsr:@std/path@1": "1.0.8", "npm:a@1": "1.0.0", "npm:inline@*": "3.0.0" },
      jsr: { "@std/path@1.0.8": { dependencies: ["npm:a"] } },
      npm: {
        "a@1.0.0": { dependencies: ["b", "old@npm:c@1.0.0"] },
        "b@2.0.0": {},
        "c@1.0.0": {},
        "inline@3.0.0": {},
        "own@1.0.0": {},
      },
      remote: { "https://example.com/x/oak@v1/a.ts": "0a", "https://example.com/x/oak@v1/b.ts": "0a" },
      workspace: { dependencies: ["jsr:@std/path@1"], links: { "npm:own@1.0.0": {} } },
    }),
  });
  expect(summarise(inventory)).toEqual([
    "@std/path@1.0.8 production direct",
    "a@1.0.0 production transitive",
    "b@2.0.0 production transitive",
    "c@1.0.0 production transitive",
    "inline@3.0.0 unknown direct",
  ]);
  expect(inventory.packages[0].purl).toBe("pkg:jsr/%40std/path@1.0.8");
  expect(names(inventory.unchecked)).toEqual(["example.com/x/oak@v1"]);
});

test("Yarn 1: with the workspace's members missing, nothing is known to be for development", async () => {
  const { "yarn.lock": lock, "package.json": manifest } = sample("yarn");
  const { packages } = await inventoryOf({ "yarn.lock": lock, "package.json": manifest });
  expect(new Set(packages.map(({ scope }) => scope))).toEqual(new Set(["production", "unknown"]));
});

test.each([
  ["the project's own request", { web: "^1.0.0" }, { web: "2.0.0" }],
  ["a request outside its parent", { app: "^1.0.0" }, { "lint/**/web": "2.0.0" }],
])("Yarn 1: a resolution doesn't redirect %s", async (_, dependencies, resolutions) => {
  const lock = [
    'app@^1.0.0:\n  version "1.0.0"\n  dependencies:\n    web "^1.0.0"',
    'qs@^1.0.0:\n  version "1.0.0"',
    'web@2.0.0:\n  version "2.0.0"',
    'web@^1.0.0:\n  version "1.0.0"\n  dependencies:\n    qs "^1.0.0"',
  ].join("\n\n");
  const manifest = json({ dependencies, devDependencies: { qs: "^1.0.0" }, resolutions });
  const inventory = await inventoryOf({ "yarn.lock": lock, "package.json": manifest });
  expect(summarise(inventory)).toContain("qs@1.0.0 production direct");
});

test("an npm entry's line is its version's, however the file is laid out", async () => {
  const lines = [
    '{"lockfileVersion": 3, "packages": {',
    '"node_modules/usual": {',
    '"version": "1.0.0"},',
    '"node_modules/alias": {"name": "real",',
    '"version": "1.0.0"},',
    '"node_modules/sorted": {"optionalDependencies": {"version": "1.0.0"},',
    '"version": "1.0.0"},',
    '"node_modules/tight":{',
    '"version":"1.0.0"},',
    '"node_modules/last": {',
    '"version": "1.0.0"}}}',
  ];
  const { packages } = await inventoryOf({ "package-lock.json": lines.join("\n") });
  expect(packages.map(({ name, line }) => `${name}:${line}`)).toEqual([
    "usual:3",
    "real:5",
    "sorted:7",
    "tight:9",
    "last:11",
  ]);
});

import { expect, test } from "vitest";
import { npmRegistry } from "../../../src/ecosystems/javascript/packument.ts";
import { edgesIn, inventoryOf, json, releasesIn, summarise } from "../../support/inventory.ts";
import { memoryRegistries } from "../../support/registries.ts";
import { npmRegistries } from "./support.ts";

const PACKAGES = {
  qs: {
    "1.0.0": {},
    "1.1.0": {},
    "1.2.0": { deprecated: "no" },
    "2.0.0": {},
    "2.1.0": {},
    "3.0.0-rc.1": {},
    tags: { latest: "2.0.0", next: "3.0.0-rc.1" },
  },
  web: { "1.0.0": { dependencies: { qs: "^1.0.0" }, hasInstallScript: true } },
  app: { "1.0.0": { dependencies: { web: "1" } } },
  plugin: { "1.0.0": { peerDependencies: { qs: ">=1", web: "*" }, peerDependenciesMeta: { web: { optional: true } } } },
  native: { "1.0.0": { dependencies: { gone: "1", qs: "1" }, optionalDependencies: { gone: "1", qs: "1" } } },
  ping: { "1.0.0": { dependencies: { pong: "1" } } },
  pong: { "1.0.0": { dependencies: { ping: "1" } } },
  packed: { "1.0.0": { dependencies: { qs: "^1.0.0" }, bundleDependencies: ["qs"] } },
  "@corp/ui": { "1.0.0": {} },
};
const resolved = (manifest, files = {}, registries = npmRegistries(PACKAGES)) =>
  inventoryOf({ "package.json": json(manifest), ...files }, { registries });
const coverage = ({ projects }) => projects.map((project) => project.coverage);

test.each([
  ["^2.0.0", "2.0.0"],
  ["", "2.0.0"],
  [">2.0.0", "2.1.0"],
  ["^1.0.0", "1.1.0"],
  ["~1.2", "1.2.0"],
  ["=v1.0.0", "1.0.0"],
  ["next", "3.0.0-rc.1"],
  ["https://example.com/qs/-/qs-1.0.0.tgz", "1.0.0"],
])("%j installs %s", async (range, version) => {
  const inventory = await resolved({ dependencies: { qs: range } });
  expect([releasesIn(inventory), coverage(inventory)]).toEqual([[`qs@${version}`], ["complete"]]);
});

test.each([
  ["an alias", { dependencies: { old: "npm:qs@1.0.0", ui: "npm:@corp/ui" } }, "@corp/ui@1.0.0 qs@1.0.0"],
  ["a hoisted copy that fits", { dependencies: { web: "1", qs: "1.0.0" } }, "qs@1.0.0 web@1.0.0"],
  ["a hoisted copy that doesn't", { dependencies: { web: "1", qs: "2" } }, "qs@1.1.0 qs@2.0.0 web@1.0.0"],
  ["peers, but no optional one", { dependencies: { plugin: "1" } }, "plugin@1.0.0 qs@2.0.0"],
  ["no peers with Yarn", { packageManager: "yarn@4.0.0", dependencies: { plugin: "1" } }, "plugin@1.0.0"],
  ["the highest with Yarn 2", { packageManager: "yarn@4.0.0", dependencies: { qs: "2" } }, "qs@2.1.0"],
  [
    "each range by itself with Yarn",
    { packageManager: "yarn@1.22.0", dependencies: { web: "1", qs: "1.0.0" } },
    "qs@1.0.0 qs@1.1.0 web@1.0.0",
  ],
  ["the project's own peers", { peerDependencies: { qs: "1" } }, "qs@1.1.0"],
  ["the optional dependencies that exist", { dependencies: { native: "1" } }, "native@1.0.0 qs@1.1.0"],
  ["a cycle", { dependencies: { ping: "1", own: "file:own" } }, "ping@1.0.0 pong@1.0.0"],
])("follows %s", async (_, manifest, releases) => {
  const inventory = await resolved(manifest);
  expect([releasesIn(inventory).join(" "), coverage(inventory)]).toEqual([releases, ["complete"]]);
});

test.each([
  [{ overrides: { qs: "2.1.0" } }, "2.1.0"],
  [{ overrides: { app: { qs: "2.1.0" } } }, "2.1.0"],
  [{ overrides: { qs: "1.0.0", "app@1": { web: { qs: { ".": "2.1.0" } } } } }, "2.1.0"],
  [{ overrides: { "app@2": { qs: "2.1.0" }, other: { qs: "2.1.0" }, "qs@2": "2.1.0" } }, "1.1.0"],
  [{ overrides: { qs: "$qs" }, devDependencies: { qs: "2.1.0" } }, "2.1.0"],
  [{ resolutions: { "app/**/qs": "2.1.0" } }, "2.1.0"],
  [{ resolutions: { "app/qs": "2.1.0" } }, "1.1.0"],
  [{ resolutions: { qs: "2.1.0" }, packageManager: "npm@10.0.0" }, "1.1.0"],
  [{ pnpm: { overrides: { "web@>0>qs@<2": "2.1.0" } } }, "2.1.0"],
  [{ pnpm: { overrides: { "web>qs": "-" } } }, undefined],
])("with %j, qs is %s", async (fields, version) => {
  const { packages } = await resolved({ dependencies: { app: "1" }, ...fields });
  expect(packages.filter(({ name }) => name === "qs").map((p) => p.version)).toEqual(version ? [version] : []);
});

test("a package has its scope, its path and the line of what brings it in", async () => {
  const inventory = await resolved({ devDependencies: { web: "1", ping: "1" }, dependencies: { app: "1.0.0" } });
  expect(summarise(inventory)).toEqual([
    "app@1.0.0 production direct",
    "ping@1.0.0 development direct",
    "pong@1.0.0 development transitive",
    "qs@1.1.0 production transitive",
    "web@1.0.0 production direct",
  ]);
  const byName = Object.fromEntries(inventory.packages.map((p) => [p.name, p]));
  expect(byName).toMatchObject({ qs: { line: 7, resolved: true }, pong: { line: 4 }, web: { hasInstallScript: true } });
  expect(byName.app.resolved).toBeUndefined();
  expect(edgesIn(inventory)).toContain("web@1.0.0 > qs@1.1.0");
});

test.each([
  ["npm", { workspaces: ["libs/?"], overrides: { qs: "1.0.0" } }, {}, { b: "^1.0.0", web: "1" }],
  [
    "Bun",
    { workspaces: { packages: ["libs/*"], catalog: { web: "1", qs: "1.0.0" } } },
    {},
    { web: "catalog:", qs: "catalog:" },
  ],
  [
    "pnpm",
    {},
    { "pnpm-workspace.yaml": "packages: [libs/*]\ncatalogs: {old: {web: '1'}}\noverrides: {qs: 1.0.0}" },
    { b: "workspace:*", web: "catalog:old" },
  ],
])("a member of a %s workspace takes its root's settings", async (_, root, files, dependencies) => {
  const members = {
    "libs/a/package.json": json({ dependencies }),
    "libs/b/package.json": json({ name: "b", version: "1.2.0" }),
  };
  const inventory = await resolved(root, { ...files, ...members });
  expect([releasesIn(inventory), inventory.unchecked]).toEqual([["qs@1.0.0", "web@1.0.0"], []]);
  expect(inventory.packages[0].file).toBe("libs/a/package.json");
});

test("the members of a workspace share what is hoisted", async () => {
  const member = { "a/package.json": json({ dependencies: { qs: "1", web: "1" } }) };
  const { packages } = await resolved({ workspaces: ["a"], devDependencies: { qs: "1.0.0" } }, member);
  expect(packages.filter(({ name }) => name === "qs")).toMatchObject([{ version: "1.0.0" }, { version: "1.0.0" }]);
});

test("npm's order decides which copy is hoisted: by name, however deep the request", async () => {
  const registries = npmRegistries({
    ...PACKAGES,
    app: { "1.0.0": { dependencies: { b: "1" } } },
    b: { "1.0.0": { dependencies: { qs: "1.0.0" } } },
  });
  const inventory = await resolved({ dependencies: { web: "1", app: "1" } }, {}, registries);
  expect(releasesIn(inventory)).toEqual(["app@1.0.0", "b@1.0.0", "qs@1.0.0", "web@1.0.0"]);
});

test("a member's name doesn't hide a release that the member is not", async () => {
  const member = { "qs/package.json": json({ name: "qs", version: "9.0.0" }) };
  expect(releasesIn(await resolved({ workspaces: ["qs"], dependencies: { qs: "1.0.0" } }, member))).toEqual([
    "qs@1.0.0",
  ]);
});

test.each([
  ["a name that the registry lacks", { gone: "^1.0.0" }, []],
  ["a release that was taken down", { qs: "1.0.1" }, ["qs@1.0.1"]],
  ["a git dependency", { qs: "git+https://user:secret@example.com/qs.git" }, []],
  ["a name that is a path", { "../qs": "1" }, []],
  ["bundled packages", { packed: "1" }, ["packed@1.0.0"]],
])("%s leaves the project partial, with no error", async (_, dependencies, releases) => {
  const inventory = await resolved({ dependencies, devDependencies: { "@corp/ui": "1" } });
  expect([releasesIn(inventory).slice(1), coverage(inventory), inventory.diagnostics]).toEqual([
    releases,
    ["partial"],
    [],
  ]);
  expect(JSON.stringify(inventory)).not.toContain("secret");
});

test.each([new Error("down"), "<html>", "{}"])("a registry that answers %s is an error", async (answer) => {
  const inventory = await resolved({ optionalDependencies: { qs: "1" } }, {}, memoryRegistries({ qs: answer }));
  expect(inventory.diagnostics).toMatchObject([{ level: "error", code: "registry-unavailable", line: 3 }]);
});

test("with no registry, exact versions are listed and ranges are unchecked", async () => {
  const inventory = await inventoryOf({ "package.json": json({ dependencies: { web: "1.0.0", qs: "^1.0.0" } }) });
  expect([releasesIn(inventory), coverage(inventory)]).toEqual([["web@1.0.0"], ["partial"]]);
  expect(inventory.unchecked).toContainEqual(expect.objectContaining({ name: "qs", line: 4 }));
});

test("beside bun.lockb, only exact versions are listed", async () => {
  const inventory = await resolved({ dependencies: { web: "1.0.0", qs: "1" } }, { "bun.lockb": "\0" });
  expect([releasesIn(inventory), inventory.unchecked.length]).toEqual([["web@1.0.0"], 1]);
});

test("a deno.json gives its npm imports, and JSR's exact ones", async () => {
  const text = '{ // map\n"imports": { "w/": "npm:/web@1/lib/", "p": "jsr:@std/path@1.0.8", "l": "./l.ts" } }';
  const inventory = await inventoryOf({ "deno.jsonc": text }, { registries: npmRegistries(PACKAGES) });
  expect([releasesIn(inventory), coverage(inventory)]).toEqual([
    ["@std/path@1.0.8", "qs@1.1.0", "web@1.0.0"],
    ["partial"],
  ]);
});

test("a scope with a registry of its own is asked for as private", async () => {
  const [fetch, asked] = [npmRegistries(PACKAGES)(), []];
  const first = (request) => asked.push([request.name, request.isPrivate]) && fetch.first(request);
  const npmrc = { ".npmrc": "@corp:registry=https://npm.example.com/" };
  const { packages } = await resolved({ dependencies: { "@corp/ui": "1", qs: "1" } }, npmrc, () => ({
    publicHosts: async () => [],
    first,
  }));
  expect(Object.fromEntries(asked)).toEqual({ "@corp/ui": true, qs: false });
  expect(packages.map(({ ownRegistry }) => ownRegistry)).toEqual([true, undefined]);
});

test("a graph past the limit is refused", async () => {
  const dependencies = Object.fromEntries(Array.from({ length: 20_001 }, (_, index) => [`p${index}`, "1.0.0"]));
  expect((await resolved({ dependencies })).diagnostics).toMatchObject([{ code: "resolution-limit" }]);
});

test("the registry tells releases and their dates", async () => {
  const qs = { "1.0.0": { deprecated: "no", engines: { node: ">=18" } }, time: { "1.0.0": "2020-01-02T03:04:05Z" } };
  const open = () => npmRegistry(npmRegistries({ qs })());
  expect((await open().releases("qs")).value).toEqual([
    { version: "1.0.0", isWithdrawn: true, runtime: { name: "node", range: ">=18" } },
  ]);
  expect(await open().publishedAt("qs", "1.0.0")).toEqual({ value: "2020-01-02T03:04:05.000Z" });
  expect(await open().publishedAt("qs", "2.0.0")).toMatchObject({ missing: "absent" });
});

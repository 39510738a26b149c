import { expect, test } from "vitest";
import { openSite } from "../../../src/ecosystems/javascript/fixes/site.ts";
import { inventoryOf, json, releasesIn } from "../../support/inventory.ts";
import { npmRegistries } from "./support.ts";

const ROOT = { dependencies: { a: "1.0.0" } };
const REGISTRY = { a: { "1.0.0": {} }, b: { "1.0.0": {}, "2.0.0": {} }, c: { "1.0.0": {} } };
const releasesOf = async (files) => releasesIn(await inventoryOf(files, { registries: npmRegistries(REGISTRY) }));
const PNPM = {
  "package.json": json(ROOT),
  "pnpm-lock.yaml": `lockfileVersion: '9.0'
importers:
  .:
    dependencies:
      a:
        specifier: 1.0.0
        version: 1.0.0
packages:
  a@1.0.0:
    resolution: {integrity: sha512-a}
  b@1.0.0:
    resolution: {integrity: sha512-b}
snapshots:
  a@1.0.0:
    dependencies:
      b: 1.0.0
  b@1.0.0: {}
`,
};
const LOCKED = ["a@1.0.0", "b@1.0.0"];

test("npm fetches a required peer that its lockfile lacks, unless it is told not to", async () => {
  const root = { ...ROOT, peerDependencies: { c: "*" } };
  const a = {
    version: "1.0.0",
    peerDependencies: { b: "^2", d: "*" },
    peerDependenciesMeta: { d: { optional: true } },
  };
  const lock = json({ lockfileVersion: 3, packages: { "": root, "node_modules/a": a } });
  const files = { "package.json": json(root), "package-lock.json": lock };
  expect(await releasesOf(files)).toEqual(["a@1.0.0", "b@2.0.0", "c@1.0.0"]);
  expect(await releasesOf({ ...files, ".npmrc": "legacy-peer-deps=true" })).toEqual(["a@1.0.0"]);
});

test("pnpm's package.yaml is held against the lockfile", async () => {
  const files = { "pnpm-lock.yaml": PNPM["pnpm-lock.yaml"], "package.yaml": "dependencies:\n  a: 1.0.0\n  c: ^1\n" };
  expect(await releasesOf(files)).toEqual([...LOCKED, "c@1.0.0"]);
});

test.each([
  { "pnpm-workspace.yaml": "configDependencies:\n  c: 1.0.0+sha512-c\n" },
  { "pnpm-workspace.yaml": "configDependencies:\n  c:\n    integrity: 1.0.0+sha512-c\n" },
  { "package.json": json({ ...ROOT, pnpm: { configDependencies: { c: "1.0.0+sha512-c" } } }) },
])("pnpm's configDependencies are listed, with or without a lockfile: %j", async (files) => {
  const inventory = await inventoryOf({ ...PNPM, ...files });
  expect(releasesIn(inventory)).toEqual([...LOCKED, "c@1.0.0"]);
  expect(inventory.projects).toMatchObject([{ coverage: "complete" }]);
  expect(await releasesOf({ "package.json": json(ROOT), ...files })).toEqual(["a@1.0.0", "c@1.0.0"]);
});

test("an extension's new pin is listed while its old one is locked", async () => {
  const pinning = (b) => ({
    ...PNPM,
    "pnpm-workspace.yaml": `packageExtensions:\n  a:\n    dependencies:\n      b: ${b}\n`,
  });
  expect(await releasesOf(pinning("1.0.0"))).toEqual(LOCKED);
  expect(await releasesOf(pinning("2.0.0"))).toEqual([...LOCKED, "b@2.0.0"]);
});

test("a fix finds the pin in package.yaml", async () => {
  const files = { "package.yaml": "dependencies:\n  a: 1.0.0\n" };
  const file = {
    path: "pnpm-lock.yaml",
    scan: {},
    readSibling: async (path) => files[path],
    listFolder: async () => [],
  };
  const site = await openSite(file, npmRegistries({}), "pnpm");
  expect(await site.declarations(undefined, "a")).toEqual([
    { path: "package.yaml", keys: ["dependencies", "a"], value: "1.0.0" },
  ]);
});

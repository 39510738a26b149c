import { describe, expect, test } from "vitest";
import { inventoryOf, json, releasesIn } from "../../support/inventory.ts";
import { npmRegistries } from "./support.ts";

const ROOT = { dependencies: { a: "1.0.0" } };
const REGISTRY = { a: { "1.0.0": {} }, b: { "1.0.0": {}, "2.0.0": {}, "2.1.0": {} } };
const releasesOf = async (files) => releasesIn(await inventoryOf(files, { registries: npmRegistries(REGISTRY) }));
const npmLock = (packages) => json({ lockfileVersion: 3, packages });
const yarnLock = (descriptor) =>
  `# yarn lockfile v1\n\na@1.0.0:\n  version "1.0.0"\n  dependencies:\n    b "^2.0.0"\n\n${descriptor}:\n  version "1.0.0"\n`;

// biome-ignore format: a table
describe.each([
  ["package-lock.json", npmLock({ "": ROOT, "node_modules/a": { version: "1.0.0", dependencies: { b: "^2.0.0" } }, "node_modules/b": { version: "1.0.0" } })],
  ["package-lock.json", json({ lockfileVersion: 1, dependencies: { a: { version: "1.0.0", requires: { b: "^2.0.0" } }, b: { version: "1.0.0" } } })],
  ["yarn.lock", yarnLock("b@^2.0.0")],
  ["yarn.lock", yarnLock("b@1.0.0")],
])("an entry of %s outside its dependent's range (%#)", (name, text) => {
  test("is fetched afresh", async () => {
    expect(await releasesOf({ "package.json": json(ROOT), [name]: text })).toContain("b@2.1.0");
  });

  test("stays when an override asks for it", async () => {
    const manifest = json({ ...ROOT, overrides: { b: "1.0.0" }, resolutions: { b: "1.0.0" } });
    expect(await releasesOf({ "package.json": manifest, [name]: text })).toEqual(["a@1.0.0", "b@1.0.0"]);
  });
});

test("a leftover lockfile is not held against a member of the workspace", async () => {
  const files = {
    "package.json": json({ workspaces: ["m"] }),
    "package-lock.json": npmLock({
      "": {},
      m: { dependencies: { b: "^2.0.0" } },
      "node_modules/b": { version: "2.0.0" },
    }),
    "m/package.json": json({ dependencies: { b: "^2.0.0" } }),
    "m/yarn.lock": "# yarn lockfile v1\n",
  };
  expect(await releasesOf(files)).toEqual(["b@2.0.0"]);
  expect(releasesIn(await inventoryOf(files, { targets: ["m"], registries: npmRegistries(REGISTRY) }))).toEqual([
    "b@2.1.0",
  ]);
});

test("a package extension adds its dependency, with or without a lockfile", async () => {
  const manifest = json({
    ...ROOT,
    pnpm: {
      packageExtensions: { "a@^1.0.0": { dependencies: { b: "2.0.0" } }, "a@^2.0.0": { dependencies: { b: "1.0.0" } } },
    },
  });
  const lock =
    "lockfileVersion: '9.0'\nimporters:\n  .:\n    dependencies:\n      a:\n        specifier: 1.0.0\n        version: 1.0.0\npackages:\n  a@1.0.0:\n    resolution: {integrity: sha512-x}\nsnapshots:\n  a@1.0.0: {}\n";
  expect(await releasesOf({ "package.json": manifest })).toEqual(["a@1.0.0", "b@2.0.0"]);
  expect(await releasesOf({ "package.json": manifest, "pnpm-lock.yaml": lock })).toEqual(["a@1.0.0", "b@2.0.0"]);
});

test("Deno's import map is read from its own file", async () => {
  const files = { "deno.json": json({ importMap: "./map.json" }), "map.json": json({ imports: { b: "npm:b@^2" } }) };
  const { packages } = await inventoryOf(files, { registries: npmRegistries(REGISTRY) });
  expect(packages).toMatchObject([{ purl: "pkg:npm/b@2.1.0", file: "map.json", line: 3 }]);
});

test("a manifest with a trailing comma is read for Bun, and leaves npm's project partial", async () => {
  const manifest = { "package.json": '{"dependencies": {"b": "2.0.0",}}' };
  const bun = json({ lockfileVersion: 1, workspaces: { "": {} }, packages: {} });
  expect(await releasesOf({ ...manifest, "bun.lock": bun })).toEqual(["b@2.0.0"]);
  const { projects } = await inventoryOf({
    ...manifest,
    "package-lock.json": npmLock({ "node_modules/a": { version: "1.0.0" } }),
  });
  expect(projects).toMatchObject([{ coverage: "partial" }]);
});

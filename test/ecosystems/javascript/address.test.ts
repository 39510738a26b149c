import { describe, expect, test } from "vitest";
import { inventoryOf, json, releasesIn } from "../../support/inventory.ts";
import { memoryRegistries } from "../../support/registries.ts";
import { sample } from "../../support/samples.ts";

/** A lockfile whose one entry is labelled ms 1.0.0, by format. */
const LOCKS = {
  npm: (resolved) => ({
    "package-lock.json": json({
      lockfileVersion: 3,
      packages: { "node_modules/ms": { version: "1.0.0", resolved, integrity: "sha512-AA==" } },
    }),
  }),
  "npm-v1": (resolved) => ({
    "package-lock.json": json({
      lockfileVersion: 1,
      dependencies: { ms: { version: "1.0.0", resolved, integrity: "sha512-AA==" } },
    }),
  }),
  yarn: (url) => ({
    "yarn.lock": `# yarn lockfile v1\nms@1:\n  version "1.0.0"\n  resolved "${url}"\n  integrity sha512-AA==\n`,
  }),
  pnpm: (url) => ({
    "pnpm-lock.yaml": `lockfileVersion: '9.0'\npackages:\n  ms@1.0.0:\n    resolution: {integrity: sha512-AA==, tarball: '${url}'}\n`,
  }),
  bun: (url) => ({
    "bun.lock": json({ lockfileVersion: 1, workspaces: {}, packages: { ms: ["ms@1.0.0", url, {}, "sha512-AA=="] } }),
  }),
  deno: (tarball) => ({
    "deno.lock": json({ version: "5", npm: { "ms@1.0.0": { tarball, integrity: "sha512-AA==" } } }),
  }),
};
const berry = (resolution, more = "") => ({
  "yarn.lock": `__metadata:\n  version: 6\n  cacheKey: 8\n"ms@npm:1":\n  version: 1.0.0\n  resolution: "${resolution}"\n${more}`,
});
const only = async (files) => (await inventoryOf(files)).packages[0];

describe.each(Object.keys(LOCKS))("%s", (name) => {
  test("lists what the address names, with its host and checksum", async () => {
    expect(await only(LOCKS[name]("https://npm.example.com/qs/-/qs-2.0.0.tgz"))).toMatchObject({
      purl: "pkg:npm/qs@2.0.0",
      host: "npm.example.com",
      checksums: ["sha512:AA=="],
    });
  });
});

test.each([
  ["/ms/-/ms-1.0.0.tgz", "ms@1.0.0"],
  ["/ms/-/ms-1.0.0-rc.1.tgz?x=1#0a", "ms@1.0.0-rc.1"],
  ["/@a/ms/-/ms-1.0.0.tgz", "@a/ms@1.0.0"],
  ["/%40a/./ms/-/ms-1.0.0.tgz", "@a/ms@1.0.0"],
  ["/npm/@a%2fb/-/@a/b-2.0.0.tgz", "@a/b@2.0.0"],
  ["/qs/download/qs-2.0.0.tgz", "qs@2.0.0"],
  ["/qs/-/qs-2.0.0.tgz#/ms/-/ms-1.0.0.tgz", "qs@2.0.0"],
  ["/ms/-/ms-1.0.0.tgz/../../../qs/-/qs-2.0.0.tgz", "qs@2.0.0"],
  ["/files/0a0a.tgz", "ms@1.0.0"],
])("%s is %s", async (path, release) => {
  expect(releasesIn(await inventoryOf(LOCKS.npm(`https://npm.example.com${path}`)))).toEqual([release]);
});

test("an entry with no version is what its address names", async () => {
  const packages = { "node_modules/ms": { resolved: "https://npm.example.com/ms/-/ms-2.0.0.tgz" } };
  const inventory = await inventoryOf({ "package-lock.json": json({ lockfileVersion: 3, packages }) });
  expect([releasesIn(inventory), inventory.unchecked]).toEqual([["ms@2.0.0"], []]);
});

test("Yarn 2 installs its resolution or its archive, and its checksums go by cache key", async () => {
  expect(await only(berry("qs@npm:2.0.0", "  checksum: 0a\n"))).toMatchObject({
    purl: "pkg:npm/qs@2.0.0",
    checksums: ["yarn8:0a"],
  });
  const archive = encodeURIComponent("https://npm.example.com/qs/-/qs-3.0.0.tgz");
  expect(await only(berry(`ms@npm:1.0.0::__archiveUrl=${archive}`))).toMatchObject({ purl: "pkg:npm/qs@3.0.0" });
});

test.each([
  [LOCKS.npm("git+ssh://git@example.com/ms.git#0a"), true],
  [LOCKS.yarn("https://example.com/ms.git#0a"), true],
  [berry("ms@https://example.com/ms#commit=0a"), true],
  [
    {
      "pnpm-lock.yaml":
        "lockfileVersion: '9.0'\npackages:\n  ms@x:\n    resolution: {type: git, repo: x}\n    version: 1.0.0\n",
    },
    true,
  ],
  [LOCKS.npm("https://npm.example.com/ms/-/ms-1.0.0.tgz#commit=0a"), undefined],
])("%j is from git: %s", async (files, fromGit) => {
  expect((await only(files)).fromGit).toBe(fromGit);
});

test("install scripts are told only by formats that record them", async () => {
  const told = async (name) => (await only(sample(name))).hasInstallScript;
  expect(await Promise.all(["npm", "pnpm-v6", "deno", "npm-v1", "pnpm", "yarn"].map(told))).toEqual([
    false,
    false,
    false,
    undefined,
    undefined,
    undefined,
  ]);
  const packages = { "node_modules/ms": { version: "1.0.0", hasInstallScript: true } };
  expect((await only({ "package-lock.json": json({ lockfileVersion: 3, packages }) })).hasInstallScript).toBe(true);
});

test.each([
  ["npm", ".npmrc", "@tools:registry=https://own.example.com", true],
  ["yarn", ".yarnrc", '"@tools:registry" "https://own.example.com"', true],
  ["yarn-berry", ".yarnrc.yml", "npmScopes:\n  tools:\n    npmRegistryServer: https://own.example.com", true],
  ["bun", "bunfig.toml", '[install.scopes]\ntools = { url = "https://own.example.com" }', true],
  ["pnpm", "pnpm-workspace.yaml", "registries:\n  '@tools': https://own.example.com", true],
  ["npm", ".npmrc", "registry=https://own.example.com/\n@tools:registry=https://own.example.com", false],
  ["npm", ".npmrc", "# @tools:registry=https://own.example.com", false],
  ["npm", ".npmrc", "@tools:registry=https://npm.jsr.io", false],
  ["npm", ".npmrc", "@tools:registry=https://registry.example.com/", false],
  ["yarn-berry", ".yarnrc.yml", "npmScopes:\n  tools:\n    npmAlwaysAuth: true", false],
])("%s with %s of %j has a registry of its own: %s", async (name, path, text, isOwn) => {
  const { packages } = await inventoryOf({ ...sample(name), [path]: text }, { registries: memoryRegistries({}) });
  expect(packages.filter((p) => p.ownRegistry).map((p) => p.name)).toEqual(isOwn ? ["@tools/lint"] : []);
});

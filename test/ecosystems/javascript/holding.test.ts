import { describe, expect, test } from "vitest";
import { inventoryOf, json, releasesIn, summarise } from "../../support/inventory.ts";
import { editedSample, sample } from "../../support/samples.ts";
import { npmRegistries } from "./support.ts";

const PACKAGES = {
  added: { "1.0.0": { dependencies: { leaf: "1" } } },
  leaf: { "1.0.0": {} },
  web: { "0.9.0": {}, "2.0.0": {} },
  glob: { "9.0.0": {} },
};
const npmLock = (packages) => ({ "package-lock.json": json({ lockfileVersion: 3, packages }) });

/** A sample whose manifest at `path` has these fields too. */
function changed(name, fields, path = "package.json") {
  const manifest = JSON.parse(sample(name)[path]);
  for (const [field, value] of Object.entries(fields)) manifest[field] = { ...manifest[field], ...value };
  return { ...sample(name), [path]: json(manifest) };
}

/** What is listed at a line of a manifest. */
async function beyondLock(files) {
  const inventory = await inventoryOf(files, { registries: npmRegistries(PACKAGES) });
  expect([inventory.unchecked, inventory.diagnostics]).toEqual([[], []]);
  return summarise({ packages: inventory.packages.filter(({ file }) => !file.includes("lock")) });
}

describe.each(["npm", "npm-v1", "yarn", "yarn-berry", "pnpm", "pnpm-v5", "pnpm-v6", "bun", "deno"])("%s", (name) => {
  test("in step, it asks nothing", async () => {
    const registries = npmRegistries(PACKAGES);
    const { projects } = await inventoryOf(sample(name), { registries });
    expect([registries.asked, projects.map(({ coverage }) => coverage)]).toEqual([[], ["complete"]]);
  });

  test("a new dependency is resolved", async () => {
    expect(await beyondLock(changed(name, { devDependencies: { added: "1", own: "workspace:*" } }))).toEqual([
      "added@1.0.0 development direct",
      "leaf@1.0.0 development transitive",
    ]);
  });

  test("a changed pin is checked as it stands, with no registry", async () => {
    const inventory = await inventoryOf(changed(name, { dependencies: { web: "0.9.0" } }));
    expect(inventory.packages).toContainEqual(
      expect.objectContaining({ purl: "pkg:npm/web@0.9.0", file: "package.json" }),
    );
    expect(inventory.projects).toMatchObject([{ coverage: "partial" }]);
  });

  test("a dependency that turns to git is unchecked", async () => {
    const { unchecked } = await inventoryOf(changed(name, { dependencies: { web: "example/web" } }));
    expect(unchecked).toMatchObject([{ name: "web", file: "package.json" }]);
  });

  test("what the manifest needs in production is production, with all below it", async () => {
    const { packages } = await inventoryOf(changed(name, { dependencies: { "@tools/lint": "^3.0.0" } }));
    expect(packages.filter(({ scope }) => scope !== "production")).toEqual([]);
  });
});

test.each(["npm", "yarn", "yarn-berry", "pnpm", "bun"])("%s holds a workspace member too", async (name) => {
  const files = changed(name, { dependencies: { leaf: "1" } }, "packages/api/package.json");
  expect(await beyondLock(files)).toEqual(["leaf@1.0.0 production direct"]);
});

test.each([
  ["npm", { overrides: { glob: "9.0.0" } }, "production"],
  ["npm", { overrides: { "@tools/lint": { glob: "^9" } } }, "development"],
  ["npm", { overrides: { web: { glob: "9.0.0" }, absent: "1.0.0", "glob@1": "9.0.0", qs: ">=5" } }, undefined],
  ["npm", { resolutions: { glob: "9.0.0" } }, undefined],
  ["yarn", { resolutions: { "**/glob": "9.0.0" } }, "production"],
  ["yarn-berry", { resolutions: { "glob@npm:^7.0.0": "9.0.0" } }, "development"],
  ["pnpm", { pnpm: { overrides: { "db>glob": "9.0.0" } } }, "production"],
  ["bun", { overrides: { glob: "9.0.0" } }, "production"],
])("%s with %j that it has not applied", async (name, fields, scope) => {
  expect(await beyondLock(changed(name, fields))).toEqual(scope ? [`glob@9.0.0 ${scope} transitive`] : []);
});

test("pnpm-workspace.yaml's overrides and catalogs are held too", async () => {
  const files = changed("pnpm", { dependencies: { web: "catalog:" } });
  expect(await beyondLock({ ...files, "pnpm-workspace.yaml": "catalog:\n  web: ^1.0.0\n" })).toEqual([]);
  expect(await beyondLock({ ...files, "pnpm-workspace.yaml": "catalog: {web: '2'}\noverrides: {glob: '9'}" })).toEqual([
    "glob@9.0.0 production transitive",
    "web@2.0.0 production direct",
  ]);
});

test("deno.json is held against deno.lock, which respells ranges", async () => {
  const lock = json({ version: "5", specifiers: { "npm:a@1": "1.2.0" }, npm: { "a@1.2.0": {} } });
  const config = json({ imports: { a: "npm:a@^1.0.0", leaf: "npm:leaf@1" } });
  expect(await beyondLock({ "deno.lock": lock, "deno.json": config })).toEqual(["leaf@1.0.0 production direct"]);
});

test.each([
  ["npm", { peerDependencies: { leaf: "1" } }, 1],
  ["npm", { peerDependencies: { leaf: "1" }, peerDependenciesMeta: { leaf: { optional: true } } }, 0],
  ["yarn-berry", { peerDependencies: { leaf: "1" } }, 0],
  ["npm", { optionalDependencies: { gone: "1" } }, 0],
  ["npm", { dependencies: { web: ">=0.5 <2" } }, 0],
  ["npm", { devDependencies: { web: "0.9.0" } }, 1],
  ["npm", { dependencies: { web: "npm:leaf@^1.0.0" } }, 1],
])("%s with %j fetches %i more", async (name, fields, count) => {
  expect(await beyondLock(changed(name, fields))).toHaveLength(count);
});

test.each([
  {
    ...npmLock({ "": { peerDependencies: { leaf: "1" }, optionalDependencies: {} } }),
    ".npmrc": "legacy-peer-deps=true",
  },
  { "pnpm-lock.yaml": "lockfileVersion: '9.0'\nsettings:\n  autoInstallPeers: false\n" },
])("a peer that is left out on purpose is in step: %j", async (lock) => {
  expect(await beyondLock({ ...lock, "package.json": json({ peerDependencies: { leaf: "1" } }) })).toEqual([]);
});

test.each(["overrides:\n  leaf: '-'\n", "ignoredOptionalDependencies:\n  - leaf\n"])(
  "so is what pnpm's %j drops",
  async (text) => {
    const manifest = json({ optionalDependencies: { leaf: "1" } });
    expect(await beyondLock({ "pnpm-lock.yaml": `lockfileVersion: '9.0'\n${text}`, "package.json": manifest })).toEqual(
      [],
    );
  },
);

test("editing the lockfile's copy of the manifest hides nothing", async () => {
  const manifest = { dependencies: { web: "0.9.0" }, optionalDependencies: { leaf: "1" } };
  const files = {
    ...npmLock({ "": manifest, "node_modules/web": { version: "1.0.0" } }),
    "package.json": json(manifest),
  };
  expect(await beyondLock(files)).toEqual(["leaf@1.0.0 production direct", "web@0.9.0 production direct"]);
});

test.each([
  ["npm", "package-lock.json", '"glob": "^8.0.0"', '"glob": "^8.0.0", "leaf": "1.0.0"', "leaf@1.0.0"],
  ["yarn", "yarn.lock", 'glob "^8.0.0"', 'glob "9.0.0"', "glob@9.0.0"],
])("what an entry of %s needs and has no entry for is checked", async (name, path, from, to, release) => {
  expect(summarise(await inventoryOf(editedSample(name, path, from, to)))).toContain(
    `${release} production transitive`,
  );
});

test.each(["yarn", "yarn-berry"])(
  "%s resolves a changed range anew, and with no registry keeps what fits",
  async (name) => {
    const files = changed(name, { dependencies: { web: ">=1" } });
    expect(await beyondLock(files)).toEqual(["web@2.0.0 production direct"]);
    expect((await inventoryOf(files)).projects).toMatchObject([{ coverage: "complete" }]);
  },
);

test("pnpm-workspace.yaml's overrides replace package.json's", async () => {
  const files = changed("pnpm", { resolutions: { glob: "9.0.0" } });
  expect(await beyondLock({ ...files, "pnpm-workspace.yaml": "overrides:\n  other: 1.0.0\n" })).toEqual([]);
});

test("a dependency on a tarball is in step under a name of the project's choosing", async () => {
  const url = "https://npm.example.com/leaf/-/leaf-1.0.0.tgz";
  const lock = `# yarn lockfile v1\n\n"mine@${url}":\n  version "1.0.0"\n  resolved "${url}#0a"\n`;
  const { projects } = await inventoryOf({ "yarn.lock": lock, "package.json": json({ dependencies: { mine: url } }) });
  expect(projects).toMatchObject([{ coverage: "complete" }]);
});

test("a file: folder's manifest is held too", async () => {
  const files = {
    "yarn.lock": '# yarn lockfile v1\n\n"own@file:own":\n  version "1.0.0"\n\nweb@1:\n  version "1.0.0"\n',
    "package.json": json({ dependencies: { own: "file:own" } }),
    "own/package.json": json({ dependencies: { web: "1", leaf: "1" }, devDependencies: { glob: "9" } }),
  };
  expect(await beyondLock(files)).toEqual(["leaf@1.0.0 unknown direct"]);
});

test("an extraneous entry is left out, unless something needs it", async () => {
  const extraneous = (dependencies) => ({ version: "1.0.0", extraneous: true, dependencies });
  const lock = npmLock({
    "": {},
    "node_modules/a": extraneous({ b: "1" }),
    "node_modules/b": extraneous(),
    "node_modules/c": extraneous(),
  });
  expect(releasesIn(await inventoryOf(lock))).toEqual([]);
  expect(releasesIn(await inventoryOf({ ...lock, "package.json": json({ dependencies: { a: "1" } }) }))).toEqual([
    "a@1.0.0",
    "b@1.0.0",
  ]);
});

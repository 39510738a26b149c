import { expect, test } from "vitest";
import { inventoryOf, json, outcomeOf } from "../support/inventory.ts";

const [OWN, MIRROR] = ["https://own.example.com", "https://mirror.example.com"];
const SUM = "ab".repeat(32);

const crate = (name, source) =>
  `[[package]]\nname = "${name}"\nversion = "1.0.0"\nsource = "${source}"\nchecksum = "${SUM}"\n`;
const gems = (remote, ...names) =>
  `GEM\n  remote: ${remote}/\n  specs:\n${names.map((name) => `    ${name} (1.0.0)\n`).join("")}\n`;
const hosted = (name, url) =>
  `  ${name}:\n    description: {name: ${name}, url: "${url}", sha256: ${SUM}}\n    source: hosted\n    version: 1.0.0\n`;
const hex = (name, repository) => `"${name}": {:hex, :${name}, "1.0.0", "x", [:mix], [], "${repository}", "${SUM}"},\n`;
const pods = (repos) => `PODS:\n  - a (1.0.0)\n  - b (1.0.0)\nSPEC REPOS:\n${repos}\nCOCOAPODS: 1.15.0\n`;
const CRATES_IO = "registry+https://github.com/rust-lang/crates.io-index";

test.each([
  [{ "Cargo.lock": crate("a", `sparse+${OWN}`) + crate("b", CRATES_IO) }, ["a"]],
  [{ "Cargo.lock": crate("a", `sparse+${MIRROR}`) + crate("b", `sparse+${MIRROR}`) }, []],
  [{ "Cargo.toml": '[dependencies]\na = { version = "=1.0.0", registry = "own" }\nb = "=1.0.0"\n' }, ["a"]],
  [{ "Gemfile.lock": `${gems(OWN, "a", "part")}${gems(MIRROR, "b", "c")}DEPENDENCIES\n  a!\n  b\n` }, ["a", "part"]],
  [{ "Gemfile.lock": `${gems(MIRROR, "a", "b")}DEPENDENCIES\n  a!\n` }, []],
  [{ Gemfile: `source "${MIRROR}"\nsource "${OWN}" do\n  gem "a", "1.0"\nend\ngem "b", "1.0"\n` }, ["a"]],
  [{ "pubspec.lock": `packages:\n${hosted("a", OWN)}${hosted("b", "https://pub.dev")}` }, ["a"]],
  [{ "pubspec.lock": `packages:\n${hosted("a", MIRROR)}${hosted("b", MIRROR)}` }, []],
  [
    { "pubspec.lock": `packages:\n${hosted("a", OWN)}`, "pubspec.yaml": `dependencies:\n  a: {hosted: "${OWN}"}\n` },
    ["a"],
  ],
  [{ "mix.lock": `%{${hex("a", "hexpm:acme")}${hex("b", "hexpm")}}` }, ["a"]],
  [{ "mix.exs": '[{:a, "1.0.0", organization: "acme"}, {:b, "1.0.0"}]' }, ["a"]],
  [{ "Podfile.lock": pods(`  "${OWN}/Specs.git": [a]\n  trunk: [b]`) }, ["a"]],
  [{ "Podfile.lock": pods(`  "${MIRROR}/Specs.git": [a, b]`) }, []],
])("%j ties %j to a registry of its own", async (files, expected) => {
  const { packages } = await inventoryOf(files);
  expect(packages.length).toBeGreaterThan(0);
  expect(packages.filter(({ ownRegistry }) => ownRegistry).map(({ name }) => name)).toEqual(expected);
});

test.each([
  ["Cargo.lock", crate("a", `sparse+${MIRROR}/index/`), { host: "mirror.example.com", checksums: [`sha256:${SUM}`] }],
  ["Cargo.lock", crate("a", `git+${OWN}/a#0a`), { fromGit: true }],
  [
    "Gemfile.lock",
    `${gems("https://u:p@example.com", "a")}DEPENDENCIES\nCHECKSUMS\n  a (1.0.0-java) sha256=${SUM}\n`,
    { host: "example.com", checksums: [`sha256:${SUM}`] },
  ],
  ...["#@", "?@", "\\@"].map((trick) => [
    "Gemfile.lock",
    `${gems(`${OWN}${trick}rubygems.org`, "a")}DEPENDENCIES\n`,
    { host: "own.example.com" },
  ]),
  ["Gemfile.lock", `${gems("https://rubygems.org@x@example.com", "a")}DEPENDENCIES\n`, { host: "example.com" }],
  ["Gemfile.lock", `${gems(OWN, "a").replace("GEM", "GIT")}DEPENDENCIES\n`, { fromGit: true }],
  ["pubspec.lock", `packages:\n${hosted("a", MIRROR)}`, { host: "mirror.example.com", checksums: [`sha256:${SUM}`] }],
  [
    "pubspec.lock",
    "packages:\n  a: {source: git, version: 1.0.0}\n  flutter: {source: sdk, version: 0.0.0}\n",
    { fromGit: true },
  ],
  ["mix.lock", `%{${hex("a", "hexpm")}}`, { checksums: [`sha256:${SUM}`] }],
  [
    "composer.lock",
    json({ packages: [{ name: "x/a", version: "1.0.0", dist: { url: OWN, shasum: "0a" } }] }),
    { host: "own.example.com", checksums: ["sha1:0a"] },
  ],
])("%s gives its traits: %j", async (file, text, traits) => {
  expect((await inventoryOf({ [file]: text })).packages).toMatchObject([traits]);
});

test.each([
  [`repos/x/a/zipball/${"1a".repeat(20)}`, "x/a@v2.0"],
  ["x/a/archive/refs/tags/2.0.0.zip", "x/a@v2.0"],
  ["x/a/archive/refs/tags/1.4.0.zip", "x/a@1.4.0"],
  ["repos/x/a/zipball/v1.4.0", "x/a@v1.4.0"],
  ["dists/x/other/1.4.0.0/r0a.zip", "x/other@1.4.0"],
])("Composer's address %s is %s", async (path, expected) => {
  const packages = [{ name: "x/a", version: "v2.0", dist: { url: `https://example.com/${path}` } }];
  expect(await outcomeOf({ "composer.lock": json({ packages }) })).toEqual([expected]);
});

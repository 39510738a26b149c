import { expect, test } from "vitest";
import { inventoryOf } from "../support/inventory.ts";

test.each([
  ["MODULE.bazel", 'bazel_dep(name = "a", version = "1.0")', "bazel"],
  ["WORKSPACE", 'load("@a//:b.bzl", "c")', "bazel"],
  ["a.cabal", "library\n  Build-Depends: base", "hackage"],
  ["package.yaml", "dependencies:\n- base >= 4", "hackage"],
  ["renv.lock", '{"Packages": {"a": {"Package": "a"}}}', "cran"],
  ["DESCRIPTION", "Package: a\nImports: b", "cran"],
  ["project.clj", "(defproject a :dependencies [[b]])", "maven"],
  ["deps.edn", '{:deps {a/b {:mvn/version "1"}}}', "maven"],
  ["ivy.xml", '<dependency org="a" name="b" rev="1"/>', "maven"],
  ["build.mill", 'def mvnDeps = Seq(mvn"a:b:1")', "maven"],
  ["rebar.config", "{deps, [a]}.", "hex"],
  ["gleam.toml", '[dependencies]\na = "1"', "hex"],
  ["paket.dependencies", "nuget A", "nuget"],
  ["vcpkg.json", '{"dependencies": ["a"]}', "vcpkg"],
  ["Cartfile", 'github "a/b"', "swift"],
  ["Gopkg.lock", "[[projects]]", "golang"],
  ["glide.lock", "imports:\n- name: a", "golang"],
  ["a.opam", 'depends: ["b"]', "opam"],
  ["cpanfile", "requires 'A';", "cpan"],
  ["Project.toml", '[deps]\nA = "0a"', "julia"],
])("%s is a project with no coverage, unless it asks for nothing", async (path, text, ecosystem) => {
  const reasons = [expect.stringContaining("SBOM")];
  expect((await inventoryOf({ [path]: text })).projects).toMatchObject([
    { path, ecosystem, coverage: "none", reasons },
  ]);
  expect((await inventoryOf({ [path]: "# nothing\n" })).projects).toEqual([]);
});

test("an SBOM beside it stands for it only when it holds packages of its kind", async () => {
  const beside = async (purl) => (await inventoryOf({ "a.cabal": "build-depends: b", "purls.txt": purl })).projects;
  expect(await beside("pkg:hackage/b@1.0")).toMatchObject([{ coverage: "complete" }]);
  expect(await beside("pkg:npm/b@1.0.0")).toMatchObject([{ coverage: "partial" }]);
});

test("two files of one project count once", async () => {
  const { projects } = await inventoryOf({ "MODULE.bazel": "bazel_dep()", WORKSPACE: "load()" });
  expect(projects).toMatchObject([{ path: "MODULE.bazel" }]);
});

test.each([
  ["WORKSPACE", 'load("@a//:b.bzl", "c")', { "MODULE.bazel": "# Bazel made this file.\n" }],
  ["a.cabal", "build-depends: base", { "package.yaml": 'dependencies:\n  base: ">=4"\n' }],
])("%s counts when the file that would stand for it shows nothing", async (path, text, neighbour) => {
  expect((await inventoryOf({ [path]: text, ...neighbour })).projects).toMatchObject([{ path, coverage: "none" }]);
});

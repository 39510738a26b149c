import { expect, test } from "vitest";
import { editor } from "../../../../src/ecosystems/jvm/maven/editor.ts";
import { maven } from "../../../../src/ecosystems/jvm/maven/manager.ts";
import { sourceFile } from "../../../../src/inventory/source-file.ts";
import { inventoryOf, memoryTree } from "../../../support/inventory.ts";
import { editedFiles, releaseQuestions } from "../../../support/moves.ts";
import { manages, mavenRepository, modules, needs, parent, pom, properties } from "../../../support/poms.ts";

const RELEASES = {
  "g:x:1.1": "",
  "g:x:1.2": "",
  "g:x:1.3": "",
  "g:bom:1.1": manages("g:x:1.1"),
  "g:bom:1.2": manages("g:x:1.2"),
  "far:base:5": properties({ "x.version": "1.1" }) + manages("g:bom:${x.version}:import:pom"),
  "far:fixed:5.0": manages("g:x:1.1"),
  "far:fixed:5.1": manages("g:x:1.2"),
  "far:lib:1.0": needs("g:x:1.1"),
  "far:lib:1.1": needs("g:x:1.1"),
  "far:lib:1.2-rc1": needs("g:x:1.2"),
  "far:lib:1.2": needs("g:x:1.2"),
  "far:lib:1.3": needs("g:x:1.3"),
  "far:slow:1": needs("g:x:1.1"),
  "far:slow:2": needs("g:x:1.2"),
  "far:stuck:1": needs("g:x:1.1"),
};

/** Moves g:x from 1.1 to 1.2, and gives the revision with the files after it. */
async function fix(files, registries = mavenRepository(RELEASES), blocked = []) {
  const found = (await inventoryOf(files, { registries })).packages.find(
    (p) => p.name === "g:x" && p.version === "1.1",
  );
  const path = found.project ?? found.file;
  const file = sourceFile({ path, isIncluded: false }, files[path], memoryTree(files), []);
  const move = { package: found, to: "1.2", paths: [["pkg:maven/far/lib@1.0"]] };
  const revision = await editor(file, { ...move, ...releaseQuestions("maven", registries, blocked) }, registries);
  const after = { ...files, ...editedFiles(files, path, revision.edits) };
  return { ...revision, after };
}

test.each([
  ["a version", needs("g:x:1.1"), ["1.1", "1.2"], "raise"],
  ["a version beside a comment", needs("g:x:<!-- 1.1 --> 1.1 "), ["> 1.1 ", "> 1.2 "], "raise"],
  ["a pin", needs("g:x:[1.1]"), ["1.1", "1.2"], "raise"],
  ["a range", needs("g:x:[1.0,1.2)"), ["1.0,1.2", "1.2,1.3"], "raise"],
  [
    "the last of a chain of properties",
    properties({ a: "${b}", b: "1.1" }) + needs("g:x:${a}"),
    ["1.1", "1.2"],
    "raise",
  ],
  ["the project's management", manages("g:x:1.1") + needs("far:stuck:1"), ["1.1", "1.2"], "raise"],
  ["a BOM that is released with it", manages("g:bom:1.1:import:pom") + needs("g:x"), ["1.1", "1.2"], "raise"],
  ["the dependency that brings it in", needs("far:lib:1.0"), ["1.0", "1.2"], "parent"],
  ["a parent that has no property for it", parent("far:fixed:5.0") + needs("g:x"), ["5.0", "5.1"], "parent"],
])("changes %s and nothing else", async (_, content, [from, to], kind) => {
  const text = pom("own:app:7", content);
  expect(await fix({ "pom.xml": text })).toMatchObject({ kind, after: { "pom.xml": text.replace(from, to) } });
});

test("works with no registry", async () => {
  const { after } = await fix({ "pom.xml": pom("own:app:7", needs("g:x:1.1")) }, mavenRepository({}));
  expect(after["pom.xml"]).toContain("1.2");
});

test("tells that a dependent moves, though into another major version", async () => {
  const { pins } = await fix({ "pom.xml": pom("own:app:7", needs("far:slow:1")) });
  expect(pins.map(({ name, from, to }) => `${name} ${from} ${to}`)).toEqual(["g:x 1.1 1.2", "far:slow 1 2"]);
});

test.each([
  [["far:lib@1.2"], /far:lib to 1\.3/],
  [["far:lib@1.2", "far:lib@1.3"], /<dependencyManagement>/],
])("a dependent never moves to a release that is blocked: %j", async (blocked, summary) => {
  const files = { "pom.xml": pom("own:app:7", needs("far:lib:1.0")) };
  expect((await fix(files, mavenRepository(RELEASES), blocked)).summary).toMatch(summary);
});

test("changes maven.config where that wins over the POM", async () => {
  const files = {
    ".mvn/maven.config": "-B -Dv=1.1\n",
    "pom.xml": pom("own:app:7", properties({ v: "1.3" }), needs("g:x:${v}")),
  };
  expect((await fix(files)).after).toEqual({ ...files, ".mvn/maven.config": "-B -Dv=1.2\n" });
});

test.each([
  ["", "\n\t<properties>\n\t\t<x.version>1.2</x.version>\n\t</properties>"],
  ["\n\t<properties/>", "\n\t<properties>\n\t\t<x.version>1.2</x.version>\n\t</properties>"],
  [
    "\n\t<properties>\n\t\t<a>1</a> <!-- a -->\n\t</properties>",
    "\n\t<properties>\n\t\t<a>1</a> <!-- a -->\n\t\t<x.version>1.2</x.version>\n\t</properties>",
  ],
])("sets a published parent's own property in the root POM (%#)", async (before, after) => {
  const root = (own) =>
    `<project>\n\t${parent("far:base:5")}\n\t<artifactId>all</artifactId>\n\t${modules("web")}${own}\n\t<build/>\n</project>`;
  const web = pom(":web", parent("far:all:5"), needs("far:stuck:1"));
  expect(await fix({ "pom.xml": root(before), "web/pom.xml": web })).toMatchObject({
    summary: "Set the property x.version to 1.2.",
    after: { "pom.xml": root(after), "web/pom.xml": web },
  });
});

test("overrides last, in the shared parent unless that takes another module's copy down", async () => {
  const files = (other) => ({
    "pom.xml": pom("own:all:7", modules("a", "b")),
    "a/pom.xml": pom(":a", parent("own:all:7"), needs("far:stuck:1")),
    "b/pom.xml": pom(":b", parent("own:all:7"), needs(other)),
  });
  const [shared, narrow] = [await fix(files("far:lib:1.0")), await fix(files("far:lib:1.3"))];
  expect([shared.kind, shared.edits[0].path, narrow.edits[0].path]).toEqual(["override", "../pom.xml", "pom.xml"]);
  const { packages } = await inventoryOf(narrow.after, { registries: mavenRepository(RELEASES) });
  expect(packages.filter(({ name }) => name === "g:x").map(({ version }) => version)).toEqual(["1.2", "1.3"]);
});

test.each([
  [{ versionProperty: "x.version" }, "<x.version>1.2</x.version>"],
  [{ declarations: [{ range: "1.1" }] }, "<version>1.2</version>"],
  [
    { declarations: [{}] },
    "<dependency><groupId>g</groupId><artifactId>x</artifactId><version>1.2</version></dependency>",
  ],
])("the advice names the same place (%#)", (change, edit) => {
  expect(maven.upgrade({ name: "g:x", to: "1.2", declarations: [], ...change }).edit).toBe(edit);
});

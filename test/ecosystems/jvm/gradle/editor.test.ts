import { expect, test } from "vitest";
import { edit as editCatalog } from "../../../../src/ecosystems/jvm/gradle/catalog-alone.ts";
import { edit } from "../../../../src/ecosystems/jvm/gradle/editor.ts";
import { edit as editSbt } from "../../../../src/ecosystems/jvm/sbt/editor.ts";
import { sourceFile } from "../../../../src/inventory/source-file.ts";
import { repositoryOf } from "../../../support/gradle.ts";
import { inventoryOf, memoryTree } from "../../../support/inventory.ts";
import { editedFiles, releaseQuestions } from "../../../support/moves.ts";

const RELEASES = {
  "g:c:1.0": [],
  "g:c:2.1": [],
  "g:twin:1.0": [],
  "g:stuck:1": ["g:c:1.0"],
  "g:up:1.0": ["g:c:1.0"],
  "g:up:1.1": ["g:c:1.0"],
  "g:up:1.2": ["g:c:2.1"],
  "g:up:1.3": ["g:c:2.1"],
  "g:bom:1": { xml: "<properties><c.version>1.0</c.version></properties>", manages: ["g:c:${c.version}"] },
};
const deps = (text) => `dependencies { ${text} }\n`;
const SPRING = `dependencyManagement { imports { mavenBom("g:bom:1") } }\n${deps('api("g:stuck:1")')}`;

/** The kind of the revision and the files that it changes. The project must then take the new version. */
async function fixed(files, editor = edit, blocked = []) {
  const [path] = Object.keys(files);
  const registries = repositoryOf(RELEASES);
  const copies = async (project) =>
    (await inventoryOf(project, { registries })).packages.filter((p) => p.name === "g:c");
  const move = {
    package: (await copies(files))[0],
    to: "2.1",
    paths: [["pkg:maven/g/up@1.0"], ["pkg:maven/g/stuck@1"]],
    ...releaseQuestions("maven", registries, blocked),
  };
  const { kind, edits } = await editor(sourceFile({ path }, files[path], memoryTree(files)), move, registries);
  const changed = editedFiles(files, path, edits);
  expect((await copies({ ...files, ...changed })).map((p) => p.version)).toEqual(["2.1"]);
  return [kind, changed];
}

const CATALOG = "gradle/libs.versions.toml";

test.each([
  [{ "build.gradle": deps("api 'g:c:«1.0»' /* 1.0 */") }],
  [{ "build.gradle": deps("api group: 'g', name: 'c', version: '«1.0»'; api 'g:twin:1.0'") }],
  [{ "build.gradle": deps("api 'g:stuck:1'; constraints { api 'g:c:«1.0»!!' }") }],
  [{ "build.gradle": `configurations.all { resolutionStrategy.force 'g:c:«1.0»' }\n${deps("api 'g:stuck:1'")}` }],
  [{ "build.gradle": deps("api 'g:c:[1,3)!!«1.0»'") }],
  [{ "build.gradle.kts": `val v = "«1.0»"\n${deps('api("g:c:$v")')}` }],
  [{ "build.gradle": deps('api "g:c:$v"'), "gradle.properties": "w=1.0\nv = «1.0»\n" }],
  [
    {
      "build.gradle": deps("api libs.c"),
      [CATALOG]: '[versions]\nb = "1.0"\nc = "«1.0»"\n[libraries]\nc = { module = "g:c", version.ref = "c" }',
    },
  ],
  [{ "build.gradle": deps("api libs.c"), [CATALOG]: "[libraries]\nc = 'g:c:«1.0»'" }],
  [{ "build.gradle": `${SPRING}ext['c.version'] = '«1.0»'` }],
  [{ [CATALOG]: '[libraries]\nc = { module = "g:c", version = { strictly = "«1.0»" } }' }, editCatalog],
  [{ "build.sbt": 'val v = "«1.0»"\nlibraryDependencies += "g" % "c" % v' }, editSbt],
])("only the version changes, where it is set: %j", async (marked, editor = edit) => {
  const filled = (version, entries) =>
    Object.fromEntries(entries.map(([path, text]) => [path, text.replace("«1.0»", version)]));
  const entries = Object.entries(marked);
  expect(await fixed(filled("1.0", entries), editor)).toEqual([
    "raise",
    filled(
      "2.1",
      entries.filter(([, text]) => text.includes("«")),
    ),
  ]);
});

test("a prefix stays a prefix", async () => {
  expect(await fixed({ "build.gradle": deps("api 'g:c:1.+'") })).toEqual([
    "raise",
    { "build.gradle": deps("api 'g:c:2.+'") },
  ]);
});

test.each([
  [[], "1.2"],
  [["g:up@1.2"], "1.3"],
])("a dependent moves to its lowest release that lets the fix in, past %j", async (blocked, version) => {
  expect(await fixed({ "build.gradle": deps("api 'g:up:1.0'") }, edit, blocked)).toEqual([
    "parent",
    { "build.gradle": deps(`api 'g:up:${version}'`) },
  ]);
});

test.each([
  ["build.gradle", deps("api 'g:stuck:1'"), 'dependencies { constraints { implementation("g:c:2.1") } }'],
  [
    "build.gradle",
    `def v = '1.0'\n${deps('api "g:c:$v", "g:twin:$v"')}`,
    'dependencies { constraints { implementation("g:c:2.1") } }',
  ],
  [
    "build.gradle",
    deps("api enforcedPlatform('g:bom:1'); api 'g:c'"),
    'configurations.all { resolutionStrategy.force("g:c:2.1") }',
  ],
  ["build.gradle", SPRING, 'ext["c.version"] = "2.1"'],
  ["build.gradle.kts", SPRING, 'extra["c.version"] = "2.1"'],
])("an override is the last resort: %s %s", async (path, script, line) => {
  expect(await fixed({ [path]: script })).toEqual(["override", { [path]: `${script}\n${line}\n` }]);
});

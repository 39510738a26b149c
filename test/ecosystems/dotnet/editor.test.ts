import { expect, test } from "vitest";
import { editLockfile, editPackagesConfig, editProject } from "../../../src/ecosystems/dotnet/editor.ts";
import { sourceFile } from "../../../src/inventory/source-file.ts";
import { memoryTree } from "../../support/inventory.ts";
import { editedFiles, releaseQuestions } from "../../support/moves.ts";
import { feed, project, props, references, restored } from "./feeds.ts";

const RELEASES = {
  "A@1.0.0": "C@1.0",
  "A@1.1.0": "C@1.0",
  "A@1.2.0": "C@2.0",
  "A@2.0.0": "C@2.0",
  "B@1.0.0": "C@1.0",
  "C@1.0.0": "",
  "C@2.0.0": "",
};
const APP = "App/App.csproj";
const CENTRAL = "Directory.Packages.props";

/** Moves C from 1.0.0 to 2.0.0. */
async function fixed(files, { through = ["C"], path = APP, editor = editProject, blocked = [] } = {}) {
  const move = {
    package: { name: "C", version: "1.0.0" },
    to: "2.0.0",
    paths: through.map((name) => [`pkg:nuget/${name}@1.0.0`]),
    ...releaseQuestions("nuget", feed(RELEASES), blocked),
  };
  const revision = await editor(sourceFile({ path }, files[path], memoryTree(files)), move, feed(RELEASES));
  const after = { ...files, ...editedFiles(files, path, revision?.edits) };
  return { kind: revision?.kind, after };
}

test.each([
  ["1.0", "2.0.0"],
  ["[1.0.0]", "[2.0.0]"],
  ["[1.0,3.0)", "[2.0.0,3.0)"],
  ["(0.9,2.0)", "[2.0.0,3.0.0)"],
  ["1.*", "2.*"],
  ["1.0.*", "2.0.*"],
])("%s becomes %s", async (before, after) => {
  expect(await fixed({ [APP]: project(references(`C@${before}`)) })).toEqual({
    kind: "raise",
    after: { [APP]: project(references(`C@${after}`)) },
  });
});

test.each([
  [
    "an element",
    (v) => ({ [APP]: project(`<PackageReference Include="C"><Version> ${v} <!-- 1 --></Version></PackageReference>`) }),
  ],
  [
    "an attribute among others",
    (v) => ({ [APP]: project(`<PackageReference Label=" Version='1'" version = '${v}'\n Include="C"/>`) }),
  ],
  [
    "a property behind another",
    (v) => ({ [APP]: project(references("C@$(X)")), "Directory.Build.props": props("", `<Y>${v}</Y><X>$(Y)</X>`) }),
  ],
  [
    "a central version",
    (v) => ({
      [APP]: project('<PackageReference Include="C" />'),
      [CENTRAL]: props(references(`C@${v}`, "PackageVersion")),
    }),
  ],
  [
    "an update",
    (v) => ({
      [APP]: project(references("C@0.1")),
      "Directory.Build.targets": props(`<PackageReference Update="C" Version="${v}"/>`),
    }),
  ],
])("only the version changes in %s", async (_, files) => {
  expect((await fixed(files("1.0.0"))).after).toEqual(files("2.0.0"));
});

test("a lockfile's package is edited in its project", async () => {
  const path = "App/packages.lock.json";
  const { after } = await fixed({ [APP]: project(references("C@1.0")), [path]: "{}" }, { path, editor: editLockfile });
  expect(after).toEqual({ [APP]: project(references("C@2.0.0")), [path]: "{}" });
});

test("a floating version that allows the fix needs no edit", async () => {
  expect((await fixed({ [APP]: project(references("C@*")) })).kind).toBeUndefined();
});

test.each([
  [[], "1.2.0"],
  [["A@1.2.0"], "2.0.0"],
])("a parent rises to its lowest release that brings the fix in, past %j", async (blocked, version) => {
  expect(await fixed({ [APP]: project(references("a@1.0")) }, { through: ["A"], blocked })).toEqual({
    kind: "parent",
    after: { [APP]: project(references(`a@${version}`)) },
  });
});

const central = (needs, properties) => ({
  [APP]: project('<PackageReference Include="B" />\n'),
  [CENTRAL]: props(references(needs, "PackageVersion"), properties),
});
const PINNING = "<CentralPackageTransitivePinningEnabled>true</CentralPackageTransitivePinningEnabled>";

test.each([
  ["a plain project", { [APP]: project(references("B@1.0")) }, [APP]],
  ["central versions", central("B@1.0 D@1.0"), [APP, CENTRAL]],
  ["a central version that is not used yet", central("B@1.0 C@1.0"), [APP, CENTRAL]],
  ["pinning", central("B@1.0", PINNING), [CENTRAL]],
])("with no such release, an override does it, in %s", async (_, files, changed) => {
  const { kind, after } = await fixed(files, { through: ["B"] });
  expect([kind, await restored(after, feed(RELEASES))]).toEqual(["override", "B@1.0.0 C@2.0.0"]);
  expect(Object.keys(files).filter((path) => files[path] !== after[path])).toEqual(changed);
});

test("packages.config changes with the project's paths", async () => {
  const path = "App/packages.config";
  const files = (v) => ({
    [path]: `<packages><package id="C" version="${v}" /><package id="BC" version="1.0.0" /></packages>`,
    [APP]: `<Project><HintPath>..\\packages\\C.${v}\\lib\\C.dll;..\\packages\\BC.1.0.0\\lib</HintPath></Project>`,
  });
  expect((await fixed(files("1.0.0"), { path, editor: editPackagesConfig })).after).toEqual(files("2.0.0"));
});

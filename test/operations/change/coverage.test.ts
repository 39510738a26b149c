import { describe, expect, test } from "vitest";
import { diskTree } from "../../../src/files/disk.ts";
import { folder, writeFiles } from "../../support/folders.ts";
import { clone, git, repository } from "../../support/git.ts";
import { packageLock, sbom } from "../../support/projects.ts";
import { changed, scanned, waiverConfig } from "../../support/scans.ts";

const LOCK = "package-lock.json";
const CONFIG = ".exploit-gate.yml";
const SAFE = packageLock(["plain@1.0.0"]);
const BAD = packageLock(["plain@1.0.0", "shell-runner@1.0.0"]);
const PIN = "path-walker==0.9.1\n";
const UNREADABLE = "[requires]\nzlib/[>=1.2]\n";

// biome-ignore format: a table
test.each([
  ["leaves a broken file alone", { [LOCK]: SAFE, [`x/${LOCK}`]: "{" }, { "a.md": "" }, "pass"],
  ["edits a broken file", { [LOCK]: SAFE, [`x/${LOCK}`]: "{" }, { [`x/${LOCK}`]: "{ " }, "incomplete"],
  ["adds a manifest beside a broken file", { [LOCK]: SAFE, [`x/${LOCK}`]: "{" }, { "x/package.json": "{}" }, "incomplete"],
  ["leaves ranges alone", { "requirements.txt": "a>=1" }, { "a.md": "" }, "pass"],
  ["edits ranges", { "requirements.txt": "a>=1" }, { "requirements.txt": "a>=2" }, "incomplete"],
  ["has no dependencies", {}, { "a.md": "" }, "pass"],
  ["splits requirements", { "requirements.txt": `a==1\n${PIN}` }, { "requirements.txt": "a==1\n-r r/base.in", "r/base.in": PIN }, "pass"],
  ["moves a pin to another project", { "a/requirements.txt": `a==1\n${PIN}`, "b/requirements.txt": "b==1" }, { "a/requirements.txt": "a==1", "b/requirements.txt": `b==1\n${PIN}` }, "fail"],
  ["merges a deleted project into another", { "a/requirements.txt": PIN, "b/requirements.txt": "b==1" }, { "a/requirements.txt": null, "b/requirements.txt": `b==1\n${PIN}` }, "fail"],
  ["takes a finding out of its waiver's path", { [`old/${LOCK}`]: BAD, [CONFIG]: waiverConfig({ path: "old/**" }) }, { [`old/${LOCK}`]: null, [`new/${LOCK}`]: BAD }, "fail"],
  ["links to a folder that looks installed", { [LOCK]: SAFE }, { [`node_modules/x/${LOCK}`]: BAD, app: { linkTo: "node_modules/x" } }, "fail"],
  ["links to a folder that is scanned anyway", { [`a/${LOCK}`]: BAD }, { b: { linkTo: "a" }, "a/up": { linkTo: ".." } }, "pass"],
])("a change that %s", async (_, base, changes, verdict) => {
  expect((await changed(base, changes)).verdict).toBe(verdict);
});

test("under unchecked, an edit to a file that can't be read in full is new", async () => {
  const base = { [LOCK]: SAFE, "c/conanfile.txt": UNREADABLE };
  const verdictOf = async (changes) => (await changed(base, changes, { failOn: ["unchecked"] })).verdict;
  expect([await verdictOf({ "a.md": "" }), await verdictOf({ "c/conanfile.txt": `${UNREADABLE}# more` })]).toEqual([
    "pass",
    "fail",
  ]);
});

test("an edit in a folder that is left out is pointed out, and fixes nothing", async () => {
  const base = { [LOCK]: SAFE, [`web/${LOCK}`]: BAD, [`test/old/${LOCK}`]: SAFE, [CONFIG]: "exclude: [test]" };
  const report = await changed(base, {
    [`web/${LOCK}`]: null,
    [`test/web/${LOCK}`]: BAD,
    [`node_modules/a/${LOCK}`]: SAFE,
  });
  expect(report.diagnostics.map(({ code, file }) => `${code} ${file}`)).toEqual([
    `unscanned-change node_modules/a/${LOCK}`,
    `unscanned-change test/web/${LOCK}`,
  ]);
  expect([report.fixed, report.summary.excluded]).toEqual([[], 2]);
});

test("nothing is fixed in a project that is seen in part", async () => {
  const report = await changed(
    { "requirements.txt": `a==1\n${PIN}` },
    { "requirements.txt": "a==1\n" },
    { resolve: "off" },
  );
  expect([report.fixed, report.projects[0].coverage]).toEqual([[], "partial"]);
});

test("a full scan of nothing passes only when told", async () => {
  const [plain, told] = [await scanned({ "a.md": "" }), await scanned({ "a.md": "" }, { allowEmpty: true })];
  expect([plain.codes, told.verdict]).toEqual([["no-dependency-files"], "pass"]);
});

test("an SBOM of Actions alone stands for no project", async () => {
  const report = await scanned({
    "bom.json": sbom(["pkg:githubactions/acme/setup@v1.0.0"]),
    "conanfile.txt": UNREADABLE,
  });
  expect([report.projects.map(({ path }) => path), report.verdict]).toEqual([["conanfile.txt"], "incomplete"]);
});

describe("what is tracked and not checked out", () => {
  const files = { [`a/${LOCK}`]: SAFE, [`b/${LOCK}`]: BAD };

  test("is read from git", async () => {
    const root = repository(files);
    git(root, "sparse-checkout", "set", "a");
    expect((await scanned(root)).findings).toMatchObject([{ package: { file: `b/${LOCK}` } }]);
  });

  test("is an error in a partial clone", async () => {
    const origin = repository(files);
    git(origin, "config", "uploadpack.allowFilter", "true");
    const root = clone(origin, "--filter=blob:none", "--sparse");
    git(root, "sparse-checkout", "set", "a");
    expect((await scanned(root)).diagnostics).toMatchObject([{ code: "not-checked-out", file: `b/${LOCK}` }]);
  });

  test("is named when it is a submodule", async () => {
    const modules = '[submodule "a"]\n\tpath = a\n[submodule "b"]\n\tpath = "libs/b"\n';
    const { unchecked, projects } = await scanned({ ".gitmodules": modules, [`a/${LOCK}`]: SAFE });
    expect(unchecked).toMatchObject([{ name: "libs/b", line: 4 }]);
    expect(projects.map(({ coverage }) => coverage)).toEqual(["none", "complete"]);
  });
});

test("a change whose files git can't list never passes", async () => {
  const root = repository({ [LOCK]: SAFE });
  writeFiles(root, { ".git/index": "damaged" });
  expect(await scanned(root, { base: "main" })).toMatchObject({ verdict: "incomplete", codes: ["base-unavailable"] });
});

test("a base of the caller's own needs no working git", async () => {
  const root = repository({ [LOCK]: BAD });
  writeFiles(root, { ".git/index": "damaged" });
  const base = async () => ({ commit: "1".repeat(40), tree: diskTree(folder({ [LOCK]: BAD })) });
  expect(await scanned(root, { base })).toMatchObject({ verdict: "pass", codes: [] });
});

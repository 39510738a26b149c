import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { diskTree } from "../../../src/files/disk.ts";
import { movedFiles } from "../../../src/policy/moves.ts";
import { render } from "../../../src/reports/formats.ts";
import { folder, writeFiles } from "../../support/folders.ts";
import { clone, commit, git, repository } from "../../support/git.ts";
import { packageLock, sbom } from "../../support/projects.ts";
import { changed, idsWith, scanned, waiverConfig } from "../../support/scans.ts";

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

describe("an earlier report", () => {
  const OLD = "pkg:npm/shell-runner@1.0.0";
  const reportOn = async (files) => render("json", await scanned(files));

  test("is the base of what the build makes, beside git's", async () => {
    const root = repository({ [LOCK]: BAD });
    writeFiles(root, { "main.json": await reportOn({ "bom.json": sbom([OLD]) }) });
    writeFiles(root, { "bom.json": sbom([OLD, "pkg:pypi/path-walker@0.9.1"]) });
    const report = await scanned(root, { base: "main", baseline: "main.json" });
    expect([idsWith(report, "blocking"), report.summary.existing]).toEqual([["CVE-2090-1004"], 2]);
    rmSync(join(root, "main.json"));
    await expect(scanned(root, { baseline: "main.json" })).rejects.toThrow("no such baseline");
  });

  test("opens when it has no projects, and not when it is cut short", async () => {
    const { projects: _, ...first } = JSON.parse(await reportOn({ "bom.json": sbom([OLD]) }));
    const root = folder({ "bom.json": sbom([OLD]), "a.json": JSON.stringify(first), "b.json": '{"schemaVersion":1' });
    expect((await scanned(root, { baseline: "a.json" })).verdict).toBe("pass");
    await expect(scanned(root, { baseline: "b.json" })).rejects.toThrow("cut short");
  });

  async function proposing(changes) {
    const root = repository({ [LOCK]: SAFE });
    const report = await reportOn({ "bom.json": sbom([OLD]) });
    git(root, "switch", "--create", "topic");
    commit(root, { "bom.json": sbom([OLD]), ...changes(report) });
    return { root, report };
  }

  // On a file system that tells the spellings apart, the file is put where another would show it.
  test.each([
    ["as it is named", "ci/main.json", (report) => ({ "ci/main.json": report })],
    ["in another case", "ci/main.json", (report) => ({ "CI/Main.json": report })],
    ["in another normal form", "caf\u00e9.json", (report) => ({ "cafe\u0301.json": report })],
    ["behind a linked folder", "ci/main.json", () => ({ ci: { linkTo: "." } })],
  ])("can't come with the change %s", async (_, baseline, changes) => {
    const { root, report } = await proposing(changes);
    writeFiles(root, { [baseline]: report });
    await expect(scanned(root, { base: "main", baseline })).rejects.toThrow("the change itself may have added it");
  });

  test("can't come with the change in a submodule", async () => {
    const { root, report } = await proposing(() => ({}));
    git(root, "update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},ci`);
    writeFiles(root, { "ci/main.json": report });
    await expect(scanned(root, { base: "main", baseline: "ci/main.json" })).rejects.toThrow("may have added it");
  });

  test("can't come with the change, and nor can a config, by a path that leads in through a link", async () => {
    const { root } = await proposing((report) => ({ "main.json": report, "lax.yml": "fail-on: none" }));
    const link = join(folder(), "link");
    symlinkSync(root, link);
    await expect(scanned(root, { base: "main", baseline: join(link, "main.json") })).rejects.toThrow("may have added");
    expect((await scanned(root, { base: "main", config: join(link, "lax.yml") })).verdict).toBe("fail");
  });

  test("is not believed when the base can't be had, or comes with no word on what the change holds", async () => {
    const { root } = await proposing((report) => ({ "main.json": report }));
    expect((await scanned(root, { base: "missing", baseline: "main.json" })).verdict).toBe("fail");
    rmSync(join(root, ".git"), { recursive: true });
    const base = async () => ({ commit: "1".repeat(40), tree: diskTree(folder()) });
    await expect(scanned(root, { base, baseline: "main.json" })).rejects.toThrow("may have added it");
  });
});

test("a change whose files git can't list never passes", async () => {
  const root = repository({ [LOCK]: SAFE });
  writeFiles(root, { ".git/index": "damaged" });
  expect(await scanned(root, { base: "main" })).toMatchObject({ verdict: "incomplete", codes: ["base-unavailable"] });
});

test("every one of many alike projects is followed when all move and change", () => {
  const side = (top, extra) => ({
    files: [],
    unchecked: [],
    packages: Array.from({ length: 500 }, (_, n) =>
      ["a", "b", extra].map((purl) => ({ purl, file: `${top}/${n}/${LOCK}` })),
    ).flat(),
  });
  expect(movedFiles(side("old", "c"), side("new", "d")).size).toBe(500);
});

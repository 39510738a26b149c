import { truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { MAX_FILE_BYTES } from "../../../src/model/limits.ts";
import { render } from "../../../src/reports/formats.ts";
import { zip } from "../../support/archives.ts";
import { writeFiles } from "../../support/folders.ts";
import { commit, git, repository } from "../../support/git.ts";
import { json, memoryTree } from "../../support/inventory.ts";
import { packageLock } from "../../support/projects.ts";
import { changed, scanned } from "../../support/scans.ts";

const SAFE = { "package-lock.json": packageLock(["plain@1.0.0"]) };
const STRICT = { failOn: ["unchecked"] };
const script = (body) => `apply plugin: "java"\ndependencies { ${body} }\n`;
const pom = (name, body) =>
  `<project><groupId>g</groupId><artifactId>${name}</artifactId><version>1</version>${body}</project>`;
const UNVERSIONED =
  "<parent><groupId>x</groupId><artifactId>x</artifactId><version>1</version></parent><dependencies><dependency><groupId>x</groupId><artifactId>y</artifactId></dependency></dependencies>";
const needing = (version) => json({ dependencies: { "shell-runner": version } });

// biome-ignore format: a table
test.each([
  ["Gradle", { "settings.gradle": 'include "a", "b"', "a/build.gradle": script('implementation platform("x:bom:1"); implementation "x:y"'), "b/build.gradle": script("") }, "a/build.gradle", "b/build.gradle"],
  ["Maven", { "pom.xml": pom("top", "<packaging>pom</packaging><modules><module>a</module><module>b</module></modules>"), "a/pom.xml": pom("a", UNVERSIONED), "b/pom.xml": pom("b", "") }, "a/pom.xml", "b/pom.xml"],
  ["npm", { "package.json": "{}", "test/package.json": '{"dependencies": {"a":' }, "test/package.json", "package.json"],
])("in %s, a fault is the change's only when it edits that project", async (_, files, faulty, other) => {
  const verdictOf = async (path) => (await changed({ ...SAFE, ...files }, { [path]: `${files[path]}\n` })).verdict;
  expect([await verdictOf(other), await verdictOf(faulty)]).toEqual(["pass", "incomplete"]);
});

test.each([
  ["another project", "a/requirements.txt", "../b/requirements.txt", "fail"],
  ["its own development file", "b/requirements-dev.txt", "requirements.txt", "pass"],
])("an old flaw that %s begins to include", async (_, path, included, verdict) => {
  const base = { "b/requirements.txt": "path-walker==0.9.1\n", [path]: "a==1\n" };
  expect((await changed(base, { [path]: `a==1\n-r ${included}\n` })).verdict).toBe(verdict);
});

test("a report tells a project's one gap once", async () => {
  const report = await scanned({ ...SAFE, "a/package.json": needing("^1") }, { resolve: "off" });
  expect((await render("markdown", report)).match(/--resolve|no lockfile/g)).toEqual(["--resolve"]);
});

test("a pin that moves ahead of its lockfile keeps its old flaw", async () => {
  const base = { "package.json": needing("1.0.0"), "package-lock.json": packageLock(["shell-runner@1.0.0"]) };
  const flaws = ["1.0.0", "1.0.1"].map((version) => ({
    id: "CVE-2090-1001",
    purl: `pkg:npm/shell-runner@${version}`,
    kev: true,
  }));
  const { findings } = await changed(base, { "package.json": needing("1.0.1") }, { api: { flaws } });
  expect(findings.map((one) => `${one.package.file} ${one.status}`).sort()).toEqual([
    "package-lock.json existing",
    "package.json existing",
  ]);
});

test("under unchecked, an edit to a file that a manifest takes in is new", async () => {
  const base = { ...SAFE, Gemfile: 'gem "a"\neval_gemfile "more.rb"\n', "more.rb": "" };
  expect((await changed(base, { "more.rb": 'gem "b"\n' }, STRICT)).verdict).toBe("fail");
});

test("under unchecked, an entry that is rewritten is new even when its file moves", async () => {
  const wanting = (commit) => `plain==1.0\ntool @ git+https://example.com/tool.git@${commit}\n`;
  const moved = (commit) => ({ "a/requirements.txt": null, "b/requirements.txt": wanting(commit) });
  const verdictOf = async (commit) =>
    (await changed({ "a/requirements.txt": wanting("aaa") }, moved(commit), { ...STRICT, resolve: "local" })).summary
      .blockingUnchecked;
  expect([await verdictOf("aaa"), await verdictOf("bbb")]).toEqual([0, 1]);
});

test("under unchecked, a jar that names no package is new when any byte of it changes", async () => {
  const jar = (code) => ({ "lib/tool.jar": Buffer.from(zip({ "a.txt": "\n", "A.class": code })) });
  const verdictOf = async (changes) => (await changed({ ...SAFE, ...jar("one") }, changes, STRICT)).verdict;
  expect([await verdictOf({ "a.md": "" }), await verdictOf(jar("two"))]).toEqual(["pass", "fail"]);
});

test("under unchecked, a report can't vouch for a manifest that isn't read in full", async () => {
  const root = repository({ ...SAFE, Gemfile: 'gem "a"\n' });
  writeFiles(root, { "old.json": await render("json", await scanned(root)), Gemfile: 'gem "a"\ngem "b"\n' });
  expect((await scanned(root, { baseline: "old.json", ...STRICT })).verdict).toBe("fail");
});

test("under unchecked, a submodule that isn't checked out is new when its commit moves", async () => {
  const root = repository({ ...SAFE, ".gitmodules": '[submodule "a"]\n\tpath = a\n' });
  const pointTo = (digit) => git(root, "update-index", "--add", "--cacheinfo", `160000,${digit.repeat(40)},a`);
  const verdict = async () => (await scanned(root, { base: "main", ...STRICT })).verdict;
  pointTo("1");
  git(root, "commit", "--message", "Add");
  expect(await verdict()).toBe("pass");
  pointTo("2");
  expect(await verdict()).toBe("fail");
});

test("under unchecked, a submodule is new when nothing tells which commit the change has", async () => {
  const files = { ...SAFE, ".gitmodules": '[submodule "a"]\n\tpath = a\n' };
  const base = async () => ({ commit: "abc", tree: memoryTree(files) });
  expect((await scanned(files, { base, ...STRICT })).verdict).toBe("fail");
});

test("a submodule whose path leaves the repository does not cost the base", async () => {
  const root = repository({ ...SAFE, ".gitmodules": '[submodule "a"]\n\tpath = ../a\n' });
  expect((await scanned(root, { base: "main" })).verdict).toBe("pass");
});

test("a file that is too large is an error only when it changes", { timeout: 120_000 }, async () => {
  const root = repository({ ...SAFE, "big/yarn.lock": "" });
  const verdict = async () => (await scanned(root, { base: "main" })).verdict;
  truncateSync(join(root, "big/yarn.lock"), MAX_FILE_BYTES + 1);
  commit(root);
  expect(await verdict()).toBe("pass");
  truncateSync(join(root, "big/yarn.lock"), MAX_FILE_BYTES + 2);
  expect(await verdict()).toBe("incomplete");
});

import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { diskTree } from "../../../src/files/disk.ts";
import { render } from "../../../src/reports/formats.ts";
import { folder, writeFiles } from "../../support/folders.ts";
import { commit, git, repository } from "../../support/git.ts";
import { packageLock, sbom } from "../../support/projects.ts";
import { idsWith, scanned } from "../../support/scans.ts";

const LOCK = "package-lock.json";
const SAFE = packageLock(["plain@1.0.0"]);
const BAD = packageLock(["plain@1.0.0", "shell-runner@1.0.0"]);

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

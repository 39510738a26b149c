import { chmodSync, chownSync, lstatSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fix } from "../../../src/operations/fix/fix.ts";
import { scan } from "../../../src/operations/scan/scan.ts";
import { zip } from "../../support/archives.ts";
import { feedsFolder, osvRecord, syncedDatabase } from "../../support/feeds.ts";
import { folder } from "../../support/folders.ts";
import { commit, git, repository } from "../../support/git.ts";
import { snapshotOf } from "../../support/npm-registry.ts";
import { isolatedVariables, runCli } from "../../support/process.ts";
import { startServer } from "../../support/server.ts";

const exploited = (ecosystem, name, index) =>
  osvRecord(`GHSA-aaaa-aaaa-aaa${index}`, name, { ecosystem, fixed: "1.2.0", aliases: ["CVE-2030-0001"] });
const NAMES = [
  ["PyPI", "hole"],
  ["PyPI", "gap"],
  ["npm", "hole"],
  ["Maven", "com.example:hole"],
  ["Maven", "com.example:gap"],
  ["NuGet", "Hole"],
  ["GitHub Actions", "demo/hole"],
  ["crates.io", "hole"],
  ["RubyGems", "hole"],
  ["Packagist", "demo/hole"],
];
const records = [
  ...NAMES.map(([ecosystem, name], index) => exploited(ecosystem, name, index)),
  osvRecord("PYSEC-2030-2", "slow", { ecosystem: "PyPI", fixed: "1.1.0" }),
  osvRecord("PYSEC-2030-3", "stuck", { ecosystem: "PyPI", aliases: ["CVE-2030-0004"] }),
];
const db = await syncedDatabase({ from: feedsFolder({ records }) });
const optionsFor = (cwd, more = {}) => ({ cwd, db, source: ["offline"], env: isolatedVariables(), ...more });
const cli = (cwd, ...args) => runCli(["fix", "--source", "offline", "--db", db, ...args], { cwd });

const dependency = (name) =>
  `<dependency><groupId>com.example</groupId><artifactId>${name}</artifactId><version>\${own}</version></dependency>`;
const PROJECT =
  '<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup><TargetFramework>net8.0</TargetFramework></PropertyGroup><ItemGroup><PackageReference Include="Hole" Version="1.0.0" /></ItemGroup></Project>';

test.each([
  ["requirements.txt", "# café\r\nhole==1.0.0  # why\nsix==1.16.0\r\n"],
  ["pyproject.toml", '[project]\nname = "app"\ndependencies = ["hole==1.0.0"]\n'],
  ["Pipfile", '[packages]\nhole = "==1.0.0"\n'],
  ["package.json", '{\r\n\t"dependencies": { "hole": "1.0.0" }\r\n}'],
  [
    "pom.xml",
    `<project><modelVersion>4.0.0</modelVersion><groupId>a</groupId><artifactId>a</artifactId><version>1</version>\n<properties><own>1.0.0</own></properties>\n<dependencies>${dependency("hole")}${dependency("gap")}</dependencies></project>`,
  ],
  [
    "build.gradle",
    "plugins { id 'java' }\ndef own = '1.0.0'\ndependencies { implementation \"com.example:hole:$own\" }\n",
  ],
  ["build.sbt", 'libraryDependencies += "com.example" % "hole" % "1.0.0"\n'],
  ["App.csproj", `\ufeff${PROJECT}`],
  ["packages.config", '<packages>\n  <package id="Hole" version="1.0.0" />\n</packages>\n'],
  ["Cargo.toml", '[package]\nname = "app"\n\n[dependencies]\nhole = "=1.0.0"\n'],
  ["Gemfile", 'gem "hole", "1.0.0"\n'],
  ["composer.json", '{ "require": { "demo/hole": "1.0.0" } }'],
  [".github/workflows/ci.yml", "on: push\njobs:\n  a:\n    steps:\n      - uses: demo/hole@v1.0.0 # why\n"],
])("%s: only the version changes, and only when asked to", async (path, text) => {
  const cwd = folder({ [`app/${path}`.replace("app/.", ".")]: text });
  const before = snapshotOf(cwd);
  const preview = await fix(optionsFor(cwd));
  expect([preview.verdict, preview.written, snapshotOf(cwd)]).toEqual(["fail", false, before]);
  const result = await fix(optionsFor(cwd, { write: true }));
  expect(result.changes).toEqual(preview.changes);
  expect([result.report.summary.blocking, (await scan(optionsFor(cwd))).verdict]).toEqual([0, result.verdict]);
  expect(Object.values(snapshotOf(cwd))).toEqual(Object.values(before).map((old) => old.replace("1.0.0", "1.2.0")));
});

test.each([
  "- { name: demo/hole@v1.0.0, uses: 'demo/hole@NOW' }",
  "- uses:\n    demo/hole@NOW",
  "- uses: >-\n    demo/hole@NOW",
  "- uses: &own demo/hole@NOW\n- uses: *own",
  "[{ uses: demo/hole@NOW }, { uses: demo/hole@NOW }]",
])("a workflow's steps %j get the fix's tag", async (steps) => {
  const at = (tag) => ({
    ".github/workflows/ci.yml": `on: push\njobs:\n  a:\n    steps:\n${steps.replace(/^/gm, "      ").replaceAll("NOW", tag)}\n`,
  });
  const cwd = folder(at("v1.0.0"));
  expect([(await fix(optionsFor(cwd, { write: true }))).verdict, snapshotOf(cwd)]).toEqual(["pass", at("v1.2.0")]);
});

test("what has no fix stays red and gets a waiver, and the rest is fixed", async () => {
  const cwd = folder({ "requirements.txt": "stuck==1.0.0\nhole==1.0.0\ngap==1.0.0\nslow==1.0.0\n" });
  const { code, stdout } = await cli(cwd, "--write");
  expect([code, snapshotOf(cwd)]).toEqual([
    1,
    { "requirements.txt": "stuck==1.0.0\nhole==1.2.0\ngap==1.2.0\nslow==1.0.0\n" },
  ]);
  expect(stdout).toMatch(/No fix\n.*stuck[^]*^waivers:\n {2}- id: CVE-2030-0004[^]*^-hole==1.0.0$/m);
});

test("--all takes what does not block, and JSON tells of each", async () => {
  const cwd = folder({ "requirements.txt": "slow==1.0.0\n" });
  expect(await cli(cwd)).toMatchObject({ code: 0, stdout: expect.stringContaining("Nothing to fix.") });
  expect((await cli(cwd, "--all", "--write", "--format", "json")).json()).toMatchObject({
    verdict: "pass",
    written: true,
    repairs: [{ name: "slow", to: "1.1.0", status: "applied", kind: "raise" }],
    changes: [
      {
        file: "requirements.txt",
        diff: "--- a/requirements.txt\n+++ b/requirements.txt\n@@ -1,1 +1,1 @@\n-slow==1.0.0\n+slow==1.1.0\n",
      },
    ],
    report: { findings: [] },
  });
});

test("with a base, only what the change adds is fixed", async () => {
  const root = repository({ "requirements.txt": "gap==1.0.0\n" });
  git(root, "switch", "--create", "topic");
  commit(root, { "requirements.txt": "gap==1.0.0\nhole==1.0.0\n" });
  expect((await fix(optionsFor(root, { write: true, base: "main" }))).verdict).toBe("pass");
  expect(readFileSync(join(root, "requirements.txt"), "utf8")).toBe("gap==1.0.0\nhole==1.2.0\n");
});

test.skipIf(process.platform === "win32")("a link stays a link, and a file keeps its mode", async () => {
  const cwd = folder({ "pins.list": "hole==1.0.0\n" });
  chmodSync(join(cwd, "pins.list"), 0o640);
  symlinkSync("pins.list", join(cwd, "requirements.txt"));
  await fix(optionsFor(cwd, { write: true }));
  expect([
    lstatSync(join(cwd, "requirements.txt")).isSymbolicLink(),
    statSync(join(cwd, "pins.list")).mode & 0o777,
  ]).toEqual([true, 0o640]);
  expect(snapshotOf(cwd)["pins.list"]).toBe("hole==1.2.0\n");
});

test.skipIf(process.platform === "win32")("a file that two projects share by a link is written once", async () => {
  const cwd = folder({ "a/requirements.txt": "hole==1.0.0\n" });
  symlinkSync("a/requirements.txt", join(cwd, "requirements.txt"));
  expect((await fix(optionsFor(cwd, { write: true }))).verdict).toBe("pass");
  expect(snapshotOf(cwd)).toEqual({ "a/requirements.txt": "hole==1.2.0\n", "requirements.txt": "hole==1.2.0\n" });
});

test("a read-only file stops the write of every file", async () => {
  const cwd = folder({ "a/requirements.txt": "hole==1.0.0\n", "b/requirements.txt": "hole==1.0.0\n" });
  chmodSync(join(cwd, "b/requirements.txt"), 0o444);
  const before = snapshotOf(cwd);
  await expect(fix(optionsFor(cwd, { write: true }))).rejects.toThrow(
    "b/requirements.txt can't be written (it is read-only)",
  );
  expect(snapshotOf(cwd)).toEqual(before);
});

test.runIf(process.getuid?.() === 0)("root leaves a file to its owner", async () => {
  const path = join(folder({ "requirements.txt": "hole==1.0.0\n" }), "requirements.txt");
  chownSync(path, 1234, 1235);
  expect((await fix(optionsFor(join(path, ".."), { write: true }))).written).toBe(true);
  expect(statSync(path)).toMatchObject({ uid: 1234, gid: 1235 });
});

const COMPONENTS = [{ type: "library", name: "hole", version: "1.0.0", purl: "pkg:npm/hole@1.0.0" }];
const JAR = zip({
  "META-INF/maven/com.example/hole/pom.properties": "groupId=com.example\nartifactId=hole\nversion=1.0.0\n",
});

test.each([
  ["bom.cdx.json", JSON.stringify({ bomFormat: "CycloneDX", specVersion: "1.5", components: COMPONENTS }), "generated"],
  ["lib/hole-1.0.0.jar", JAR, "built"],
  ["requirements.txt", `hole==1.0.0 --hash=sha256:${"a".repeat(64)}\n`, "no safe edit"],
])("%s is left alone, and the reason is given", async (path, content, reason) => {
  expect(await fix(optionsFor(folder({ [path]: content }), { write: true }))).toMatchObject({
    written: false,
    repairs: [{ status: "manual", to: "1.2.0", reason: expect.stringContaining(reason) }],
  });
});

test("a lockfile that only the project's code can write gets an edit and a command", async () => {
  const locked = { "net8.0": { Hole: { type: "Direct", requested: "[1.0.0, )", resolved: "1.0.0" } } };
  const cwd = folder({
    "App.csproj": PROJECT,
    "packages.lock.json": JSON.stringify({ version: 1, dependencies: locked }),
  });
  expect(await fix(optionsFor(cwd, { write: true }))).toMatchObject({
    written: false,
    repairs: [
      {
        status: "manual",
        reason: expect.stringContaining("dotnet restore"),
        command: expect.stringContaining("dotnet"),
      },
    ],
  });
});

test("a diff holds no control character or workflow command", async () => {
  const { stdout } = await cli(folder({ "requirements.txt": "# \u001b[2J ##[error]\nhole==1.0.0\n" }));
  expect([stdout.includes("\u001b"), stdout.includes("##["), stdout.includes("+hole==1.2.0")]).toEqual([
    false,
    false,
    true,
  ]);
});

async function withRegistry(versions, manifest = {}) {
  const registry = await startServer(() => (versions ? { json: { name: "hole", versions } } : "silence"));
  const packages = { "": { dependencies: { hole: "1.0.0" } }, "node_modules/hole": { version: "1.0.0" } };
  const cwd = folder({
    "package.json": JSON.stringify({ ...packages[""], ...manifest }),
    "package-lock.json": JSON.stringify({ lockfileVersion: 3, packages }),
  });
  const env = isolatedVariables({ EXPLOIT_GATE_NPM_URL: registry.url });
  return { registry, scanned: (more) => scan(optionsFor(cwd, { env, resolve: "online", ...more })) };
}

test("the advice says when the fix needs a newer runtime, or a new major version", async () => {
  const { scanned } = await withRegistry(
    { "1.0.0": {}, "2.0.0": { engines: { node: ">=20" } } },
    { engines: { node: ">=18" } },
  );
  const [{ advice }] = (await scanned()).fixes;
  expect(advice).toMatch(/2\.0\.0, a new major version.*as old as 18\.0\.0, but hole 2\.0\.0 needs node >=20/);
});

test("a fix that is withdrawn is no fix", async () => {
  const { scanned } = await withRegistry({ "1.0.0": {}, "1.2.0": { deprecated: "Broken." } });
  expect((await scanned()).fixes).toMatchObject([
    { to: null, advice: expect.stringContaining("1.2.0 has a fix, but it is withdrawn") },
  ]);
});

test("the registry is asked neither offline, nor when nothing blocks", async () => {
  const { registry, scanned } = await withRegistry({ "1.0.0": {}, "1.2.0": {} });
  expect([(await scanned({ resolve: undefined })).verdict, (await scanned({ failOn: ["malicious"] })).verdict]).toEqual(
    ["fail", "pass"],
  );
  expect(registry.requests).toEqual([]);
});

test("a silent registry holds up neither the verdict nor the advice", async () => {
  const { registry, scanned } = await withRegistry(undefined);
  expect(await scanned()).toMatchObject({
    verdict: "fail",
    fixes: [{ command: "npm install --save-exact hole@1.2.0" }],
  });
  expect(registry.requests).toHaveLength(1);
});

test("a config dependency of pnpm is raised as one", async () => {
  const cwd = folder({
    "package.json": "{}",
    "pnpm-workspace.yaml": "configDependencies:\n  hole: 1.0.0+sha512-abc\n",
    "pnpm-lock.yaml": "lockfileVersion: '9.0'\nimporters:\n  .: {}\n",
  });
  expect((await scan(optionsFor(cwd))).fixes).toMatchObject([{ command: "pnpm add --config hole@1.2.0" }]);
});

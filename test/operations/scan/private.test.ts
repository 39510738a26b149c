import { expect, test } from "vitest";
import { list } from "../../../src/operations/list/list.ts";
import { feedsFolder, osvRecord, syncedDatabase } from "../../support/feeds.ts";
import { folder } from "../../support/folders.ts";
import { packageLock, sbom } from "../../support/projects.ts";
import { changed, scanned, TODAY } from "../../support/scans.ts";

const [LOCK, CONFIG] = ["package-lock.json", ".exploit-gate.yml"];
const TIE = { ".npmrc": "@secret:registry=https://npm.example.com/\n" };
const PATTERN = 'private: ["pkg:npm/@secret/*"]\n';
const MIRRORED = { [CONFIG]: 'public: ["pkg:npm/@secret/*"]\n' };
const lock = (...releases) => ({ [LOCK]: packageLock(["plain@1.0.0", ...releases]) });
const PLANS = lock("@secret/plans@1.0.0");
const within = (name, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${name}/${path}`, text]));
const leaks = ({ service }) => /secret|plans/.test(JSON.stringify(service.requests));
const outcome = (report) => [report.verdict, leaks(report), ...report.codes];

function crates(...names) {
  const entry = (name, source) => `[[package]]\nname = "${name}"\nversion = "1.0.0"\nsource = "${source}"\n`;
  const own = names.map((name) => entry(name, "sparse+https://crates.example.com/"));
  const open = entry("plain", "registry+https://github.com/rust-lang/crates.io-index");
  return { "Cargo.lock": ["version = 3\n", open, ...own].join("") };
}

test("a tied name is sent nowhere and is unchecked, unless the config calls it public", async () => {
  const report = await scanned({ ...TIE, ...PLANS });
  expect([outcome(report), report.unchecked.map(({ name }) => name)]).toEqual([["pass", false], ["@secret/plans"]]);
  expect(outcome(await scanned({ ...TIE, ...PLANS, ...MIRRORED }))).toEqual(["pass", true]);
  expect(leaks(await scanned({ ...PLANS, [CONFIG]: PATTERN + MIRRORED[CONFIG] }))).toBe(false);
  expect(leaks(await scanned({ ...PLANS, ".npmrc": "registry=https://npm.example.com/\n" }))).toBe(true);
});

test("a tie in a folder above holds, unless a nearer file sends the scope where everything goes", async () => {
  const below = within("apps/web", PLANS);
  expect(leaks(await scanned({ ...TIE, ...below }))).toBe(false);
  const mirror = "registry=https://all.example.com/\n@secret:registry=https://all.example.com/\n";
  expect(leaks(await scanned({ ...TIE, ...below, "apps/.npmrc": mirror }))).toBe(true);
});

test("a tied name is held against the offline database", async () => {
  const from = feedsFolder({ records: [osvRecord("MAL-2090-1", "@secret/plans")] });
  const db = await syncedDatabase({ from, now: new Date(TODAY) });
  const report = await scanned({ ...TIE, ...PLANS }, { source: ["offline"], db });
  expect([report.verdict, report.unchecked]).toEqual(["fail", []]);
});

test("a name that one project ties is not sent for another, which is told", async () => {
  const bare = { bomFormat: "CycloneDX", components: [{ type: "library", name: "plans", version: "1.0.0" }] };
  const other = { ...within("b", lock("@secret/plans@2.0.0")), "bom.json": JSON.stringify(bare) };
  const report = await scanned({ ...within("a", { ...TIE, ...PLANS }), ...other });
  expect([leaks(report), report.diagnostics]).toMatchObject([false, [{ code: "private-namesake", file: `b/${LOCK}` }]]);
});

test("a name that only an SBOM lists is tied by the settings beside or above it, and when it is piped in", async () => {
  const nuget = `<configuration><packageSources><add key="own" value="https://nuget.example.com/index.json"/></packageSources>
    <packageSourceMapping><packageSource key="own"><package pattern="secret.*"/></packageSource></packageSourceMapping></configuration>`;
  const ties = { ...TIE, "NuGet.Config": nuget };
  const bom = sbom(["pkg:npm/plain@1.0.0", "pkg:npm/%40secret/plans@1.0.0", "pkg:nuget/secret.plans@1.0.0"]);
  expect(outcome(await scanned({ ...ties, "out/bom.json": bom }))).toEqual(["pass", false]);
  expect(outcome(await scanned(ties, { input: Buffer.from(bom) }))).toEqual(["pass", false]);
  expect(outcome(await scanned({ ...within("other", ties), "bom.json": bom }))).toEqual(["pass", true]);
});

test("settings that can't be read are warned of beside an SBOM, as they are beside a lockfile", async () => {
  const broken = { ".yarnrc.yml": "npmScopes:\n  secret: [\n" };
  for (const files of [lock(), { "bom.json": sbom(["pkg:npm/plain@1.0.0"]) }]) {
    const { diagnostics } = await scanned({ ...broken, ...files });
    const message = expect.stringContaining("private scopes may be missed, because of .yarnrc.yml");
    expect(diagnostics).toMatchObject([{ code: "unreadable-manifest", file: Object.keys(files)[0], message }]);
  }
});

test("a module under GOPRIVATE is sent nowhere, and is unchecked", async () => {
  const goMod = "module app\ngo 1.22\nrequire example.com/secret/a v1.0.0\nrequire example.com/open v1.0.0\n";
  const report = await scanned({ "go.mod": goMod }, { env: { GOPRIVATE: "example.com/secret" } });
  expect(report.unchecked.map(({ name }) => name)).toEqual(["example.com/secret/a"]);
  const sent = JSON.stringify(report.service.requests);
  expect([sent.includes("example.com/open"), sent.includes("secret/a")]).toEqual([true, false]);
});

const LISTED = { "bom.json": sbom(["pkg:npm/%40secret/plans@1.0.0"]) };
const HIDES = ["incomplete", false, "private-unchecked"];

test.each([
  ["ties what it adds", lock(), { ...TIE, ...PLANS }, HIDES],
  ["ties what it adds to an SBOM", lock(), { ...TIE, ...LISTED }, HIDES],
  ["adds to an SBOM what the base ties", { ...TIE, ...lock() }, LISTED, ["pass", false]],
  ["adds a project with a tie of its own", lock(), within("web", { ...TIE, ...PLANS }), HIDES],
  ["adds a first crate from its own registry", crates(), crates("secret-a"), HIDES],
  ["takes a tied name from elsewhere", { ...TIE, ...PLANS }, { ".npmrc": null, ...lock("@secret/plans@9.0.0") }, HIDES],
  ["adds a pattern below", lock(), within("web", { [CONFIG]: PATTERN, ...PLANS }), [...HIDES, "newly-private"]],
  ["calls its own tie public", lock(), { ...TIE, ...PLANS, ...MIRRORED }, HIDES],
  [
    "ties what the base has",
    PLANS,
    { ...TIE, ...lock("@secret/plans@1.0.0", "x@1.0.0") },
    ["pass", false, "newly-private"],
  ],
  ["adds to a scope that the base ties", { ...TIE, ...lock() }, PLANS, ["pass", false]],
  [
    "does so and edits the file",
    { ...TIE, ...PLANS },
    { ".npmrc": `${TIE[".npmrc"]}fund=false\n`, ...lock("@secret/b@1.0.0") },
    ["pass", false],
  ],
  [
    "adds a crate from a registry that the base has",
    crates("secret-a"),
    crates("secret-a", "secret-b"),
    ["pass", false],
  ],
  ["ties what the base calls private", { ...lock(), [CONFIG]: PATTERN }, { ...TIE, ...PLANS }, ["pass", false]],
  ["ties what the base calls public", { ...lock(), ...MIRRORED }, { ...TIE, ...PLANS }, ["pass", true]],
  ["removes a tied package", { ...TIE, ...PLANS }, { ".npmrc": null, ...lock() }, ["pass", false]],
  [
    "removes a config below",
    within("web", { [CONFIG]: PATTERN, ...PLANS }),
    within("web", { [CONFIG]: null, ...lock() }),
    ["pass", false],
  ],
  [
    "upgrades a tied package and its SBOM",
    { ...TIE, ...PLANS },
    { ...lock("@secret/plans@2.0.0"), "bom.json": sbom(["pkg:npm/%40secret/plans@2.0.0"]) },
    ["pass", false],
  ],
])("a change that %s", async (_, base, changes, expected) => {
  expect(outcome(await changed(base, changes))).toEqual(expected);
});

test.each([
  ["below", { [`web/deep/${CONFIG}`]: PATTERN }, {}],
  [
    "above the one that applies",
    { ".git/HEAD": "", [CONFIG]: PATTERN, [`web/${CONFIG}`]: "scope: all\n" },
    { paths: ["web"] },
  ],
  ["above, with no repository", { [CONFIG]: PATTERN }, { paths: ["web"] }],
  ["beside one of several files", { [`web/${CONFIG}`]: PATTERN, ...lock() }, { paths: [LOCK, `web/${LOCK}`] }],
  ["in place of which another is named", { [CONFIG]: PATTERN, "other.yml": "" }, { config: "other.yml" }],
])("the private patterns of a config %s apply", async (_, files, options) => {
  expect(outcome(await scanned({ ...files, ...within("web", PLANS) }, options))).toEqual(["pass", false]);
});

test("any other key of a config that doesn't apply gets a warning, in a list too", async () => {
  const cwd = folder({ ...PLANS, [`web/${CONFIG}`]: `${PATTERN}fail-on: any\nwaivers:\nscop: all\n` });
  const warning = {
    code: "config-not-applied",
    file: `web/${CONFIG}`,
    message: expect.stringContaining(": fail-on, scop."),
  };
  expect((await scanned(cwd)).diagnostics).toMatchObject([warning]);
  expect((await list({ cwd })).diagnostics).toMatchObject([warning]);
});

test("a broken config below stops the scan when it may hold private names, unless it is excluded", async () => {
  const below = (text) => ({ ...PLANS, [`web/${CONFIG}`]: text });
  await expect(scanned(below("private: [secret]"))).rejects.toMatchObject({ file: `web/${CONFIG}`, line: 1 });
  expect((await scanned(below("private: ["), { exclude: ["web"] })).codes).toEqual([]);
  expect((await scanned(below("scope: ["))).codes).toEqual(["config-not-applied"]);
});

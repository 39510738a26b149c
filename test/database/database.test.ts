import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Database } from "../../src/database/database.ts";
import { releaseOf } from "../../src/model/release.ts";
import { zip } from "../support/archives.ts";
import { feedsFolder, osvRecord, RECORDS, syncedDatabase } from "../support/feeds.ts";
import { PROJECT_ROOT } from "../support/process.ts";

function open(db) {
  const database = new Database(db);
  onTestFinished(() => database.close());
  return database;
}

const withRecords = async (records, files = {}) =>
  open(await syncedDatabase({ from: feedsFolder({ records, files }) }));
const idsFor = async (database, type, name, version = "1.0.0") =>
  (await database.matcher.match(releaseOf(type, name, version))).advisories.map(({ id }) => id);

// The fixture is never rebuilt: it stands for the databases that users hold.
test.each([
  ["a new database", () => syncedDatabase()],
  ["the first database of format 1", () => join(PROJECT_ROOT, "fixtures/database/format-1")],
])("%s answers every kind of question", async (_, make) => {
  const database = open(await make());
  database.verify();
  const { advisories } = await database.matcher.match(releaseOf("npm", "shell-out", "1.0.0"));
  expect(advisories).toMatchObject([{ id: "GHSA-aaaa-aaaa-aaaa", cvss: 9.8, fixedVersion: "1.0.1", malicious: false }]);
  expect(await idsFor(database, "npm", "shell-out", "1.0.1")).toEqual([]);
  expect(await idsFor(database, "pypi", "pickle.jar", "0.4")).toEqual(["PYSEC-2030-1"]);
  expect(database.evidence("CVE-2030-0001")).toMatchObject({
    kev: true,
    ransomware: true,
    maturity: "weaponized",
    epss: 0.94,
    kevListings: [{ list: "cisa", added: "2030-03-01" }],
  });
  expect(database.evidence("CVE-2030-9999")).toMatchObject({ kev: false, maturity: "none", epss: null });
  expect(database.recordsAbout("cve-2030-0002")).toMatchObject([{ affected: [{ type: "npm", name: "@demo/probe" }] }]);
  expect(database.kevEntry("CVE-2030-0001").dueDate).toBe("2030-03-22");
  expect([...database.records()].map(({ id }) => id)).toEqual(RECORDS.map(({ id }) => id));
  expect([...database.rows("epss", "CVE-2030-0003")]).toEqual([["CVE-2030-0003", [0.00005, 0.01]]]);
  expect([...database.keys("packages/pypi")]).toEqual(["pickle-jar"]);
  expect(["npm", "gem", "deb"].map((type) => database.coverage(type))).toEqual(["synced", "not-synced", "not-covered"]);
});

test.each([
  ["nuget", "NuGet", "Demo.Core", "demo.core", true],
  ["golang", "Go", "example.com/Demo/x", "example.com/demo/x", true],
  ["composer", "Packagist", "demo/x", "Demo/X", true],
  ["github", "GitHub Actions", "Demo/x", "demo/X", true],
  ["swift", "SwiftURL", "https://example.com/demo/x.git", "example.com/Demo/x", true],
  ["npm", "npm", "JSONStream", "jsonstream", false],
])("%s: a record of %s %s matches %s: %s", async (type, ecosystem, listed, asked, matches) => {
  const database = await withRecords([osvRecord("X-1", listed, { ecosystem })]);
  expect(await idsFor(database, type, asked)).toEqual(matches ? ["X-1"] : []);
});

test("a record of several ecosystems is stored once, in its newest revision, and matches only its own names", async () => {
  const affected = [osvRecord("", "a").affected[0], osvRecord("", "b", { ecosystem: "PyPI" }).affected[0]];
  const record = osvRecord("X-1", "a", { affected });
  const newer = { ...record, summary: "Newer", modified: "2031-01-01T00:00:00Z" };
  const database = await withRecords([record], { "osv/PyPI/all.zip": zip({ "X-1.json": JSON.stringify(newer) }) });
  expect([...database.records()].map(({ title }) => title)).toEqual(["Newer"]);
  expect([await idsFor(database, "pypi", "b"), await idsFor(database, "npm", "b")]).toEqual([["X-1"], []]);
});

test("a withdrawn record matches nothing", async () => {
  const database = await withRecords([...RECORDS, osvRecord("X-1", "gone", { withdrawn: "2030-05-01T00:00:00Z" })]);
  expect([await idsFor(database, "npm", "gone"), database.record("X-1")]).toEqual([[], undefined]);
});

test("an open database keeps its answers through a sync, and knows that it was replaced", async () => {
  const db = await syncedDatabase();
  const old = open(db);
  expect(old.isReplaced()).toBe(false);
  await syncedDatabase({ db, from: feedsFolder({ records: [osvRecord("X-1", "shell-out")] }) });
  expect([old.isReplaced(), await idsFor(old, "npm", "shell-out")]).toEqual([true, ["GHSA-aaaa-aaaa-aaaa"]]);
  expect(await idsFor(open(db), "npm", "shell-out")).toEqual(["X-1"]);
});

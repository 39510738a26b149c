import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Database } from "../../../src/database/database.ts";
import { StoreWriter } from "../../../src/database/store/writer.ts";
import { DATABASE_FILE } from "../../../src/database/tables.ts";
import { releaseOf } from "../../../src/model/release.ts";
import { DAY_MS } from "../../../src/model/time.ts";
import { explain } from "../../../src/operations/explain/explain.ts";
import { offlineSource } from "../../../src/sources/offline/source.ts";
import { zip } from "../../support/archives.ts";
import { feedsFolder, osvRecord, syncedDatabase } from "../../support/feeds.ts";
import { folder } from "../../support/folders.ts";
import { isolatedVariables } from "../../support/process.ts";

const SYNCED = new Date("2030-04-01T00:00:00Z");
const VULNERABLE = releaseOf("npm", "shell-out", "1.0.0");

function sourceAt(db, days = 0) {
  const runtime = { environment: { cacheFolder: "" }, now: () => new Date(+SYNCED + days * DAY_MS) };
  const source = offlineSource({ runtime, database: { folder: db, maxAgeMs: 7 * DAY_MS } });
  onTestFinished(() => source.close());
  return source;
}

test("it is as old as its oldest data, not as its sync", async () => {
  const source = sourceAt(await syncedDatabase({ now: SYNCED }), 7);
  expect((await source.match([VULNERABLE])).diagnostics).toEqual([]);
  expect(source.credit().asOf).toBe("2030-02-01T00:00:00.000Z");
  expect(source.credit().datasets.map(({ name }) => name)).toEqual(["OSV", "CISA KEV", "EPSS", "Metasploit", "Nuclei"]);
});

test.each([
  [8, "synced 8 days ago"],
  [-2, "in the future"],
])("at %i days old it is an error, and still matches", async (days, words) => {
  const { advisories, diagnostics } = await sourceAt(await syncedDatabase({ now: SYNCED }), days).match([VULNERABLE]);
  expect(diagnostics).toMatchObject([
    { level: "error", code: "database-stale", message: expect.stringContaining(words) },
  ]);
  expect(advisories.size).toBe(1);
});

test("an ecosystem that was not synced is an error, whose command adds it", async () => {
  const source = sourceAt(await syncedDatabase({ now: SYNCED, ecosystems: ["pypi"] }));
  const { diagnostics, unchecked } = await source.match([VULNERABLE]);
  expect(diagnostics).toMatchObject([{ level: "error", message: expect.stringContaining("--ecosystem npm`") }]);
  expect(unchecked.size).toBe(0);
});

test("advisories are dated by the ecosystems that were asked about", async () => {
  const many = (ecosystem, modified) =>
    Array.from({ length: 250 }, (_, n) => osvRecord(`${ecosystem}-${n}`, `p${n}`, { ecosystem, modified }));
  const records = [...many("npm", "2030-03-01T00:00:00Z"), ...many("PyPI", "2029-01-01T00:00:00Z")];
  const source = sourceAt(await syncedDatabase({ now: SYNCED, from: feedsFolder({ records }) }));
  const dateAfter = async (release) => (await source.match([release])) && source.credit().asOf.slice(0, 10);
  expect([await dateAfter(VULNERABLE), await dateAfter(releaseOf("pypi", "a", "1"))]).toEqual([
    "2030-03-01",
    "2029-01-01",
  ]);
});

test("an ecosystem that a sync only kept still matches, and goes stale by its own age", async () => {
  const db = await syncedDatabase({ now: new Date(+SYNCED - 10 * DAY_MS) });
  await syncedDatabase({ db, now: SYNCED, ecosystems: ["pypi"] });
  expect((await sourceAt(db).match([releaseOf("pypi", "a", "1")])).diagnostics).toEqual([]);
  const { advisories, diagnostics } = await sourceAt(db).match([VULNERABLE]);
  expect([...advisories.values()]).toMatchObject([[{ aliases: ["CVE-2030-0001"], fixedVersion: "1.0.1" }]]);
  expect(diagnostics).toMatchObject([
    { code: "database-stale", message: expect.stringContaining("data on npm was synced 10 days ago") },
  ]);
});

test("an explanation is as old as an ecosystem that the last sync only kept", async () => {
  const db = await syncedDatabase({ now: new Date("2029-12-01T00:00:00Z") });
  await syncedDatabase({ db, now: SYNCED, ecosystems: ["pypi"] });
  const options = { source: ["offline"], db, maxDbAge: "999d", env: isolatedVariables(), now: () => SYNCED };
  expect((await explain("CVE-2030-0001", options)).sources).toMatchObject([{ asOf: "2029-12-01T00:00:00.000Z" }]);
});

test("a record whose ecosystem names a repository is matched", async () => {
  const record = osvRecord("X-1", "demo/forms", { ecosystem: "Packagist:https://packages.example.com/8" });
  const files = { "osv/Packagist/all.zip": zip({ "X-1.json": JSON.stringify(record) }) };
  const db = await syncedDatabase({ now: SYNCED, from: feedsFolder({ files }), ecosystems: ["composer"] });
  expect((await sourceAt(db).match([releaseOf("composer", "demo/forms", "1.0.0")])).advisories.size).toBe(1);
});

test("a database from before Drupal's records were kept warns of a Drupal package", async () => {
  const files = {
    "osv/Packagist/all.zip": zip({ "X-1.json": JSON.stringify(osvRecord("X-1", "a/b", { ecosystem: "Packagist" })) }),
  };
  const db = await syncedDatabase({ now: SYNCED, from: feedsFolder({ files }), ecosystems: ["composer"] });
  const [synced, old, writer] = [new Database(db), folder(), new StoreWriter(folder())];
  onTestFinished(() => synced.close());
  for (const table of ["records", "packages/composer"])
    for (const [key, row] of synced.rows(table)) writer.add(table, key, row);
  await writer.write(join(old, DATABASE_FILE), { ...synced.info, ecosystems: [{ type: "composer", records: 1 }] });
  const told = async (at, name) => (await sourceAt(at).match([releaseOf("composer", name, "1.0.0")])).diagnostics;
  expect(await told(old, "drupal/forms")).toMatchObject([{ level: "warning", code: "database-partial" }]);
  expect([await told(old, "a/b"), await told(db, "drupal/forms")]).toEqual([[], []]);
});

test("a type that OSV lacks, and a version that a range can't place, are unchecked", async () => {
  const releases = [
    releaseOf("cocoapods", "a", "1"),
    releaseOf("npm", "shell-out", "next"),
    releaseOf("npm", "b", "next"),
  ];
  const { unchecked, diagnostics } = await sourceAt(await syncedDatabase({ now: SYNCED })).match(releases);
  expect([[...unchecked.keys()], diagnostics]).toEqual([["pkg:cocoapods/a@1", "pkg:npm/shell-out@next"], []]);
});

test("with no database, nothing is clean and no evidence is known", async () => {
  const source = sourceAt(folder());
  expect((await source.match([])).diagnostics).toMatchObject([{ level: "error", code: "database-missing" }]);
  const { answers, gaps } = await source.evidence(["CVE-2030-0001"]);
  expect([answers.size, gaps[0].facts]).toEqual([0, expect.arrayContaining(["exploited", "weaponized"])]);
});

test("damage anywhere gives the right answer or an error, never a clean one", async () => {
  const whole = readFileSync(join(await syncedDatabase({ now: SYNCED }), "exploit-gate.db"));
  const outcomes = new Set();
  for (let at = 0; at < whole.length; at += 23) {
    const source = sourceAt(folder({ "exploit-gate.db": whole.map((byte, index) => (index === at ? ~byte : byte)) }));
    const [matches, evidence] = [await source.match([VULNERABLE]), await source.evidence(["CVE-2030-0001"])];
    const right = matches.advisories.size === 1 && evidence.answers.get("CVE-2030-0001")?.kev;
    outcomes.add(right ? "right" : (matches.diagnostics[0] ?? evidence.gaps[0])?.code);
    source.close();
  }
  expect(outcomes).toEqual(new Set(["right", "database-damaged"]));
});

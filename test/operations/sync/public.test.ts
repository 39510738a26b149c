import { once } from "node:events";
import { cpSync, mkdirSync, readdirSync, readFileSync, statSync, utimesSync, watch } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { Database } from "../../../src/database/database.ts";
import { silentLogger } from "../../../src/model/logger.ts";
import { withRuntime } from "../../../src/network/runtime.ts";
import { syncDatabase } from "../../../src/operations/sync/sync.ts";
import { zip } from "../../support/archives.ts";
import { feedsFolder, osvRecord, startMirror, syncedDatabase } from "../../support/feeds.ts";
import { folder } from "../../support/folders.ts";
import { isolatedVariables, runCli, startBundle } from "../../support/process.ts";

const FILE = "exploit-gate.db";
const NPM = "osv/npm/all.zip";
const KEV = "kev/known_exploited_vulnerabilities.json";
const EPSS = "epss/epss_scores-current.csv.gz";

/** The scratch folder of a sync may go at any moment. */
function hasDraft(scratch) {
  try {
    return readdirSync(scratch).some((name) => name.startsWith(FILE));
  } catch {
    return false;
  }
}

function recordsIn(db) {
  const database = new Database(db);
  database.verify();
  database.close();
  return Object.fromEntries(database.info.ecosystems.map(({ type, records }) => [type, records]));
}

describe("the commands", () => {
  test("sync from a mirror, and describe a copy of the result", async () => {
    const [db, copy] = [join(folder(), "new"), folder()];
    const sync = await runCli(["db", "sync", "--db", db], { env: (await startMirror()).env });
    expect([sync.code, readdirSync(db)]).toEqual([0, [FILE]]);
    expect(sync.stdout).toMatch(/npm +5 records/);
    cpSync(db, copy, { recursive: true });
    const status = (await runCli(["db", "status", "--db", join(copy, FILE), "--format", "json"])).json();
    expect(status).toMatchObject({ formatVersion: 1, origin: "public", stale: false });
    expect(status.diagnostics).toMatchObject([{ code: "feed-small" }]);
    expect(sync.stdout).toMatch(/Warning +The mirror's CISA KEV/);
    expect(status.notSynced).toContain("maven");
    expect(status.datasets.map(({ name, asOf }) => `${name} ${asOf?.slice(0, 10)}`).slice(0, 3)).toEqual([
      "OSV 2030-02-01",
      "CISA KEV 2030-03-02",
      "EPSS 2030-03-03",
    ]);
  });

  test("a narrower sync keeps the other ecosystems, unless told to drop them", async () => {
    const db = await syncedDatabase();
    const sync = (...flags) =>
      runCli(["db", "sync", "--db", db, "--from", feedsFolder(), "--ecosystem", "pypi", ...flags]);
    expect((await sync()).stdout).toMatch(/npm +5 records.*kept from the sync of/);
    expect(recordsIn(db)).toEqual({ npm: 5, pypi: 1 });
    await sync("--drop-others");
    expect(recordsIn(db)).toEqual({ pypi: 1 });
  });

  test("a damaged database does not stop the sync that mends it", async () => {
    const db = folder({ [FILE]: "not a database" });
    const { code, stderr } = await runCli(["db", "sync", "--db", db, "--from", feedsFolder(), "--ecosystem", "pypi"]);
    expect([code, stderr, recordsIn(db)]).toEqual([0, expect.stringContaining("nothing of it is kept"), { pypi: 1 }]);
  });

  test("status exits 3 for a missing or stale database", async () => {
    for (const db of [folder(), await syncedDatabase({ now: new Date(0) })]) {
      const { code, stderr } = await runCli(["db", "status", "--db", db]);
      expect([code, stderr.includes(`db sync --db ${db}`)]).toEqual([3, true]);
    }
  });

  test("the command that mends it is safe to paste", async () => {
    const db = join(folder(), "$HOME db");
    expect((await runCli(["db", "status", "--db", db])).stderr).toContain(`db sync --db '${db}'`);
  });

  test.each([
    [["--ecosystem", "pipy"], 2, "pypi"],
    [["--ecosystem", ""], 2, "ecosystem"],
    [["--source", "vulncheck", "--from", "."], 2, "--from"],
    [["--from", "nowhere"], 3, "not a folder"],
  ])("sync %j exits %i", async (flags, expected, words) => {
    const { code, stderr } = await runCli(["db", "sync", ...flags]);
    expect([code, stderr]).toEqual([expected, expect.stringContaining(words)]);
  });
});

describe("a failed sync leaves the last database as it was", () => {
  const archive = zip({ "X-1.json": JSON.stringify(osvRecord("X-1", "a")) });
  const wrongChecksum = Buffer.from(archive);
  wrongChecksum[wrongChecksum.indexOf("PK\x01\x02") + 16] ^= 1;
  test.each([
    [NPM, undefined, "was not found. To sync without npm"],
    [NPM, archive.subarray(0, 100), "not a whole zip"],
    [NPM, wrongChecksum, "checksum of X-1.json"],
    [NPM, zip({}), "holds no advisory"],
    [NPM, zip({ "X-1.json": "{" }), "X-1.json is not JSON"],
    [NPM, zip({ "X-1.json": '{"id":"X-1","affected":7}' }), "X-1.json: affected"],
    ["osv/ecosystems.txt", "<html>", "names no package ecosystem"],
    [KEV, undefined, "was not found"],
    [KEV, '{"count":0,"vulnerabilities":[]}', "lists no vulnerability"],
    [KEV, '{"count":9,"vulnerabilities":[{"cveID":"CVE-2030-0001"}]}', "1 of its 9"],
    [EPSS, gzipSync("cve,epss,percentile\n"), "holds no score"],
    [EPSS, gzipSync("cve,epss,percentile\nCVE-2030-0001,94,0.5\n"), "from 0 to 1"],
    [EPSS, gzipSync("cve,epss,percentile\nCVE-2030-0001,0.9,0.5\n").subarray(0, 30), "not a whole gzip"],
    ["metasploit/modules_metadata_base.json", "{}", "no exploit"],
    ["nuclei/cves.json", '{"ID":"CVE-2030-0001"}\n{"ID', "line 2"],
  ])("%# %s", async (path, content, words) => {
    const db = await syncedDatabase();
    const before = readFileSync(join(db, FILE));
    await expect(syncedDatabase({ db, from: feedsFolder({ files: { [path]: content } }) })).rejects.toThrow(words);
    expect([readdirSync(db), readFileSync(join(db, FILE)).equals(before)]).toEqual([[FILE], true]);
  });
});

test("a mirror may lack its list and some ecosystems, but not one that was asked for", async () => {
  const from = feedsFolder({ files: { "osv/ecosystems.txt": undefined } });
  expect(recordsIn(await syncedDatabase({ from }))).toEqual({ npm: 5, pypi: 1 });
  await expect(syncedDatabase({ from, ecosystems: ["npm", "gem"] })).rejects.toThrow(/RubyGems.all\.zip was not found/);
});

test("two syncs at once both finish, and neither loses the other's ecosystem", async () => {
  const db = folder();
  await Promise.all(["npm", "pypi"].map((type) => syncedDatabase({ db, ecosystems: [type] })));
  expect(recordsIn(db)).toEqual({ npm: 5, pypi: 1 });
  expect(readdirSync(db)).toEqual([FILE]);
});

test("a sync waits out another machine's turn, unless that is long over", async () => {
  const db = folder({ ".sync-1-1-others/turn": "" });
  const log = { ...silentLogger, progress: vi.fn<() => void>() };
  const options = { folder: db, from: feedsFolder() };
  const sync = withRuntime({ env: isolatedVariables(), log }, (runtime) => syncDatabase(runtime, options));
  await vi.waitFor(() => expect(log.progress).toHaveBeenCalledWith("Waiting for another sync to finish"), 20_000);
  expect(readdirSync(db)).not.toContain(FILE);
  utimesSync(join(db, ".sync-1-1-others/turn"), 1, 1);
  await sync;
  expect(readdirSync(db)).toContain(FILE);
});

test("another machine's scratch folder is left alone for a day, and a user's files for ever", async () => {
  const db = folder({ "notes.txt": "" });
  for (const name of [".sync-1-1-recent", ".sync-1-1-oldone"]) mkdirSync(join(db, name));
  for (const name of ["notes.txt", ".sync-1-1-oldone"]) utimesSync(join(db, name), 1, 1);
  await syncedDatabase({ db });
  expect(readdirSync(db).sort()).toEqual([".sync-1-1-recent", FILE, "notes.txt"]);
});

describe("a sync that is stopped", () => {
  const records = Array.from({ length: 3000 }, (_, n) => osvRecord(`X-${n}`, `package-${n}`));

  /** Signals a sync once `moment` has come, which is counted from its first write. Gives how long it ran after that. */
  async function stop(db, from, signal, moment) {
    const watcher = watch(db);
    const child = startBundle("cli.js", ["db", "sync", "--db", db, "--from", from]);
    const closed = once(child, "close");
    await Promise.race([once(watcher, "change"), closed]);
    watcher.close();
    const start = performance.now();
    await Promise.race([moment(child), closed]);
    child.kill(signal);
    await closed;
    return performance.now() - start;
  }

  test("by a kill at any point leaves a whole database, and the next sync tidies up", { timeout: 90_000 }, async () => {
    const [db, from] = [folder(), feedsFolder({ records })];
    const whole = await stop(db, from, "SIGKILL", (child) => once(child, "exit"));
    const size = () => statSync(join(db, FILE), { throwIfNoEntry: false })?.size;
    const whileWriting = async (child) => {
      const before = size();
      const isWriting = () => size() !== before || readdirSync(db).some((name) => hasDraft(join(db, name)));
      while (child.exitCode === null && !isWriting()) await sleep(1);
    };
    // One at random in each eighth of a run, and one in the short time that the new file is being written.
    const delays = fc
      .sample(fc.integer({ min: 0, max: 99 }), { seed: 1, numRuns: 8 })
      .map((percent, eighth) => (whole * (eighth + percent / 100)) / 8);
    let leftovers = 0;
    for (const delay of [...delays, undefined]) {
      await syncedDatabase({ db });
      expect(readdirSync(db)).toEqual([FILE]);
      await stop(db, from, "SIGKILL", delay === undefined ? whileWriting : () => sleep(delay));
      expect(
        [
          { npm: 5, pypi: 1 },
          { npm: 3000, pypi: 1 },
        ],
        `killed after ${delay} ms`,
      ).toContainEqual(recordsIn(db));
      leftovers += readdirSync(db).length - 1;
    }
    expect(leftovers).toBeGreaterThan(0);
  });

  test("by Ctrl-C leaves nothing behind", async () => {
    const db = await syncedDatabase();
    await stop(db, feedsFolder({ records }), "SIGINT", () => sleep(0));
    expect(readdirSync(db)).toEqual([FILE]);
  });
});

// Usage: npm run bench -- CORPUS FEEDS   (see docs/performance.md)
import { existsSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { zipSync } from "fflate";
import { gateCommand, peakMemory, printMachine, run, scratchFolder, timeInTurn } from "./measure.js";
import { writeMonorepo, writeProject } from "./projects.js";
import { benchServe } from "./serve.js";
import { startSlowApi } from "./slow-api.js";

const ROUNDS = 15;
const SLOW_ROUNDS = 9;
const LATENCY_MS = 100;
/** 20 batches and 200 advisories, sent one after another. */
const SERIAL_SECONDS = (220 * LATENCY_MS) / 1000;

const LOCKFILES = {
  mocha: "package-lock-v2--mocha/package-lock.json",
  "socket.io test suite": "package-lock-v3--socketio-testsuite/package-lock.json",
  slidev: "pnpm-v9--slidev/pnpm-lock.yaml",
  "redux-toolkit": "yarn-berry-v8--redux-toolkit/yarn.lock",
};

const [corpus, feeds] = process.argv.slice(2).map((path) => resolve(process.env.INIT_CWD ?? ".", path));
if (!corpus || !feeds) throw new Error("Usage: npm run bench -- CORPUS FEEDS   (with osv-scanner on PATH)");
const missing = Object.values(LOCKFILES).filter((path) => !existsSync(join(corpus, path)));
if (missing.length > 0) throw new Error(`${corpus} lacks ${missing.join(", ")}`);

const scratch = scratchFolder();
const db = join(scratch, "db");
const floor = { file: process.execPath, args: ["-e", "0"] };
printMachine();
await run(gateCommand(scratch, ["db", "sync", "--from", feeds, "--db", db]));
await againstThePeer();
await growth();
await serving();

async function againstThePeer() {
  const [full, empty] = peerDatabases();
  header("Work", "exploit-gate", "Compared with", "Ratio", "Target", "`node -e 0`");
  for (const [name, target] of Object.entries({ mocha: 0.025, "socket.io test suite": 0.1 })) {
    const file = join(corpus, LOCKFILES[name]);
    await compare(`Offline scan, ${name}`, offlineScan(file), peer(file, full), target, SLOW_ROUNDS);
  }
  for (const [name, target] of Object.entries({ mocha: 0.8, slidev: 0.8, "redux-toolkit": 0.8 })) {
    const file = join(corpus, LOCKFILES[name]);
    await compare(
      `\`list\`, ${name}`,
      gateCommand(scratch, ["list", file, "--format", "json"]),
      peer(file, empty),
      target,
      ROUNDS,
    );
  }

  const api = await startSlowApi(LATENCY_MS);
  const args = ["scan", writeProject(join(scratch, "online"), 2000), "--no-cache", "--format", "json"];
  const [online, idle] = await timeInTurn(
    [gateCommand(scratch, args, [1], { EXPLOIT_GATE_API_URL: api.url }), floor],
    SLOW_ROUNDS,
  );
  api.close();
  row(
    "2,000 packages, 200 CVEs, 100 ms latency",
    cost(online),
    `${SERIAL_SECONDS} s in series, calculated`,
    ...judged(online / SERIAL_SECONDS, 0.1),
    cost(idle),
  );

  const [version, bare] = await timeInTurn([gateCommand(scratch, ["--version"]), floor], ROUNDS);
  row("`--version`", cost(version), "`node -e 0`", ...judged(version / bare, 1.3), cost(bare));
}

async function compare(work, ours, theirs, target, rounds) {
  const [own, other, idle] = await timeInTurn([ours, theirs, floor], rounds);
  const peerCost = `osv-scanner ${cost(other, await peakMemory(theirs))}`;
  row(work, cost(own, await peakMemory(ours)), peerCost, ...judged(own / other, target), cost(idle));
}

async function growth() {
  console.log();
  header("Generated project", "`list`", "Offline scan");
  const projects = {
    "20,000 packages": writeProject(join(scratch, "small"), 20_000),
    "200,000 packages": writeProject(join(scratch, "large"), 200_000),
    "100 lockfiles of 200 packages": writeMonorepo(join(scratch, "few"), 100, 200),
    "1,000 lockfiles of 200 packages": writeMonorepo(join(scratch, "many"), 1000, 200),
  };
  for (const [name, folder] of Object.entries(projects)) {
    const commands = [gateCommand(scratch, ["list", folder, "--format", "json"]), offlineScan(folder)];
    const [listing, scanning] = await timeInTurn(commands, 3);
    row(name, cost(listing, await peakMemory(commands[0])), cost(scanning, await peakMemory(commands[1])));
  }
}

async function serving() {
  const { batchesPerSecond, coldBatchesPerSecond, errors } = await benchServe(db);
  console.log();
  header("`serve`", "Batches of 100 a second", "In the first 500", "Errors");
  row("8 connections for 10 s", Math.round(batchesPerSecond), Math.round(coldBatchesPerSecond), errors);
}

function offlineScan(path) {
  return gateCommand(scratch, ["scan", path, "--source", "offline", "--db", db, "--format", "json"], [0, 1]);
}

function peer(lockfile, database) {
  const args = ["scan", "source", "--offline", "--format", "json", "--lockfile", lockfile];
  return { file: "osv-scanner", args, env: { OSV_SCANNER_LOCAL_DB_CACHE_DIRECTORY: database }, exits: [0, 1] };
}

/** The peer has no command that only lists, so it is given an empty archive to match against. */
function peerDatabases() {
  const [full, empty] = [join(scratch, "peer-full"), join(scratch, "peer-empty")];
  mkdirSync(full);
  symlinkSync(join(feeds, "osv"), join(full, "osv-scanner"));
  mkdirSync(join(empty, "osv-scanner/npm"), { recursive: true });
  writeFileSync(join(empty, "osv-scanner/npm/all.zip"), zipSync({}));
  return [full, empty];
}

function judged(ratio, target) {
  return [`${ratio.toPrecision(2)}x`, `${target}x, ${ratio <= target ? "met" : "not met"}`];
}

function cost(seconds, mebibytes) {
  return `${seconds.toFixed(seconds < 1 ? 3 : 2)} s${mebibytes ? `, ${Math.round(mebibytes)} MiB` : ""}`;
}

function header(...names) {
  row(...names);
  console.log(`|${"---|".repeat(names.length)}`);
}

function row(...cells) {
  console.log(`| ${cells.join(" | ")} |`);
}

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";

/** Points every service and registry at a loopback port that nothing listens on. */
export const CLOSED_ENDPOINTS = Object.fromEntries(
  ["API", "OSV", "FEEDS", "MAVEN", "NUGET", "PYPI", "NPM"].map((name) => [
    `EXPLOIT_GATE_${name}_URL`,
    "http://127.0.0.1:47",
  ]),
);

const GNU_TIME = "/usr/bin/time";

/** A folder that is removed when the benchmark ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "exploit-gate-bench-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function printMachine() {
  console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0].model}\n`);
}

/** The bundled command, with its cache in `scratch`. */
export function gateCommand(scratch, args, exits = [0], variables = {}) {
  const env = { ...CLOSED_ENDPOINTS, EXPLOIT_GATE_CACHE_DIR: join(scratch, "cache"), ...variables };
  return { file: process.execPath, args: [join(import.meta.dirname, "../dist/cli.js"), ...args], env, exits };
}

/**
 * The median seconds of each command, run in turn so that a noisy moment hits them alike.
 * A command is `{ file, args, env, exits }`; any other exit code stops the benchmark.
 */
export async function timeInTurn(commands, rounds) {
  const samples = commands.map(() => []);
  // Round 0 warms the file cache and is not counted.
  for (let round = 0; round <= rounds; round++) {
    for (const [index, command] of commands.entries()) {
      const began = performance.now();
      await run(command);
      if (round > 0) samples[index].push((performance.now() - began) / 1000);
    }
  }
  return samples.map((times) => times.sort((a, b) => a - b)[times.length >> 1]);
}

/** Peak resident memory in MiB, or undefined without GNU time. */
export async function peakMemory(command) {
  if (process.platform !== "linux" || !existsSync(GNU_TIME)) return undefined;
  const stderr = await run({ ...command, file: GNU_TIME, args: ["--format", "\n%M", command.file, ...command.args] });
  return Number(stderr.trim().split("\n").at(-1)) / 1024;
}

export async function run({ file, args, env, exits = [0] }) {
  const child = spawn(file, args, { env: { PATH: process.env.PATH, ...env }, stdio: ["ignore", "ignore", "pipe"] });
  const [stderr, [code]] = await Promise.all([text(child.stderr), once(child, "close")]);
  if (!exits.includes(code)) throw new Error(`${file} ${args.join(" ")} exited with ${code}:\n${stderr.slice(-2000)}`);
  return stderr;
}

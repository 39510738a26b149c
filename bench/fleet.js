// Usage: node bench/fleet.js CORPUS FEEDS [REPOSITORIES]   (see docs/performance.md)
import { cpSync, linkSync, mkdirSync, readdirSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { gateCommand, printMachine, run, scratchFolder } from "./measure.js";

const [corpus, feeds, size = "200"] = process.argv.slice(2);
if (!corpus || !feeds) throw new Error("Usage: node bench/fleet.js CORPUS FEEDS [REPOSITORIES]   (with GNU time)");
const count = Number(size);

const scratch = scratchFolder();
const db = join(scratch, "db");
const offline = ["--source", "offline", "--db", db, "--format", "json"];
printMachine();
await measure(["db", "sync", "--from", resolve(feeds), "--db", db], [0]);
cpSync(corpus, join(scratch, "corpus"), { recursive: true });
const [few, many] = [writeFleet("few", count), writeFleet("many", 10 * count)];
const apart = { seconds: 0, cpu: 0, mebibytes: 0 };
for (const name of readdirSync(few)) {
  const one = await measure(["scan", join(few, name), ...offline]);
  Object.assign(apart, {
    seconds: apart.seconds + one.seconds,
    cpu: apart.cpu + one.cpu,
    mebibytes: Math.max(apart.mebibytes, one.mebibytes),
  });
}
const together = await measure(["fleet", few, ...offline]);
console.log("| Work | Time | CPU time | Memory | Ratio of times, of CPU times | Target |\n|---|---|---|---|---|---|");
row(`${count} scans`, apart);
row(`\`fleet\` of ${count}`, together, apart, "0.3x, 1 GiB");
row(`\`fleet\` of ${10 * count}`, await measure(["fleet", many, ...offline]), together, "10x");

/** Each repository is one project of the corpus, in turn. */
function writeFleet(name, repositories) {
  const projects = readdirSync(join(scratch, "corpus"), { withFileTypes: true }).filter((entry) => entry.isDirectory());
  for (let number = 0; number < repositories; number++) {
    const from = join(scratch, "corpus", projects[number % projects.length].name);
    const to = join(scratch, name, `repository-${number}`);
    mkdirSync(join(to, ".git"), { recursive: true });
    for (const entry of readdirSync(from, { recursive: true, withFileTypes: true }).filter((one) => one.isFile())) {
      const path = relative(from, join(entry.parentPath, entry.name));
      mkdirSync(dirname(join(to, path)), { recursive: true });
      linkSync(join(from, path), join(to, path));
    }
  }
  return join(scratch, name);
}

async function measure(args, exits = [0, 1, 3]) {
  const command = gateCommand(scratch, args, exits);
  const timed = ["--format", "\n%e %U %S %M", command.file, ...command.args];
  const stderr = await run({ ...command, file: "/usr/bin/time", args: timed });
  if (stderr.includes("could not finish")) throw new Error(stderr.slice(-2000));
  const [seconds, user, system, kibibytes] = stderr.trim().split("\n").at(-1).split(" ").map(Number);
  return { seconds, cpu: user + system, mebibytes: kibibytes / 1024 };
}

function row(work, own, other, target = "") {
  const ratios = other ? ["seconds", "cpu"].map((key) => `${(own[key] / other[key]).toPrecision(2)}x`).join(", ") : "";
  console.log(
    `| ${work} | ${own.seconds.toFixed(1)} s | ${own.cpu.toFixed(1)} s | ${Math.round(own.mebibytes)} MiB | ${ratios} | ${target} |`,
  );
}

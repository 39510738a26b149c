// Usage: node bench/image.js IMAGE FEEDS [ROUNDS]   (see docs/performance.md)
import { join, resolve } from "node:path";
import { gateCommand, peakMemory, printMachine, run, scratchFolder, timeInTurn } from "./measure.js";

const TARGETS = { syft: 0.25, trivy: 1.25, mebibytes: 300 };

const [image, feeds] = process.argv.slice(2, 4).map((path) => resolve(path));
const rounds = Number(process.argv[4] ?? 7);
if (!image || !feeds) {
  throw new Error("Usage: node bench/image.js IMAGE FEEDS [ROUNDS]   (an OCI layout; with syft and trivy on PATH)");
}

const scratch = scratchFolder();
const db = join(scratch, "db");
printMachine();
await run(gateCommand(scratch, ["db", "sync", "--from", feeds, "--db", db]));
const trivyFlags =
  "--format cyclonedx --skip-files **/*.jar --offline-scan --skip-version-check --cache-backend memory";
const commands = {
  "exploit-gate, a whole offline scan": gateCommand(
    scratch,
    ["scan", image, "--source", "offline", "--db", db, "--format", "json"],
    [0, 1],
  ),
  "syft, listing": peer("syft", [`oci-dir:${image}`, "--output", "cyclonedx-json"]),
  "trivy, listing with jars skipped": peer("trivy", ["image", "--input", image, ...trivyFlags.split(" ")]),
};
const seconds = await timeInTurn(Object.values(commands), rounds);
const ratios = [undefined, TARGETS.syft, TARGETS.trivy];
console.log("| Work | Time | Memory | Ours against it | Target |\n|---|---|---|---|---|");
for (const [index, [name, command]] of Object.entries(commands).entries()) {
  const [memory, ratio, target] = [await peakMemory(command), seconds[0] / seconds[index], ratios[index]];
  const [limit, isMet] = target
    ? [`${target}x`, ratio <= target]
    : [`${TARGETS.mebibytes} MiB`, memory < TARGETS.mebibytes];
  const cells = [
    `${seconds[index].toFixed(2)} s`,
    `${Math.round(memory)} MiB`,
    target ? `${ratio.toPrecision(3)}x` : "",
  ];
  console.log(`| ${name} | ${cells.join(" | ")} | ${limit}, ${isMet ? "met" : "**missed**"} |`);
}

function peer(file, args) {
  return { file, args, env: { HOME: scratch, SYFT_CHECK_FOR_APP_UPDATE: "false" } };
}

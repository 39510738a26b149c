// Usage: node bench/growth.js [WORD]   Ten times the input should cost about ten times as much. WORD picks cases.
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { run, scratchFolder } from "./measure.js";

/** Above this ratio a case is not linear. Sorting and a fuller heap explain what lies between it and ten. */
const MOST_GROWTH = 15;
const REFUSAL = { entries: 2_000_000, seconds: 5, mebibytes: 512 };
const CVE = "CVE-2020-11023";
const REPORT_USAGE = `data:text/javascript,process.on("exit",()=>console.error(JSON.stringify(process.resourceUsage())))`;

// The built-in list gives each of these releases the same CVE, so no service or database is needed.
const release = (number) => `pkg:npm/jquery@3.4.${number}`;
const times = (count, make) => Array.from({ length: count }, (_, number) => make(number));
const list = (count) => ({ "purls.txt": times(count, release).join("\n") });
const projects = (count, parent) =>
  Object.fromEntries(times(count, (n) => [`${parent}/p${n}/purls.txt`, `${release(1)}\npkg:npm/own-${n}@1.0.0`]));
const waivers = (count, fields) => ({
  ".exploit-gate.yml": JSON.stringify({
    waivers: times(count, (n) => ({ id: CVE, reason: "Unused.", expires: "2999-01-01", ...fields(n) })),
  }),
});
const vex = (count, product) => ({
  ".exploit-gate.yml": "vex: [vex.json]",
  "vex.json": JSON.stringify({
    statements: times(count, (n) => ({ vulnerability: CVE, products: [product(n)], status: "fixed" })),
  }),
});

/** Each has its smaller size, the status that each of so many findings must get, its files, and those of a base commit. */
const CASES = [
  ["Waivers, one a release", 2000, "waived", (n) => ({ ...list(n), ...waivers(n, (i) => ({ package: release(i) })) })],
  [
    "Waivers, one a folder",
    500,
    "waived",
    (n) => ({ ...projects(n, "apps"), ...waivers(n, (i) => ({ path: `apps/p${i}/**` })) }),
  ],
  ["Waivers, all expired", 2000, "blocking", (n) => ({ ...list(n), ...waivers(n, () => ({ expires: "2020-01-01" })) })],
  ["VEX, one a release", 2000, "waived", (n) => ({ ...list(n), ...vex(n, release) })],
  [
    "VEX, one a product",
    2000,
    "waived",
    (n) => ({ ...list(n), ...vex(n, (i) => ({ "@id": `pkg:oci/shop@${i}`, subcomponents: ["pkg:npm/jquery"] })) }),
  ],
  ["VEX on the top of a deep chain", 500, "waived", (n) => ({ ...chain(n), ...vex(1, () => release(0)) })],
  ["JSON of a deep chain", 500, "blocking", chain],
  ["`--base` with every project moved", 300, "existing", (n) => projects(n, "services"), (n) => projects(n, "apps")],
];

const OVERSIZED = {
  "package-lock.json": (n) =>
    `{"lockfileVersion":3,"packages":{${times(n, (i) => `"node_modules/p${i}":{"version":"1.0.0"}`).join()}}}`,
  "bom.json": (n) => `{"bomFormat":"CycloneDX","components":[${times(n, (i) => `{"purl":"pkg:npm/p${i}@1"}`).join()}]}`,
  "requirements.txt": (n) => times(n, (i) => `p${i}==1`).join("\n"),
};

const [word = ""] = process.argv.slice(2);
const scratch = scratchFolder();
const idle = await measure(list(1), ({ summary }) => summary.blocking === 1);
console.log(`CPU time and peak memory. Growth leaves out those of a scan of one package: ${cost(idle)}.\n`);
console.log("| Case | Size | Cost | Ten times the size | Growth of time, memory, JSON |\n|---|---|---|---|---|");
for (const [name, size, status, files, base] of CASES.filter(([title]) => title.includes(word))) {
  const measureAt = (n) => measure(files(n), ({ summary }) => summary[status] === n, base?.(n));
  const small = await measureAt(size);
  const large = await measureAt(size * 10);
  const growth = Object.keys(idle).map((key) => (large[key] - idle[key]) / (small[key] - idle[key]));
  const verdict = judged(growth.every((ratio) => ratio <= MOST_GROWTH));
  console.log(
    `| ${String(name)} | ${Number(size)} | ${cost(small)} | ${cost(large)} | ${growth.map((ratio) => `${ratio.toFixed(1)}x`).join(", ")}: ${verdict} |`,
  );
}
for (const [name, text] of Object.entries(OVERSIZED).filter(([path]) => `Refusing ${path}`.includes(word))) {
  const refusal = await measure({ [name]: text(REFUSAL.entries) }, ({ diagnostics }) =>
    diagnostics.some(({ code }) => code === "too-many-packages"),
  );
  const verdict = judged(refusal.seconds <= REFUSAL.seconds && refusal.mebibytes <= REFUSAL.mebibytes);
  console.log(`| Refusing ${name} | ${REFUSAL.entries} | ${cost(refusal)} | | ${verdict} |`);
}

function chain(count) {
  const needs = (n) => (n < count ? { [`link-${n}`]: `npm:jquery@3.4.${n}` } : {});
  const links = times(count, (n) => [
    `node_modules/link-${n}`,
    { name: "jquery", version: `3.4.${n}`, dependencies: needs(n + 1) },
  ]);
  const packages = Object.fromEntries([["", { dependencies: needs(0) }], ...links]);
  return { "package-lock.json": JSON.stringify({ lockfileVersion: 3, packages }, null, 2) };
}

async function measure(files, isRight, base) {
  const folder = mkdtempSync(join(scratch, "project-"));
  const report = join(scratch, "report.json");
  if (base) await commit(folder, base);
  write(folder, files);
  const scan = [
    "scan",
    folder,
    "--source",
    "builtin",
    "--resolve",
    "off",
    "--output",
    `json=${report}`,
    ...(base ? ["--base", "main"] : []),
  ];
  const args = ["--import", REPORT_USAGE, join(import.meta.dirname, "../dist/cli.js"), ...scan];
  const usage = JSON.parse((await run({ file: process.execPath, args, exits: [1, 3] })).trim().split("\n").at(-1));
  const text = readFileSync(report, "utf8");
  if (!isRight(JSON.parse(text))) throw new Error(`The scan did other work than was meant:\n${text.slice(0, 2000)}`);
  return {
    seconds: (usage.userCPUTime + usage.systemCPUTime) / 1e6,
    mebibytes: usage.maxRSS / 1024,
    bytes: text.length,
  };
}

/** Leaves the files in the branch `main` alone. */
async function commit(folder, files) {
  const git = (...args) =>
    run({ file: "git", args: ["-C", folder, "-c", "user.name=Bench", "-c", "user.email=bench@example.com", ...args] });
  write(folder, files);
  await git("init", "--initial-branch", "main");
  await git("add", ".");
  await git("commit", "--message", "Base");
  await git("rm", "-r", ".");
}

function write(folder, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

function judged(isMet) {
  if (!isMet) process.exitCode = 1;
  return isMet ? "met" : "**missed**";
}

function cost({ seconds, mebibytes }) {
  return `${seconds.toFixed(2)} s, ${Math.round(mebibytes)} MiB`;
}

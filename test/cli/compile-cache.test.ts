import { spawnSync } from "node:child_process";
import { chmodSync, cpSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { folder } from "../support/folders.ts";
import { isolatedVariables, PROJECT_ROOT } from "../support/process.ts";

/** A copy of the command, with a temporary folder of its own. */
function installed() {
  const [root, TMPDIR] = [folder(), folder()];
  cpSync(join(PROJECT_ROOT, "dist"), root, { recursive: true });
  const run = (...args) =>
    spawnSync(process.execPath, [join(root, "cli.js"), "scan", ...args, "--help"], {
      env: isolatedVariables({ TMPDIR }),
      encoding: "utf8",
    }).stdout;
  const entries = () => readdirSync(TMPDIR, { recursive: true }).map((name) => join(TMPDIR, name));
  return { root, run, entries };
}

test("an edit that keeps a chunk's length is not hidden by what was compiled, and nor is a cut entry", () => {
  const { root, run, entries } = installed();
  const help = run();
  expect([run(), entries().length > 1]).toEqual([help, true]);
  for (const name of readdirSync(join(root, "chunks"))) {
    const file = join(root, "chunks", name);
    writeFileSync(file, readFileSync(file, "utf8").replace("What blocks:", "WHAT BLOCKS:"));
  }
  expect(run()).toContain("WHAT BLOCKS:");
  for (const entry of entries().slice(1)) writeFileSync(entry, readFileSync(entry).subarray(0, -100));
  expect(run()).toContain("WHAT BLOCKS:");
});

test.skipIf(process.platform === "win32")(
  "nothing is kept under --no-cache, or in a folder that others can write",
  () => {
    const { run, entries } = installed();
    run("--no-cache");
    expect(entries()).toEqual([]);
    run();
    const [cache, ...kept] = entries();
    chmodSync(cache, 0o777);
    for (const entry of kept) writeFileSync(entry, "");
    run();
    expect(kept.map((entry) => readFileSync(entry).length)).toEqual(kept.map(() => 0));
  },
);

test("a run that needs new chunks keeps what it compiled of the old ones too, and a repeat writes nothing", () => {
  const { root, run, entries } = installed();
  run();
  const [cache, ...kept] = entries();
  const size = () => kept.reduce((bytes, entry) => bytes + statSync(entry).size, 0);
  const before = size();
  const env = isolatedVariables({ TMPDIR: dirname(cache) });
  const list = () =>
    spawnSync(process.execPath, [join(root, "cli.js"), "list", "-"], { env, input: "pkg:npm/a@1.0.0" });
  expect(list().status).toBe(0);
  expect(size()).toBeGreaterThan(before);
  const files = () => kept.map((entry) => statSync(entry).ino);
  const written = files();
  list();
  expect(files()).toEqual(written);
});

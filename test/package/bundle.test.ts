import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folder } from "../support/folders.ts";
import { isolatedVariables, PROJECT_ROOT, runCli } from "../support/process.ts";
import { packageLock } from "../support/projects.ts";

test("every bundle loads in a checkout with no node_modules", () => {
  const cwd = folder();
  for (const path of ["dist", "fixtures/demo", "package.json"])
    cpSync(join(PROJECT_ROOT, path), join(cwd, path), { recursive: true });
  const node = (...args) => spawnSync(process.execPath, args, { cwd, env: isolatedVariables(), encoding: "utf8" });
  const chunks = JSON.stringify(readdirSync(join(cwd, "dist/chunks")));
  const script = `for (const name of ${chunks}) require("./dist/chunks/" + name);
    import("./dist/index.js").then(({ scan }) => console.log(typeof scan));`;
  expect(node("--eval", script)).toMatchObject({ status: 0, stdout: "function\n", stderr: "" });
  expect(node("dist/cli.js", "demo").stdout).toContain("CVE-2021-44228");
  expect(node("dist/action.js").stdout).toMatch(/^::error/m);
});

test("the notices cover every library that the source imports", () => {
  const source = readdirSync(join(PROJECT_ROOT, "src"), { recursive: true }).filter((path) => path.endsWith(".ts"));
  const imported = source.flatMap(
    (path) =>
      readFileSync(join(PROJECT_ROOT, "src", path), "utf8").match(
        /(?<=^import (?!type )[^;]*from ")(?:@[\w-]+\/)?[\w-][\w.-]*(?=["/])/gm,
      ) ?? [],
  );
  const notices = readFileSync(join(PROJECT_ROOT, "dist/THIRD-PARTY-NOTICES.txt"), "utf8");
  expect(imported).toContain("commander");
  expect([...new Set(imported)].filter((name) => !notices.includes(`\n${name} `))).toEqual([]);
});

test("list loads little but the code of the format that it meets", async () => {
  const probe = `const fs = require("node:fs"), { readFileSync } = fs, read = [];
    fs.readFileSync = (path, ...rest) => (read.push(String(path)), readFileSync(path, ...rest));
    process.on("exit", () => console.error(JSON.stringify(read)));`;
  const cwd = folder({ "package-lock.json": packageLock(["plain@1.0.0"]), "probe.cjs": probe });
  const { stderr } = await runCli(["list"], { cwd, env: { NODE_OPTIONS: "--require ./probe.cjs" } });
  const loaded = JSON.parse(stderr).filter((path) => path.startsWith(join(PROJECT_ROOT, "dist")));
  expect(loaded.length).toBeGreaterThan(5);
  expect(loaded.length).toBeLessThanOrEqual(40);
  expect(loaded.reduce((bytes, path) => bytes + statSync(path).size, 0)).toBeLessThanOrEqual(250_000);
});

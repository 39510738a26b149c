import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { chmodSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import { pack } from "tar-stream";
import { afterAll } from "vitest";
import { remember } from "../../src/model/collections.ts";
import { fix } from "../../src/operations/fix/fix.ts";
import { scan } from "../../src/operations/scan/scan.ts";
import { feedsFolder, osvRecord, syncedDatabase } from "./feeds.ts";
import { folder, writeFiles } from "./folders.ts";
import { isolatedVariables, PROJECT_ROOT } from "./process.ts";
import { startServer } from "./server.ts";

/** `lock` and `frozen` are shell commands. npm is the one that comes with Node. */
export const MANAGERS = {
  npm: { lockfile: "package-lock.json", lock: "npm install --package-lock-only", frozen: "npm ci --dry-run" },
  pnpm: {
    program: ["pnpm", "pnpm/bin/pnpm.cjs"],
    lockfile: "pnpm-lock.yaml",
    lock: "pnpm install --lockfile-only",
    frozen: "pnpm install --frozen-lockfile --lockfile-only",
  },
  yarn: {
    program: ["yarn", "yarn/bin/yarn.js"],
    lockfile: "yarn.lock",
    lock: "yarn install",
    frozen: "yarn install --frozen-lockfile",
  },
  berry: {
    program: ["yarn", "@yarnpkg/cli-dist/bin/yarn.js"],
    lockfile: "yarn.lock",
    lock: "touch yarn.lock && yarn install --mode=update-lockfile",
    frozen: "yarn install --immutable --mode=skip-build",
  },
};

/** `hole` is exploited from 1.0.0 to before 1.2.0, and its 1.9.0 is malware. */
const RECORDS = [
  osvRecord("GHSA-aaaa-aaaa-aaaa", "hole", { fixed: "1.2.0", aliases: ["CVE-2030-0001"] }),
  osvRecord("GHSA-cccc-cccc-cccc", "slow", { fixed: "1.1.0", aliases: ["CVE-2030-0003"] }),
  osvRecord("MAL-2030-9", "hole", { affected: [{ package: { ecosystem: "npm", name: "hole" }, versions: ["1.9.0"] }] }),
];

let database;
/** A manager is slow to start, so each project is locked once, and copied for the tests that share it. */
const locked = new Map();
// Tests run side by side, where none of them is the current one.
const closers = [];
afterAll(() => closers.forEach((close) => close()));

/** `releases` maps `name@version` to the rest of its package.json, and may grow. */
async function startNpmRegistry(releases) {
  const tarballOf = async (manifest) => {
    const archive = pack();
    archive.entry({ name: "package/package.json", mtime: new Date(0) }, JSON.stringify(manifest));
    archive.finalize();
    return gzipSync(await buffer(archive));
  };
  return startServer(
    async ({ origin, path }) => {
      const [name, file] = decodeURIComponent(path.slice(1)).split("/-/");
      const versions = {};
      for (const key of Object.keys(releases).filter((one) => one.startsWith(`${name}@`))) {
        const version = key.slice(name.length + 1);
        const manifest = { name, version, ...releases[key] };
        const [body, own] = [await tarballOf(manifest), `${name}-${version}.tgz`];
        if (file === own) return { body };
        const digest = (kind, form) => createHash(kind).update(body).digest(form);
        const dist = {
          tarball: `${origin}/${name}/-/${own}`,
          shasum: digest("sha1", "hex"),
          integrity: `sha512-${digest("sha512", "base64")}`,
        };
        versions[version] = { ...manifest, dist };
      }
      const listed = Object.keys(versions).sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
      if (listed.length === 0) return { status: 404, json: { error: "Not found" } };
      const time = Object.fromEntries(listed.map((version) => [version, "2020-01-01T00:00:00Z"]));
      return {
        headers: { "content-type": "application/json" },
        json: { name, "dist-tags": { latest: listed.at(-1) }, versions, time },
      };
    },
    (close) => closers.push(close),
  );
}

/** A project that the real manager locked when only `old` was published. `later` is published since. */
export async function lockedProject(tool, files, old, later) {
  const manager = MANAGERS[tool];
  const releases = { ...old };
  const registry = await startNpmRegistry(releases);
  const programs = folder();
  if (manager.program)
    symlinkSync(join(PROJECT_ROOT, "node_modules", manager.program[1]), join(programs, manager.program[0]));
  const variables = () =>
    isolatedVariables({
      PATH: [programs, process.env.PATH].join(delimiter),
      EXPLOIT_GATE_NPM_URL: registry.url,
      npm_config_registry: registry.url,
      npm_config_audit: "false",
      npm_config_update_notifier: "false",
      ...(tool === "yarn" && { YARN_REGISTRY: registry.url, YARN_DISABLE_SELF_UPDATE_CHECK: "true" }),
      ...(tool === "berry" && {
        YARN_NPM_REGISTRY_SERVER: registry.url,
        YARN_UNSAFE_HTTP_WHITELIST: "127.0.0.1",
        YARN_ENABLE_TELEMETRY: "false",
      }),
    });
  const texts = Object.entries(files).map(([path, content]) => [
    path,
    typeof content === "string" ? content : `${JSON.stringify(content, null, 2)}\n`,
  ]);
  const cwd = folder(Object.fromEntries(texts));
  const shell = (command, env) => promisify(execFile)("sh", ["-c", command], { cwd, env });
  const first = await remember(locked, JSON.stringify([tool, files, old]), async () => {
    await shell(`${manager.lock} && rm -rf node_modules .yarn`, variables());
    return { url: registry.url, files: Object.entries(snapshotOf(cwd)) };
  });
  for (const [path, text] of first.files) writeFiles(cwd, { [path]: text.replaceAll(first.url, registry.url) });
  Object.assign(releases, later);
  const env = variables();
  const db = await (database ??= syncedDatabase({ from: feedsFolder({ records: RECORDS }) }));
  const options = { cwd, env, db, source: ["offline"], resolve: "online" };
  return {
    ...options,
    registry,
    programs,
    shell: (command) => shell(command, env),
    frozen: () => shell(manager.frozen, env),
    read: (path) => readFileSync(join(cwd, path), "utf8"),
    write: (more) => writeFiles(cwd, more),
    scan: (more) => scan({ ...options, ...more }),
    fix: (more) => fix({ ...options, write: true, ...more }),
  };
}

export function snapshotOf(root) {
  const paths = readdirSync(root, { recursive: true, encoding: "utf8" }).filter((path) =>
    statSync(join(root, path)).isFile(),
  );
  return Object.fromEntries(paths.map((path) => [path, readFileSync(join(root, path), "latin1")]));
}

export function writeProgram(root, path, script) {
  writeFiles(root, { [path]: `#!/bin/sh\n${script}\n` });
  chmodSync(join(root, path), 0o755);
}

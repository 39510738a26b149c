import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folder } from "../support/folders.ts";
import { isolatedVariables, PROJECT_ROOT } from "../support/process.ts";

test.skipIf(process.platform === "win32")("a slow reader of standard error gets every line", () => {
  const broken = Array.from({ length: 600 }, (_, index) => [`${"a".repeat(200)}${index}/package-lock.json`, "{"]);
  const command = [process.execPath, join(PROJECT_ROOT, "dist/cli.js"), "list", "--format", "purls"];
  const { stdout } = spawnSync("sh", ["-c", '"$@" 2>&1 > /dev/null | (sleep 2; cat)', "-", ...command], {
    cwd: folder(Object.fromEntries(broken)),
    env: isolatedVariables(),
    encoding: "utf8",
  });
  expect(stdout.match(/not valid JSON/g)).toHaveLength(600);
});

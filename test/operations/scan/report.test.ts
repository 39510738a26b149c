import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { render } from "../../../src/reports/formats.ts";
import { folder } from "../../support/folders.ts";
import { repository } from "../../support/git.ts";
import { packageLock } from "../../support/projects.ts";
import { scanned } from "../../support/scans.ts";
import { apiError, failing } from "../../support/vulncheck.ts";

const lock = (...specs) => ({ "web/package-lock.json": packageLock(specs) });

test("a report names the repository and the folder in it, or the stream", async () => {
  const root = repository(lock("a@1.0.0"));
  expect(await render("table", await scanned(join(root, "web")))).toContain(`Scanned ${basename(root)}/web: 1 package`);
  const input = Buffer.from("pkg:npm/a@1.0.0\n");
  expect(await render("table", await scanned({}, { input }))).toContain("Scanned stdin: 1 package");
});

test.each([
  ["vulncheck", { api: { fault: failing("/v3/purls", apiError(401, "no")) } }],
  ["public", { timeout: 1 }],
  ["offline", { db: "missing.db" }],
])("packages that %s loses are not checked, and don't block as unchecked ones", async (source, options) => {
  const report = await scanned(lock("a@1.0.0", "b@1.0.0"), { source: [source], failOn: ["unchecked"], ...options });
  expect([report.verdict, report.unchecked, report.projects[0].coverage]).toEqual(["incomplete", [], "none"]);
  expect(await render("table", report)).toMatch(/0 of 1 project checked in full[^]*Not checked: 2 dependencies/);
});

test("what one source loses and another answers is checked", async () => {
  const report = await scanned(lock("a@1.0.0"), { source: ["vulncheck", "offline"], db: "missing.db" });
  expect([report.verdict, report.lost]).toEqual(["incomplete", []]);
});

test("the waiver that a report gives lets its findings and violations through", async () => {
  const deny = "deny:\n  - package: pkg:npm/a\n    reason: Unwanted.\n";
  const files = { ...lock("a@1.0.0", "shell-runner@1.0.0"), ".exploit-gate.yml": deny };
  const blocked = await scanned(files);
  const [waiver] = /^waivers:\n(?: .*\n)+/m.exec(await render("table", blocked, { all: true }));
  const waived = await scanned(folder({ ...files, ".exploit-gate.yml": deny + waiver }));
  expect([blocked.verdict, waived.verdict]).toEqual(["fail", "pass"]);
});

import { stripVTControlCharacters } from "node:util";
import fc from "fast-check";
import { expect, test } from "vitest";
import { render } from "../../src/reports/formats.ts";
import { renderList } from "../../src/reports/list.ts";
import { blockerOf, findingOf, fixOf, hostileReport, mixedReport, packageOf, reportOf } from "../support/reports.ts";

const table = (report, options = {}) => render("table", report, options);
const numbered = (count, make) =>
  Array.from({ length: count }, (_, n) => make({ id: `CVE-2099-${10_000 + n}`, package: packageOf(`p${n}@1.0.0`) }));

test("gives the verdict, the plan, the rest, what was not checked and the sources, in that order", async () => {
  expect(await table(mixedReport())).toMatchInlineSnapshot(`
    "Blocked: 1 blocking finding in 1 package, with 1 of 2 projects checked in full.
    Scanned shop: 6 packages in 2 files; 5 findings: 1 blocking, 2 waived, 2 allowed.

    acme-log 1.0.0 → 1.2.0
      package-lock.json:12, pulled in by @acme/web 2.0.0
      CVE-2099-0001 Remote code execution through message lookups
        Exploited in the wild, on CISA's list since 2021-12-10; Metasploit module; EPSS 94%
        (CVSS 10.0 critical)
      Fix: Upgrade acme-log to 1.2.0.
        $ npm install acme-log@1.2.0

    To get unblocked
      Follow the advice for each package. \`exploit-gate fix\` shows the edits, and
      \`exploit-gate fix --write\` makes them.
      Or, to accept the risk, add this waiver to .exploit-gate.yml. Commit it; for pull requests it
      counts once it is merged.
    waivers:
      - id: CVE-2099-0001
        package: pkg:npm/acme-log@1.0.0
        reason: (Say here why the risk is acceptable.)
        granted: 2099-01-02
        expires: 2099-02-01

    Not blocking: 2 findings in 2 packages
      acme-lint 1.0.0  CVE-2099-1000      CVSS 5.3  development only
      acme-old 0.1.0   RUSTSEC-2099-0001            identity inferred, informational: unmaintained
      (--all gives details and fixes)

    Waived: 2 findings
      CVE-2099-0002 in acme-zip 3.0.0 (exploited, package-lock.json:12)
        Waived until 2099-03-01 in .exploit-gate.yml: The host has no egress.
      CVE-2099-0003 in acme-xml 0.4.0 (no known exploit, package-lock.json:12)
        Not affected, according to app.openvex.json: The parser is never called.

    Not checked: 1 dependency
      pom.xml (not checked, 0 packages)
        It names direct dependencies only.
        com.example:core (line 30): no exact version; pin a published release

    Checked in full: 1 project
      package-lock.json  6 packages

    Warnings
      .exploit-gate.yml: A waiver ends soon. [waiver-expiring]

    Blocks on malicious, exploited, weaponized.
    Data: public as of 2099-01-02 (Example feed 2099-01-01).
      Data from example.com.

    Blocked: 1 blocking finding in 1 package, with 1 of 2 projects checked in full.
    "
  `);
});

test("with a base, new, existing and fixed findings are apart", async () => {
  const at = (name, fields) => findingOf({ package: packageOf(`${name}@1.0.0`), ...fields });
  const text = await table(
    reportOf({
      base: "0123456789abcdef0123",
      findings: [
        at("old-rce", { status: "existing", inBase: true }),
        at("added", { inBase: false }),
        at("old", { inBase: true }),
      ],
      fixed: [{ id: "CVE-2098-0001", title: null, package: packageOf("gone@1.0.0"), reasons: [] }],
    }),
  );
  expect(text).toMatch(/Fixed by this change: 1 finding\n {2}CVE-2098-0001 in gone 1\.0\.0/);
  expect(text).toMatch(/New, not blocking: 1 finding in 1 package\n {2}added /);
  expect(text).toMatch(/Already in the base: 2 findings in 2 packages\n {2}old-rce .*\n {2}old /);
  expect(text).toContain("Compared with 0123456789ab.");
});

test("an incomplete scan shows its errors first, and nothing that reads as clean", async () => {
  const diagnostics = [
    { level: "error", code: "merge-conflict", message: "It has a conflict.", file: "a.lock", line: 3 },
  ];
  const text = await table(reportOf({ diagnostics }));
  expect(text).toMatch(/^Incomplete: .*\n.*\n\nErrors\n {2}a\.lock:3: It has a conflict\. \[merge-conflict\]/);
  expect(text).not.toMatch(/passed|no (blocking )?findings/i);
});

test("stays short with 1,500 blockers and repeats the verdict, and `all` lists every one", async () => {
  const report = reportOf({ findings: numbered(1500, blockerOf) });
  const lines = (await table(report)).trimEnd().split("\n");
  expect(lines.length).toBeLessThan(80);
  expect(lines).toContain("  … and 1,485 more packages (--all lists them)");
  expect(lines.at(-1)).toBe(lines[0]);
  expect((await table(report, { all: true })).match(/\$ npm install /g)).toHaveLength(1500);
});

test("`all` gives each finding that doesn't block, with its fix", async () => {
  const text = await table(reportOf({ findings: numbered(20, findingOf) }), { all: true });
  expect(text.match(/CVE-2099-\d+ Slow parsing/g)).toHaveLength(20);
  expect(text).toContain("$ npm install p19@1.0.1");
});

test.each([40, 60, 80, 120, 200])("fits %i columns, and keeps a command whole", async (width) => {
  const command = `npm pkg set ${"overrides.acme-log=1.2.0 ".repeat(9)}&& npm install`;
  const report = { ...mixedReport(), fixes: [fixOf(mixedReport().findings[0], { command })] };
  for (const all of [false, true]) {
    const lines = (await table(report, { width, all })).split("\n");
    expect(lines.filter((line) => line.length > width && !line.includes("reason: "))).toEqual([`    $ ${command}`]);
  }
});

test("a blocked package that gets one line still says where it is and where to move", async () => {
  const text = await table(reportOf({ findings: numbered(8, blockerOf) }));
  expect(text).toMatch(/Also blocked\n {2}p5 1\.0\.0 {2}→ 1\.2\.0 {2}package-lock\.json:12 {2}CVE-2099-10005/);
});

test("a narrow terminal loses scores before a row takes two lines", async () => {
  const text = await table(reportOf({ findings: numbered(1, findingOf) }), { width: 40 });
  expect(text).toContain("\n  p0 1.0.0  CVE-2099-10000  CVSS 5.3\n  (--all");
});

test("a wide character takes two columns", async () => {
  const title = "漏洞漏洞 ".repeat(30);
  const text = await table(reportOf({ findings: [blockerOf({ title }), findingOf({ title })] }), { width: 90 });
  const widths = text.split("\n").flatMap((line) => (/漏/.test(line) ? line.replace(/[漏洞]/g, "..").length : []));
  expect(Math.max(...widths)).toBeLessThanOrEqual(90);
  expect(text).toMatch(/EPSS 0\.4% +漏洞.*…/);
});

test("a finding that blocks on a score names the condition", async () => {
  const report = reportOf({ findings: [findingOf({ status: "blocking", reasons: ["cvss>=5"] })] });
  expect(await table(report)).toContain("No known exploit; EPSS 0.4% (CVSS 5.3 medium, matches cvss>=5)");
});

test("a command that a message quotes is not broken", async () => {
  const command = "`npm install --package-lock-only`";
  const unchecked = [{ name: "package.json", file: "package.json", line: 1, reason: `no lockfile: run ${command}` }];
  expect(await table(reportOf({ unchecked }), { width: 40 })).toContain(` ${command}\n`);
});

test("a waiver is printed as it must be pasted, with the file that it goes in", async () => {
  const text = await table(reportOf({ findings: [blockerOf()], policy: { configFile: "ci/gate.yml" } }));
  expect(text).toMatch(/add this waiver to ci\/gate\.yml[^]*\nwaivers:\n {2}- id: CVE-2099-0001\n {4}package: /);
});

test("colour adds nothing but colour", async () => {
  const [plain, colored] = [await table(mixedReport()), await table(mixedReport(), { color: true })];
  expect(colored).not.toBe(plain);
  expect(stripVTControlCharacters(colored)).toBe(plain);
});

test("outside text never becomes a control or a log command, wherever the lines break", async () => {
  const piece = fc.constantFrom(
    "::",
    ":",
    "##",
    "#",
    "[",
    "vso[",
    " ",
    "\n",
    "\r",
    "\u001b",
    "\u0085",
    "\u00a0",
    "word",
  );
  const texts = fc.array(piece, { maxLength: 40 }).map((pieces) => pieces.join(""));
  const property = fc.asyncProperty(
    texts,
    fc.integer({ min: 30, max: 130 }),
    fc.boolean(),
    async (text, width, all) => {
      const report = hostileReport(text);
      const output = (await table(report, { width, all })) + (await renderList("table", report, { width }));
      expect(output).not.toMatch(/^\s*::|##(vso)?\[/m);
      expect(output.replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

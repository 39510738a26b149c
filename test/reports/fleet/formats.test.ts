import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { repositoryOf } from "../../../src/reports/fleet/json.ts";
import { parseFleetInput } from "../../../src/reports/fleet/json-reader.ts";
import { LACKS_BROWSER, useBrowser } from "../../support/browser.ts";
import { PROJECT_ROOT } from "../../support/process.ts";
import { blockerOf, fixOf, HOSTILE, hostileReport, packageOf, reportOf } from "../../support/reports.ts";

// The built library, since vitest empties every style sheet that the source imports.
const { renderFleet } = await import(join(PROJECT_ROOT, "dist/index.js"));

function fleetOf(reports) {
  const { schemaVersion, tool, sources } = reportOf();
  const repositories = Object.entries(reports).map(([name, report]) => repositoryOf(name, report));
  const query = { ids: [], packages: [] };
  return {
    schemaVersion,
    tool,
    sources,
    generatedAt: "2099-01-01T00:00:00.000Z",
    verdict: repositories[0].verdict,
    query,
    repositories,
  };
}

function blocked(...releases) {
  const findings = releases.map((release) => blockerOf({ package: packageOf(release) }));
  return reportOf({ findings, fixes: findings.map((finding) => fixOf(finding, { to: "9.0.0" })) });
}

const waivedUntil = (expires) =>
  reportOf({
    findings: [
      blockerOf({ status: "waived", exemption: { kind: "waiver", reason: "Unused.", file: "c.yml", expires } }),
    ],
  });

const MIXED = fleetOf({
  shop: blocked("rare@1.0.0", "common@1.0.0"),
  blog: blocked("common@2.0.0"),
  banned: reportOf({
    violations: [
      { rule: "deny", package: packageOf("old@1.0.0"), message: "It is denied.", status: "blocking", exemption: null },
    ],
  }),
  broken: reportOf({
    diagnostics: [{ level: "error", code: "invalid-json", message: "It is cut short.", file: "package-lock.json" }],
  }),
  soon: waivedUntil("2099-01-31"),
  later: waivedUntil("2099-02-01"),
});

test("JSON reads back whole", async () => {
  const json = await renderFleet("json", MIXED);
  expect(parseFleetInput(json, "fleet.json").repositories).toMatchObject(JSON.parse(json).repositories);
});

test("the table gives the age of the data", async () => {
  const table = await renderFleet("table", { ...MIXED, generatedAt: "2099-01-12T00:00:00.000Z" });
  expect(table).toContain("public as of 2099-01-02, 10 days old");
});

test("CSV has a row for every finding, violation and repository", async () => {
  const rows = (await renderFleet("csv", MIXED)).split("\r\n").map((row) => row.split(",").slice(0, 2).join(" "));
  expect(rows).toEqual([
    "repository verdict",
    "shop fail",
    "shop fail",
    "blog fail",
    "banned fail",
    "broken incomplete",
    "soon pass",
    "later pass",
    "",
  ]);
});

test.each([
  ["=1+1", "'=1+1"],
  ["\t@SUM(A1)", "'@SUM(A1)"],
  ["-2\n+3", "'-2 +3"],
  ['a,"b";=1', `"a,""b"";'=1"`],
])("the CSV cell %j stays text", async (name, cell) => {
  const [, row] = (await renderFleet("csv", fleetOf({ [name]: reportOf() }))).split("\r\n");
  expect(row.slice(0, row.indexOf(",pass"))).toBe(cell);
});

test.each(["table", "json", "csv"])("%s holds no control character and no log command", async (format) => {
  const text = await renderFleet(format, fleetOf({ [HOSTILE]: hostileReport() }));
  expect(text.replaceAll(/\r?\n/g, "")).not.toMatch(/\p{Cc}|##\[/u);
  expect(text).not.toMatch(/^\s*::/m);
});

describe.skipIf(LACKS_BROWSER)("in Chromium", () => {
  const { show } = useBrowser();
  const open = async (fleet, options) => show(await renderFleet("html", fleet), options);

  test("blocked repositories come first, then what to upgrade, the waivers and the coverage", async () => {
    const page = await open(MIXED);
    expect(await page.innerText("h1")).toBe("Blocked: 3 of 6 repositories, with 1 more incomplete.");
    expect(await page.locator("main section").evaluateAll((all) => all.map(({ id }) => id))).toEqual([
      "blocked",
      "incomplete",
      "passed",
      "upgrades",
      "waivers",
      "coverage",
    ]);
    expect(await page.locator("#upgrades b").allTextContents()).toEqual([
      "Upgrade common to 9.0.0",
      "Upgrade rare to 9.0.0",
    ]);
    expect(await page.locator("#waivers p").allTextContents()).toEqual(["soon: Unused."]);
    expect(await page.innerText("#blocked")).toContain("It is denied.");
    expect(await page.innerText("#coverage")).toContain("5 of 6 repositories");
    expect(
      await page
        .locator("#blocked summary .badge")
        .first()
        .evaluate((badge) => getComputedStyle(badge).float),
    ).toBe("right");
  });

  test("a repository among many unfolds, and a phone needs no sideways scrolling", async () => {
    const many = Object.fromEntries(
      Array.from({ length: 200 }, (_, n) => [`team/${"long".repeat(20)}-${n}`, blocked("common@1.0.0")]),
    );
    const page = await open(fleetOf(many), { viewport: { width: 375, height: 700 } });
    const detail = page.locator("#blocked .held").first();
    expect(await detail.isVisible()).toBe(false);
    await page.locator("#blocked summary").first().click();
    expect(await detail.innerText()).toMatch(/common 1\.0\.0.*Exploited in the wild.*Fix:/s);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(375);
  });

  test("outside text stays text", async () => {
    const page = await open(fleetOf({ [HOSTILE]: hostileReport() }));
    expect(await page.locator("body :is(script, img, iframe, [onerror], a[href^=javascript])").count()).toBe(0);
    expect(await page.innerText("#blocked summary b")).toContain("<");
  });
});

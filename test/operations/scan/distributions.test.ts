import { describe, expect, test } from "vitest";
import { filingOf, osvEcosystemsOf, placeOfEcosystem } from "../../../src/advisories/distributions.ts";
import { Database } from "../../../src/database/database.ts";
import { parsePurl } from "../../../src/model/purl.ts";
import { withRuntime } from "../../../src/network/runtime.ts";
import { syncDatabase } from "../../../src/operations/sync/sync.ts";
import { render } from "../../../src/reports/formats.ts";
import { renderList } from "../../../src/reports/list.ts";
import { zip } from "../../support/archives.ts";
import { feedsFolder, osvRecord, startMirror, startOsv, syncedDatabase } from "../../support/feeds.ts";
import { folder } from "../../support/folders.ts";
import { image, listed } from "../../support/images.ts";
import { dpkgStatus, osRelease } from "../../support/installed.ts";
import { isolatedVariables } from "../../support/process.ts";
import { scanned, TODAY } from "../../support/scans.ts";
import { startServe } from "../../support/serve.ts";

const now = new Date(`${TODAY}T00:00:00Z`);
const EXPLOITED = "CVE-2030-0001";
const entry = (ecosystem, name, fixed, more = {}) => ({
  ...osvRecord("", name, { ecosystem, fixed }).affected[0],
  ...more,
});
const record = (id, fields, ...affected) => osvRecord(id, "a package", { ...fields, affected });
const RECORDS = {
  Debian: [
    record(
      `DEBIAN-${EXPLOITED}`,
      { upstream: [EXPLOITED] },
      entry("Debian:12", "util", "2.1-1"),
      entry("Debian:11", "other", "9"),
      entry("Debian:12", "open", ""),
      entry("Debian:12", "minor", "9", { ecosystem_specific: { urgency: "unimportant" } }),
      entry("Debian:12", "linux", "9"),
    ),
    record("DSA-1-1", { upstream: [`DEBIAN-${EXPLOITED}`, "CVE-2030-0003"] }, entry("Debian:12", "util", "2.2-1")),
  ],
  Ubuntu: [
    record(
      `UBUNTU-${EXPLOITED}`,
      {},
      entry("Ubuntu:20.04:LTS", "util", ""),
      entry("Ubuntu:Pro:20.04:LTS", "util", "2+esm1"),
      entry("Ubuntu:Pro:FIPS:20.04:LTS", "util", "9"),
    ),
  ],
  AlmaLinux: [
    record(
      "ALSA-2030:1",
      { related: [EXPLOITED] },
      entry("AlmaLinux:9", "libs", "10:3.0-2.el9"),
      entry("AlmaLinux:9", "node", "1:20.1-1.module_el9.1"),
    ),
    record("ALBA-2030:2", {}, entry("AlmaLinux:9", "libs", "10:3.0-3.el9")),
  ],
};
const archives = Object.entries(RECORDS).map(([name, records]) => [
  `osv/${name}/all.zip`,
  zip(Object.fromEntries(records.map((one) => [`${one.id}.json`, JSON.stringify(one)]))),
]);
const FEEDS = feedsFolder({ files: Object.fromEntries(archives) });
const db = await syncedDatabase({ from: FEEDS, now });

const PACKAGES = ["libutil 5:2.0-1+b1 util (2.0-1)", "other 1", "open 1", "minor 1", "linux-libc-dev 6.1 linux"];
const IMAGE = image([{ ...osRelease("debian", 12), ...dpkgStatus(...PACKAGES) }]).layout;
const FINDINGS = [
  `debian/libutil ${EXPLOITED} blocking 2.2-1`,
  "debian/libutil CVE-2030-0003 allowed 2.2-1",
  `debian/linux-libc-dev ${EXPLOITED} kernel 9`,
  `debian/minor ${EXPLOITED} unimportant 9`,
  `debian/open ${EXPLOITED} unfixed null`,
];
const summary = ({ findings }) =>
  findings.map((one) => `${one.package.name} ${one.id} ${one.spared ?? one.status} ${one.fixedVersion}`).sort();
const purls = (...list) => ({ "a.purls": list.join("\n") });

const SOURCES = {
  offline: async () => ({ source: ["offline"], db }),
  public: async () => ({
    source: ["public"],
    env: { ...(await startOsv({ records: Object.values(RECORDS).flat() })).env, ...(await startMirror()).env },
  }),
  serve: async () => ({ source: ["vulncheck"], env: (await startServe(db, { now: () => now })).env }),
};

describe.each(Object.entries(SOURCES))("%s", (_, optionsOf) => {
  const scanPurls = async (...list) => scanned(purls(...list), { paths: ["a.purls"], ...(await optionsOf()) });

  test("matches by source and release, a finding a CVE, and blocks only what a rebuild would fix", async () => {
    const report = await scanned(IMAGE, await optionsOf());
    expect([summary(report), report.verdict]).toEqual([FINDINGS, "fail"]);
  });

  test.each([
    ["pkg:deb/ubuntu/util@2?distro=ubuntu-20.04", [`ubuntu/util ${EXPLOITED} blocking 2+esm1`]],
    [
      "pkg:rpm/almalinux/libs@9.0-1.el9?distro=almalinux-9.3&upstream=x-9.0-1.el9.src.rpm",
      [`almalinux/libs ${EXPLOITED} blocking 10:3.0-2.el9`],
    ],
    ["pkg:rpm/alma/libs@3.0-2.el9?distro=alma-9.3&epoch=10", []],
    ["pkg:rpm/almalinux/node@16.1-1.el9?distro=almalinux-9.3&epoch=1", []],
  ])("%s", async (purl, findings) => {
    const report = await scanPurls(purl);
    expect([summary(report), report.verdict]).toEqual([findings, findings.length > 0 ? "fail" : "pass"]);
  });

  test.each(["pkg:rpm/fedora/a@1?distro=fedora-40", "pkg:deb/debian/util@1?distro=debian-99"])(
    "%s is not covered, so there is no pass",
    async (purl) => {
      const report = await scanPurls(purl, "pkg:npm/clean@1.0.0");
      expect([report.verdict, report.codes]).toEqual([
        "incomplete",
        expect.arrayContaining(["unsupported-distribution"]),
      ]);
    },
  );
});

describe("whether OSV covers a release that has no finding", () => {
  const records = [record("RHSA-2030:1", {}, entry("Red Hat:enterprise_linux:9::baseos", "openssl", "1"))];
  /** `probed` answers the queries that have no version. */
  async function outcome(purl, probed) {
    const fault = ({ json }) => (json?.queries.every(({ version }) => !version) ? probed(json.queries) : undefined);
    const env = { ...(await startOsv({ records, fault })).env, ...(await startMirror()).env };
    const report = await scanned(purls(purl, "pkg:npm/clean@1.0.0"), { paths: ["a.purls"], source: ["public"], env });
    return [report.verdict, ...report.diagnostics.filter(({ level }) => level === "error").map(({ code }) => code)];
  }

  test.each([
    ["9.3", ["pass"]],
    ["99.0", ["incomplete", "unsupported-distribution"]],
  ])("is told by its records where all releases are asked about at once: RHEL %s", async (release, expected) => {
    const probed = (queries) => ({ json: { results: queries.map(() => ({ vulns: [{ id: records[0].id }] })) } });
    expect(await outcome(`pkg:rpm/redhat/a@1-1?distro=rhel-${release}`, probed)).toEqual(expected);
  });

  test.each(["", "?distro=wolfi"])("is an outage when OSV does not say: %j", async (qualifier) => {
    const [verdict, ...codes] = await outcome(`pkg:apk/wolfi/a@1-r1${qualifier}`, () => ({ json: {} }));
    expect([verdict, codes.length, codes.includes("unsupported-distribution")]).toEqual(["incomplete", 1, false]);
  });
});

test.each([
  [undefined, "blocking"],
  [[{ detection: EXPLOITED, fixed_version: "" }], "unfixed"],
])(
  "under VulnCheck, a flaw is spared only when its row says that there is no fix: %j",
  async (vulnerabilities, state) => {
    const purl = "pkg:deb/debian/util@1?distro=debian-12";
    const json = { _meta: { total_documents: 1 }, data: [{ purl, cves: [EXPLOITED], vulnerabilities }] };
    const api = {
      flaws: [{ id: EXPLOITED, purl, kev: true }],
      fault: ({ path }) => (path === "/v3/purls" ? { json } : undefined),
    };
    const report = await scanned(purls(purl), { paths: ["a.purls"], api });
    expect(summary(report)).toEqual([`debian/util ${EXPLOITED} ${state} null`]);
    expect(await render("json", report)).not.toContain("isFixUnknown");
  },
);

describe("the policy and the report", () => {
  const offline = (files, options = {}) => scanned(files, { source: ["offline"], db, ...options });

  test.each([
    [["unfixed"], ["libutil", "open"]],
    [
      ["kev", "kernel", "unimportant"],
      ["libutil", "linux-libc-dev", "minor"],
    ],
    [["any"], ["libutil", "libutil", "linux-libc-dev", "minor", "open"]],
  ])("--fail-on %j", async (failOn, names) => {
    const { findings } = await offline(IMAGE, { failOn });
    expect(
      findings
        .filter(({ status }) => status === "blocking")
        .map((one) => one.package.name.slice(7))
        .sort(),
    ).toEqual(names);
  });

  test("names the layer, the way out and the reasons", async () => {
    const report = await offline(IMAGE);
    expect(report.fixes[0]).toMatchObject({
      to: "2.2-1",
      rechecked: true,
      advice: expect.stringContaining("base image"),
    });
    const text = await render("table", report, { width: 200 });
    for (const words of [
      "layer 1 of the base image (RUN step 1)",
      "--only-upgrade libutil",
      "has no fix",
      "unimportant",
      "kernel",
    ])
      expect(text).toContain(words);
    expect(report.codes).not.toContain("lenient-policy");
  });

  test("an image's SBOM scans alike", async () => {
    const bom = await renderList("cyclonedx", await listed(IMAGE), { generatedAt: now.toISOString() });
    expect(summary(await offline({ "bom.json": bom }))).toEqual(FINDINGS);
  });

  test("Trivy's source package is read from its properties", async () => {
    const properties = Object.entries({ Name: "util", Version: "2.0", Release: "1" }).map(([key, value]) => ({
      name: `aquasecurity:trivy:Src${key}`,
      value,
    }));
    const components = [
      { name: "libutil", purl: "pkg:deb/debian/libutil@2.0-1?distro=debian-12.5&epoch=5", properties },
    ];
    expect(summary(await offline({ "bom.json": JSON.stringify({ bomFormat: "CycloneDX", components }) }))).toEqual(
      FINDINGS.slice(0, 2),
    );
  });
});

test("VulnCheck is asked with the distribution, under both names", async () => {
  const { service } = await scanned(IMAGE);
  expect(service.requests.flatMap(({ path, json }) => (path === "/v3/purls" ? json : []))).toEqual(
    expect.arrayContaining([
      "pkg:deb/debian/libutil@5:2.0-1%2Bb1?distro=debian-12&upstream=util%402.0-1",
      "pkg:deb/debian/util@2.0-1?distro=debian-12",
    ]),
  );
});

test("a sync downloads a distribution only once it is asked to, and then keeps it current", async () => {
  const [mirror, own] = [await startMirror({ root: FEEDS }), folder()];
  const sync = async (ecosystems) => {
    mirror.requests.length = 0;
    await withRuntime({ env: isolatedVariables(mirror.env), now: () => now }, (runtime) =>
      syncDatabase(runtime, { folder: own, ecosystems }),
    );
    return mirror.requests.map(({ path }) => path.split("/")[2]).filter((name) => name in RECORDS);
  };
  expect(await sync(undefined)).toEqual([]);
  const report = await scanned(IMAGE, { source: ["offline"], db: own });
  expect([report.verdict, report.diagnostics[0].message]).toEqual([
    "incomplete",
    expect.stringContaining("--ecosystem debian"),
  ]);
  expect([await sync(["debian"]), await sync(undefined), await sync(["npm"])]).toEqual([["Debian"], ["Debian"], []]);
  const database = new Database(own);
  database.close();
  expect(database.info.ecosystems).toContainEqual(expect.objectContaining({ type: "debian", releases: ["11", "12"] }));
  expect(summary(await scanned(IMAGE, { source: ["offline"], db: own }))).toEqual(FINDINGS);
});

test.each([
  ["apk/alpine/a@1?distro=3.19.1", "Alpine:v3.19"],
  ["apk/wolfi/a@1?distro=20230201", "Wolfi"],
  ["apk/chainguard/a@1?distro=chainguard-20230214", "Chainguard"],
  ["deb/debian/a@1?distro=bookworm", "Debian:12"],
  ["deb/debian/a@1?os_name=debian&os_version=11", "Debian:11"],
  ["deb/ubuntu/a@1?distro=ubuntu-24.10", "Ubuntu:24.10"],
  ["rpm/rocky/a@1?distro=rocky-9.3", "Rocky Linux:9"],
  ["rpm/redhat/a@1?distro=rhel-9.3", "Red Hat:enterprise_linux:9::baseos"],
  ["rpm/sles/a@1?distro=sles-15.5", "SUSE:Linux Enterprise Module for Basesystem 15 SP5"],
  ["rpm/sles/a@1?distro=sles-15.4", "SUSE:Linux Enterprise Server 15 SP4-LTSS"],
  ["rpm/opensuse/a@1?distro=opensuse-leap-15.6", "openSUSE:Leap 15.6"],
  ["rpm/opensuse/a@1?distro=opensuse-tumbleweed-20240101", "openSUSE:Tumbleweed"],
  ["rpm/openeuler/a@1?distro=openeuler-22.03-LTS-SP1", "openEuler:22.03-LTS-SP1"],
  ["rpm/mariner/a@1?distro=mariner-2.0", "Azure Linux:2"],
])("pkg:%s is filed under %s", (purl, ecosystem) => {
  const filing = filingOf(parsePurl(`pkg:${purl}`));
  expect(filing).toMatchObject(placeOfEcosystem(ecosystem));
  expect([ecosystem, ecosystem.split(":")[0]]).toContain(osvEcosystemsOf(filing)[0]);
});

import { describe, expect, test } from "vitest";
import { mavenJar } from "../../support/archives.ts";
import { listedImage } from "../../support/images.ts";
import {
  dpkgStatus,
  osRelease,
  rpmBerkeley,
  rpmHeader,
  rpmNdb,
  rpmSqlite,
  sqliteFile,
} from "../../support/installed.ts";

const purlsOf = async (...layers) => {
  const { packages, codes } = await listedImage(...layers);
  return [...packages.map(({ purl }) => purl), ...codes];
};

describe("dpkg", () => {
  test("keeps the source's name and version, and leaves out what was removed", async () => {
    const [[path, text]] = Object.entries(dpkgStatus("bsdutils 1:2.38-5+b1 util-linux (2.38-5)"));
    const removed = "\nPackage: gone\nStatus: deinstall ok config-files\nVersion: 1\n";
    expect(await purlsOf({ ...osRelease("debian", 12), [path]: (text + removed).replaceAll("\n", "\r\n") })).toEqual([
      "pkg:deb/debian/bsdutils@1:2.38-5%2Bb1?distro=debian-12&upstream=util-linux%402.38-5",
    ]);
  });

  test("reads a distroless image, and a testing release by its name", async () => {
    const files = {
      "usr/lib/os-release": "ID=debian\nVERSION_CODENAME=forky\n",
      "var/lib/dpkg/status.d/a": "Package: a\nVersion: 1\nArchitecture: all\n",
      "var/lib/dpkg/status.d/a.md5sums": "0f  usr/share/java/a.jar\n",
      "usr/share/java/a.jar": mavenJar("a:a:1"),
    };
    expect(await purlsOf(files)).toEqual(["pkg:deb/debian/a@1?arch=all&distro=debian-14"]);
  });

  test("an entry that is cut short is an error", async () => {
    expect(await purlsOf({ ...osRelease("debian", 12), "var/lib/dpkg/status": "Package: a\n" })).toEqual([
      "truncated-file",
    ]);
  });
});

test("apk gives each package's origin, and no virtual package", async () => {
  const installed = "P:libssl3\nV:3.1.4-r0\nA:x86_64\no:openssl\nF:usr/lib\nR:a.jar\n\nP:.deps\nV:20240101\n\n";
  expect(
    await purlsOf({
      ...osRelease("alpine", "3.19.1"),
      "lib/apk/db/installed": installed,
      "usr/lib/a.jar": mavenJar("a:a:1"),
    }),
  ).toEqual(["pkg:apk/alpine/libssl3@3.1.4-r0?arch=x86_64&distro=alpine-3.19.1&upstream=openssl"]);
});

describe("rpm", () => {
  const OS = osRelease("rhel", "9.3");
  const header = (name, tags = {}) => rpmHeader({ 1000: name, 1001: "3.0", 1002: "1.el9", 1011: "Example", ...tags });
  const owning = (name) => ({ 1116: [0], 1117: [name], 1118: ["/opt/"] });
  const HEADERS = [
    header("libssl", { 1003: [1], 1022: "x86_64", 1044: `${"o".repeat(90)}-3.0-1.el9.src.rpm` }),
    header("gpg-pubkey"),
  ];
  const PURL = `pkg:rpm/redhat/libssl@3.0-1.el9?arch=x86_64&distro=rhel-9.3&epoch=1&upstream=${"o".repeat(90)}-3.0-1.el9.src.rpm`;

  test.each([
    ["var/lib/rpm/rpmdb.sqlite", rpmSqlite],
    ["usr/lib/sysimage/rpm/Packages.db", rpmNdb],
    ["var/lib/rpm/Packages", rpmBerkeley],
    ["var/lib/rpm/Packages", (headers) => rpmBerkeley(headers, "BE")],
  ])("%s", async (path, write) => {
    const file = await write(HEADERS);
    expect(await purlsOf({ ...OS, [path]: file })).toEqual([PURL]);
    expect(await purlsOf({ ...OS, [path]: file.subarray(0, -600) })).toEqual(["wrong-shape"]);
  });

  test("a database that rpm has moved on from is not read", async () => {
    const files = {
      ...OS,
      "var/lib/rpm/Packages": rpmBerkeley([header("old")]),
      "var/lib/rpm/rpmdb.sqlite": await rpmSqlite(HEADERS),
    };
    expect(await purlsOf(files)).toEqual([PURL]);
  });

  test("changes that wait in SQLite's log are an error", async () => {
    const files = {
      ...OS,
      "var/lib/rpm/rpmdb.sqlite": await rpmSqlite(HEADERS),
      "var/lib/rpm/rpmdb.sqlite-wal": Buffer.alloc(5000),
    };
    expect(await purlsOf(files)).toEqual([PURL, "truncated-file"]);
  });

  test("a view's own SQL is not run", async () => {
    const endless = await sqliteFile(
      "CREATE VIEW Packages AS WITH RECURSIVE r(blob) AS (SELECT 1 UNION ALL SELECT 1 FROM r) SELECT blob FROM r",
    );
    expect(await purlsOf({ ...OS, "var/lib/rpm/rpmdb.sqlite": endless })).toEqual(["wrong-shape"]);
  });

  test("another vendor's jar is listed, and the distribution's is not", async () => {
    const database = rpmNdb([
      header("a", owning("a.jar")),
      header("b"),
      header("c", { 1011: "Other", ...owning("c.jar") }),
    ]);
    const jars = { "opt/a.jar": mavenJar("a:a:1"), "opt/c.jar": mavenJar("c:c:1") };
    expect((await purlsOf({ ...OS, "var/lib/rpm/Packages.db": database, ...jars })).slice(3)).toEqual([
      "pkg:maven/c/c@1",
    ]);
  });
});

import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { wayOutOf } from "../../../src/reports/wording/way-out.ts";
import { manifestJar, mavenJar, pomProperties, tar, zip } from "../../support/archives.ts";
import { image, listed, listedImage } from "../../support/images.ts";
import { packageLock } from "../../support/projects.ts";
import { changed, idsWith, scanned } from "../../support/scans.ts";

const LIB = mavenJar("com.example:lib:1.0");
const UNNAMED = zip({ "a/A.class": "" });

const SCRIPT = Buffer.from("#!/bin/sh\n");

function asZip64(archive) {
  const [body, end] = [archive.subarray(0, -22), archive.subarray(-22)];
  const records = Buffer.alloc(76);
  records.write("PK\x06\x06\x2c");
  records.write("PK\x06\x07", 56);
  const fields = { 32: end.readUInt16LE(10), 40: end.readUInt32LE(12), 48: end.readUInt32LE(16), 64: body.length };
  for (const [at, value] of Object.entries(fields)) records.writeUInt32LE(value, Number(at));
  return Buffer.concat([body, records, Buffer.from(end).fill(0xff, 8, 20)]);
}

function countingOne(archive) {
  archive.writeUInt16LE(1, archive.length - 12);
  return archive;
}

describe("identity", () => {
  test.each([
    ["renamed.jar", LIB, ["com.example:lib@1.0"]],
    [
      "app.jar",
      mavenJar("com.example:app:2", pomProperties("com.example:lib:1.0")),
      ["com.example:app@2", "com.example:lib@1.0"],
    ],
    ["shop.ear", zip({ "web.war": zip({ "WEB-INF/lib/a.jar": LIB }, 0) }), ["com.example:lib@1.0"]],
    ["run.jar", Buffer.concat([SCRIPT, LIB]), ["com.example:lib@1.0"]],
    ["run64.jar", Buffer.concat([SCRIPT, asZip64(LIB)]), ["com.example:lib@1.0"]],
    ["miscounted.war", countingOne(zip({ "a.txt": "", "a.jar": LIB })), ["com.example:lib@1.0"]],
    ["OLD.JAR", LIB, ["com.example:lib@1.0"]],
    ["padded.jar", Buffer.concat([LIB, Buffer.alloc(100)]), ["com.example:lib@1.0"]],
    ["ui.aar", zip({ ...pomProperties("com.example:ui:3"), "classes.jar": UNNAMED }), ["com.example:ui@3"]],
    ["spring-beans-5.3.1.jar", UNNAMED, ["org.springframework:spring-beans@5.3.1"]],
    ["spring-security-web-6.0.0.jar", UNNAMED, ["org.springframework.security:spring-security-web@6.0.0"]],
    ["guice-5.1.0-classes.jar", UNNAMED, ["com.google.inject:guice@5.1.0"]],
    ["groovy-2.4.3.jar", UNNAMED, ["org.codehaus.groovy:groovy@2.4.3"]],
    ["groovy-4.0.1.jar", UNNAMED, ["org.apache.groovy:groovy@4.0.1"]],
    [
      "x.jar",
      manifestJar(["Implementation-Title: spring-\r\n core", "Implementation-Version: 5.2.0.RELEASE"]),
      ["org.springframework:spring-core@5.2.0.RELEASE"],
    ],
    [
      "catalina.jar",
      manifestJar(["Implementation-Title: Apache Tomcat", "Implementation-Version: 9.0.30"]),
      ["org.apache.tomcat:tomcat-catalina@9.0.30"],
    ],
    [
      "git.hpi",
      manifestJar(["Group-Id: com.example.ci", "Short-Name: git", "Plugin-Version: 4.1"]),
      ["com.example.ci:git@4.1"],
    ],
    ["tool-2.0.jar", manifestJar(["Implementation-Vendor-Id: com.example"]), ["com.example:tool@2.0"]],
    ["spring-core-5.0.0.jar", LIB, ["com.example:lib@1.0", "org.springframework:spring-core@5.0.0"]],
    [".m2/repository/com/example/a/1.2/a-1.2.jar", UNNAMED, ["com.example:a@1.2"]],
  ])("%s", async (path, content, releases) => {
    expect(await listed({ [path]: content })).toMatchObject({ releases, unchecked: [], codes: [] });
  });

  test("a jar is a project, and a nested package has its place", async () => {
    const { projects, packages } = await listed({ "web.war": zip({ "lib/a.jar": LIB, "lib/b.jar": LIB }) });
    expect(projects).toMatchObject([{ path: "web.war", ecosystem: "maven", coverage: "complete" }]);
    expect(packages).toMatchObject([{ file: "web.war", locations: ["lib/a.jar", "lib/b.jar"] }]);
  });

  test("no group is guessed", async () => {
    const { unchecked, projects } = await listed({ "web.war": zip({ "a.jar": LIB, "lib/thing-1.0.jar": UNNAMED }) });
    expect([unchecked.map(({ name }) => name), projects[0].coverage]).toEqual([["web.war!/thing-1.0.jar"], "partial"]);
  });

  test.each([
    ["x/log4j/core/lookup/JndiLookup.class", "log4j-core"],
    ["org/springframework/beans/CachedIntrospectionResults.class", "spring-beans"],
  ])("%s with no version is unchecked, though the jar has a name", async (path, library) => {
    const { unchecked } = await listed({ "app.jar": mavenJar("com.example:app:1", { [path]: "" }) });
    expect(unchecked[0].reason).toContain(library);
    expect((await listed({ [`${library}-2.0.jar`]: zip({ [path]: "" }) })).unchecked).toEqual([]);
  });

  test("wrappers and sources earn no entry", async () => {
    const { files, unchecked, codes } = await listed({
      "package-lock.json": packageLock(["a@1.0.0"]),
      "gradle/wrapper/gradle-wrapper.jar": UNNAMED,
      ".mvn/wrapper/maven-wrapper.jar": "",
      "lib-1.0-sources.jar": zip(pomProperties("com.example:lib:1.0")),
    });
    expect([files.map(({ path }) => path), unchecked, codes]).toEqual([["package-lock.json"], [], []]);
  });
});

describe("damage and limits", () => {
  const stored = zip({ "lib/a.jar": LIB, "z.txt": "z".repeat(200) }, 0);
  const nested = (depth) => Array.from({ length: depth - 1 }).reduce((inner) => zip({ "a.jar": inner }), LIB);
  const wide = (inner) => zip(Object.fromEntries(Array.from({ length: 30 }, (_, index) => [`${index}.jar`, inner])));

  test.each([
    ["cut short", LIB.subarray(0, -10), "damaged-archive"],
    ["cut just after a stored jar", stored.subarray(0, stored.indexOf("z.txt")), "damaged-archive"],
    [
      "cut so, behind a script",
      Buffer.concat([SCRIPT, stored.subarray(0, stored.indexOf("z.txt"))]),
      "damaged-archive",
    ],
    ["cut inside", zip({ "a.jar": LIB.subarray(0, 50) }), "damaged-archive"],
    ["empty", "", "damaged-archive"],
    ["an LFS pointer", "version https://git-lfs.github.com/spec/v1\n", "lfs-pointer"],
    ["nine deep", nested(9), "archive-limit"],
    ["thousands of archives", wide(wide(wide(zip({})))), "archive-limit"],
    ["hugely expanded", zip({ "a.jar": wide(zip({ "big.txt": Buffer.alloc(4 << 20) }, 0)) }), "archive-limit"],
  ])(
    "%s",
    async (_, content, code) => {
      const { codes, files } = await listed({ "a.jar": content });
      expect([codes, files[0].status]).toEqual([[code], "failed"]);
    },
    30_000,
  );

  describe("many archives, each within its own limits", () => {
    const copies = (count, jar) =>
      Object.fromEntries(Array.from({ length: count }, (_, index) => [`${index}.jar`, jar]));
    const bomb = zip({ "in.jar": zip({ "in.jar": zip({ zeros: Buffer.alloc(24 << 20) }, 0) }) });

    test("end an image with one error", async () => {
      expect((await listedImage({ ...copies(2, bomb), "lib.jar": LIB })).codes).toEqual([]);
      const layers = Array.from({ length: 50 }, () => copies(2, bomb));
      for (const { codes, files } of [await listedImage(copies(100, bomb)), await listedImage(...layers)])
        expect([codes, files[0].status]).toEqual([["archive-limit"], "failed"]);
    }, 30_000);

    test("gain nothing from zeros that are compressed away with the whole image", async () => {
      const saved = tar(image([{ zeros: Buffer.alloc(16 << 20), ...copies(30, bomb) }]).saved);
      expect((await listed({ "app.tar": gzipSync(saved) }, { paths: ["app.tar"] })).codes).toEqual(["archive-limit"]);
    }, 30_000);

    test("are refused in a repository, where an ordinary jar is still read", async () => {
      const { codes, releases } = await listed({ ...copies(30, bomb), "lib.jar": LIB });
      expect([new Set(codes), releases]).toEqual([new Set(["archive-limit"]), ["com.example:lib@1.0"]]);
    }, 30_000);
  });

  test("a placeholder among test data is only unchecked", async () => {
    const { codes, unchecked } = await listed({ "a.jar": LIB, "src/test/resources/b.jar": "dummy" });
    expect([codes, unchecked.map(({ name }) => name)]).toEqual([[], ["b.jar"]]);
  });

  test("eight deep is read", async () => {
    expect((await listed({ "a.jar": nested(8) })).releases).toEqual(["com.example:lib@1.0"]);
  });
});

describe("in a layer", () => {
  const large = Buffer.concat([
    SCRIPT,
    zip(
      {
        "lib/a.jar": LIB,
        data: Buffer.alloc(65 << 20),
        ...pomProperties("com.example:app:2"),
        more: "m".repeat(300_000),
      },
      0,
    ),
  ]);

  test.each([
    ["by its own name", { "a.jar": large }],
    ["through a link", { "store/1f": large, "a.jar": { symlink: "store/1f" } }],
  ])("a jar that is too large to hold is read %s", { timeout: 60_000 }, async (_, layer) => {
    expect(await listedImage(layer)).toMatchObject({
      releases: ["com.example:app@2", "com.example:lib@1.0"],
      codes: [],
    });
  });

  test("a jar with no telling name is known by its start, and another zip is passed over", async () => {
    const jar = (coordinates) =>
      zip({ "META-INF/MANIFEST.MF": "", ...pomProperties(coordinates), data: Buffer.alloc(1 << 20) }, 0);
    const { releases, unchecked } = await listedImage({
      app: jar("com.example:app:1"),
      "bin/tool": { executable: Buffer.concat([SCRIPT, jar("com.example:tool:1")]) },
      "bin/zipapp": { executable: Buffer.concat([SCRIPT, zip({ "__main__.py": Buffer.alloc(600) }, 0)]) },
    });
    expect([releases, unchecked]).toEqual([["com.example:app@1", "com.example:tool@1"], []]);
  });

  test("an unpacked jar is known by its pom.properties", async () => {
    expect((await listedImage(pomProperties("com.example:lib:1.0"))).releases).toEqual(["com.example:lib@1.0"]);
  });

  test("a jar that replaces the distribution's is reported, though more is installed afterwards", async () => {
    const apk = { "etc/os-release": "ID=alpine\n", "lib/apk/db/installed": "P:a\nV:1\nF:opt\nR:a.jar\n" };
    const first = { ...apk, "opt/a.jar": mavenJar("com.example:lib:1.1") };
    expect((await listedImage(first, apk)).releases).toEqual(["alpine/a@1"]);
    expect((await listedImage(first, { "opt/a.jar": LIB }, apk)).releases).toContain("com.example:lib@1.0");
  });
});

test("the way out offers no command for a jar, since none edits it", async () => {
  const api = { flaws: [{ id: "CVE-2090-1001", purl: "pkg:maven/com.example/lib@1.0", fix: "1.1", kev: true }] };
  expect(wayOutOf(await scanned({ "a.jar": LIB }, { api }), 1).fix).toBe("Follow the advice for each package.");
});

describe("a change", () => {
  const api = { flaws: [{ id: "CVE-2090-1001", purl: "pkg:maven/com.example/lib@1.0", fix: "1.1", kev: true }] };
  const FIXED = mavenJar("com.example:lib:1.1");

  test.each([
    ["swaps a jar", { "a.jar": FIXED }, { "a.jar": LIB }, "fail"],
    ["leaves one alone", { "a.jar": LIB }, { "a.txt": "a" }, "pass"],
    ["moves one", { "a.jar": LIB }, { "a.jar": null, "lib/b.jar": LIB }, "pass"],
    ["swaps one damaged jar for another", { "a.jar": "x", "b.jar": FIXED }, { "a.jar": "y" }, "incomplete"],
    ["leaves a damaged one alone", { "a.jar": "x", "b.jar": FIXED }, { "a.txt": "a" }, "pass"],
  ])("that %s", async (_, base, changes, verdict) => {
    expect((await changed(base, changes, { api })).verdict).toBe(verdict);
  });

  test("can't hide a folder's lockfiles by making it look like a root", async () => {
    const root = { "web/etc/os-release": "ID=debian\n", "web/var/lib/dpkg/status": "Package: a\nVersion: 1\n" };
    const report = await changed({ "web/x/package-lock.json": packageLock(["a@1.0.0"]) }, root, { paths: ["web"] });
    expect([report.verdict, idsWith(report, "blocking")]).toEqual(["incomplete", []]);
  });
});

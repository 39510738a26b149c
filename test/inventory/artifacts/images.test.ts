import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { mavenJar, tar, zstd } from "../../support/archives.ts";
import { folder } from "../../support/folders.ts";
import { repository } from "../../support/git.ts";
import { image, layoutOf, listed, listedImage } from "../../support/images.ts";
import { dpkgStatus, nodeModule, osRelease } from "../../support/installed.ts";
import { packageLock } from "../../support/projects.ts";

const [A, B] = [nodeModule("a@1.0.0"), nodeModule("b@1.0.0")];
const DEBIAN = { ...osRelease("debian", 12), ...dpkgStatus("libc6 2.36-9 glibc") };
const LAYERS = [{ ...A, filler: Buffer.alloc(300_000, "ab") }, B];
const SKIPPED_FRAME = Buffer.from("502a4d180100000000", "hex");
const APP = image(LAYERS);
const asFile = (bytes, options = {}) => listed({ "app.tar": bytes }, { paths: ["app.tar"], ...options });

describe("forms", () => {
  test.each([
    ["an OCI layout", () => listed(APP.layout)],
    ["zstd layers", () => listed(image(LAYERS, { pack: zstd }).layout)],
    [
      "zstd layers of several frames",
      () =>
        listed(
          image(LAYERS, {
            pack: (bytes) => Buffer.concat([zstd(bytes.subarray(0, 700)), SKIPPED_FRAME, zstd(bytes.subarray(700))]),
          }).layout,
        ),
    ],
    ["plain layers", () => listed(image(LAYERS, { pack: (bytes) => bytes }).layout)],
    ["an OCI archive", () => asFile(tar(APP.layout))],
    ["docker save", () => asFile(tar(APP.saved))],
    ["docker save through gzip", () => asFile(gzipSync(tar(APP.saved)))],
    ["docker save through pzstd", () => asFile(Buffer.concat([SKIPPED_FRAME, zstd(tar(APP.saved))]))],
    ["docker save on standard input", () => listed({}, { paths: ["-"], input: tar(APP.saved) })],
  ])("%s", async (_, read) => {
    expect(await read()).toMatchObject({
      releases: ["a@1.0.0", "b@1.0.0"],
      codes: [],
      projects: [{ ecosystem: "image", coverage: "complete" }],
    });
  });

  test("a file system as docker export writes it, though it has a manifest.json", async () => {
    expect((await asFile(tar({ ...DEBIAN, ...A, "manifest.json": "{}" }))).releases).toEqual([
      "a@1.0.0",
      "debian/libc6@2.36-9",
    ]);
  });

  test("an unpacked root is reported in its own files, and no link leads out of it", async () => {
    const outside = folder({ ...B, "os-release": "ID=other\n" });
    const root = folder({
      ...A,
      ...dpkgStatus("w 1", "x 1"),
      "opt/release": "ID=debian\nVERSION_ID=12\n",
      "etc/hostname": "",
      "app/package-lock.json": packageLock(["c@1.0.0"]),
    });
    symlinkSync("/opt/release", join(root, "etc/os-release"));
    symlinkSync(join(outside, "app"), join(root, "linked"));
    symlinkSync(join(outside, Object.keys(B)[0]), join(root, "app/a.jar"));
    const { packages, codes } = await listed(root);
    expect([packages.map(({ purl, file, line }) => `${purl} ${file}:${line}`), codes]).toEqual([
      [
        "pkg:deb/debian/w@1?distro=debian-12 var/lib/dpkg/status:1",
        "pkg:deb/debian/x@1?distro=debian-12 var/lib/dpkg/status:7",
        "pkg:npm/a@1.0.0 app/node_modules/a/package.json:1",
      ],
      [],
    ]);
  });

  test("a repository is never taken for a root", async () => {
    expect((await listed(repository({ ...DEBIAN, "package-lock.json": packageLock(["c@1.0.0"]) }))).releases).toEqual([
      "c@1.0.0",
    ]);
  });

  test("an exclusion reaches inside, and spares the package database", async () => {
    const { releases } = await asFile(tar(image([DEBIAN, A, B]).saved), {
      exclude: ["**/node_modules/a/**", "**/var/**"],
    });
    expect(releases).toEqual(["b@1.0.0", "debian/libc6@2.36-9"]);
  });
});

describe("stacking", () => {
  const [path] = Object.keys(A);
  test.each([
    ["a whiteout of the file", { "app/node_modules/a/.wh.package.json": "" }, []],
    ["a whiteout of a folder above", { ".wh.app": "" }, []],
    ["an opaque folder", { ...B, "app/.wh..wh..opq": "" }, ["b@1.0.0"]],
    ["an opaque root", { ".wh..wh..opq": "" }, []],
    ["a file in a folder's place", { "app/node_modules": "x" }, []],
    ["a link in a folder's place", { "./app": { symlink: "/srv" } }, []],
    ["a newer file", nodeModule("a@2.0.0"), ["a@2.0.0"]],
    ["a whiteout beside a new file", { "app/node_modules/.wh.a": "", ...nodeModule("a@2.0.0") }, ["a@2.0.0"]],
    ["the same folders again", { "app/": "", "app/node_modules/": "" }, ["a@1.0.0"]],
    ["a whiteout of a similar name", { ".wh.ap": "" }, ["a@1.0.0"]],
    ["a path that climbs out", { [`../../${path}`]: '{"name":"a","version":"3.0.0"}' }, ["a@3.0.0"]],
  ])("%s", async (_, upper, releases) => {
    expect(await listedImage(A, upper)).toMatchObject({ releases, codes: [] });
  });

  test("a damaged file counts only if it is still there", async () => {
    expect((await listedImage({ "a.jar": "x" }, A)).diagnostics[0].message).toContain("/a.jar can't be read");
    expect((await listedImage({ "a.jar": "x" }, { ".wh.a.jar": "", ...A })).codes).toEqual([]);
  });

  test.each([
    ["a hard link into a store", [{ "store/1f": A[path], [path]: { hardlink: "store/1f" } }, { ".wh.store": "" }]],
    ["a hard link to a hard link", [{ "1f": A[path], "2f": { hardlink: "1f" }, [path]: { hardlink: "2f" } }]],
    [
      "a hard link whose twin is removed",
      [{ ...nodeModule("a@1.0.0", "old"), [path]: { hardlink: "old/node_modules/a/package.json" } }, { ".wh.old": "" }],
    ],
    [
      "a symbolic link to a lower layer",
      [{ "data/1f": A[path], store: { symlink: "data" } }, { [path]: { symlink: "../../../../../store/1f" } }],
    ],
  ])("%s", async (_, layers) => {
    expect((await listedImage(...layers)).packages).toMatchObject([{ name: "a", locations: [`/${path}`] }]);
  });

  test("links that loop or dangle are passed over", async () => {
    const links = { "a.jar": { symlink: "b.jar" }, "b.jar": { symlink: "a.jar" }, "c.jar": { symlink: "/gone" } };
    expect(await listedImage({ ...links, ...A })).toMatchObject({ releases: ["a@1.0.0"], codes: [] });
  });

  test("the layers that Bazel assembled are the base image", async () => {
    const history = ["bazel build //base", "bazel build //libs", "COPY app /"].map((step) => ({ created_by: step }));
    const { packages } = await listed(image([{}, A, B], { config: { history } }).layout);
    expect(packages.map(({ layer }) => layer.inBaseImage)).toEqual([true, false]);
  });

  test("a package's layer is the one that brought its version in", async () => {
    const history = [
      { created_by: "/bin/sh -c #(nop) ADD file:1f in / " },
      { created_by: "RUN /bin/sh -c apt-get install b # buildkit" },
      { created_by: 'CMD ["sh"]', empty_layer: true },
      { created_by: "RUN |1 TOKEN=secret /bin/sh -c apt-get upgrade # buildkit" },
      { created_by: 'CMD ["app"]', empty_layer: true },
    ];
    const layers = [
      { ...DEBIAN, ...dpkgStatus("a 1", "c 1") },
      dpkgStatus("a 1", "b 1", "c 1"),
      { ...dpkgStatus("a 1", "b 1", "c 2"), "x.jar": mavenJar("x:x:1") },
    ];
    const { packages } = await listed(image(layers, { config: { history } }).layout);
    expect(
      packages.map(({ name, layer }) => `${name} ${layer.number} ${layer.inBaseImage} ${layer.createdBy}`),
    ).toEqual([
      "debian/a 1 true ADD file:1f in / ",
      "debian/b 2 true RUN apt-get install b",
      "debian/c 3 false RUN apt-get upgrade",
      "x:x 3 false RUN apt-get upgrade",
    ]);
  });
});

describe("what is not a pass", () => {
  const [path] = APP.layerPaths;
  const without = (files, gone) => Object.fromEntries(Object.entries(files).filter(([name]) => name !== gone));
  const configName = Object.keys(APP.saved).find((name) => name.length > 64);
  const cutZstd = (bytes) => zstd(bytes).subarray(0, 600);
  const brokenZstd = (bytes) => zstd(bytes).fill(0xff, 6, 9);

  test.each([
    ["a missing layer", () => listed(without(APP.layout, path)), "missing-blob"],
    ["an altered layer", () => listed({ ...APP.layout, [path]: gzipSync(tar(B)) }), "digest-mismatch"],
    [
      "bytes after a layer's end",
      () => listed({ ...APP.layout, [path]: Buffer.concat([APP.layout[path], Buffer.alloc(600_000)]) }),
      "digest-mismatch",
    ],
    ["a missing saved layer", () => asFile(tar(without(APP.saved, "0/layer.tar"))), "missing-blob"],
    ["an altered saved layer", () => asFile(tar({ ...APP.saved, "0/layer.tar": tar(B) })), "digest-mismatch"],
    [
      "an altered configuration",
      () => asFile(tar({ ...APP.saved, [configName]: `${APP.saved[configName]} ` })),
      "digest-mismatch",
    ],
    [
      "a layer left out of manifest.json",
      () => asFile(tar({ ...APP.saved, "manifest.json": APP.saved["manifest.json"].replace(',"1/layer.tar"', "") })),
      "invalid-image",
    ],
    ["an archive that has lost its manifest", () => asFile(tar(without(APP.saved, "manifest.json"))), "missing-blob"],
    ["an archive cut inside its first layer", () => asFile(tar(APP.saved).subarray(0, 5000)), "damaged-archive"],
    ["an archive of a project's sources", () => asFile(tar({ ...A, "package-lock.json": "{}" })), "invalid-image"],
    [
      "sources with an empty package database",
      () => listed({ "var/lib/dpkg/status": "", "package-lock.json": packageLock(["a@1.0.0"]) }),
      "invalid-image",
    ],
    ["a digest that is a path", () => listed(layoutOf([{ digest: "sha256:../../x" }], {})), "invalid-image"],
    ["a layer that is no tar", () => listed(image([Buffer.alloc(2000, "x")]).layout), "damaged-archive"],
    ["zstd that is cut short", () => listed(image(LAYERS, { pack: cutZstd }).layout), "damaged-archive"],
    ["zstd that is damaged", () => listed(image(LAYERS, { pack: brokenZstd }).layout), "damaged-archive"],
    ["a file that would expand without measure", () => listedImage({ big: { size: 7 * 2 ** 30 } }), "archive-limit"],
    [
      "layers that would do so together",
      () => listedImage(...Array(3).fill({ zeros: Buffer.alloc(16 << 20) }), { big: { size: 2 ** 32 - (8 << 20) } }),
      "archive-limit",
    ],
    ["an OS with no package database", () => listedImage(osRelease("arch", "")), "unsupported-distribution"],
    ["a package database with no OS", () => listedImage(dpkgStatus("a 1")), "unsupported-distribution"],
    ["Windows", () => listed(image([A], { config: { os: "windows" } }).layout), "unsupported-distribution"],
  ])("%s", async (_, read, code) => {
    expect((await read()).codes).toEqual([code]);
  });
});

describe("platforms", () => {
  const arm = image([B], { architecture: "arm64" });
  const amd = image([A]);
  const attestation = { digest: `sha256:${"0".repeat(64)}`, platform: { os: "unknown", architecture: "unknown" } };
  const both = layoutOf([arm.manifest, attestation, amd.manifest], { ...arm.blobs, ...amd.blobs });

  test.each([
    [both, undefined, ["a@1.0.0"], []],
    [both, "linux/arm64", ["b@1.0.0"], []],
    [both, "linux/arm64/v8", ["b@1.0.0"], []],
    [both, "linux/s390x", [], ["no-such-platform"]],
    [arm.layout, undefined, ["b@1.0.0"], []],
    [arm.layout, "linux/amd64", [], ["no-such-platform"]],
  ])("case %#", async (files, platform, releases, codes) => {
    expect(await listed(files, { platform })).toMatchObject({ releases, codes });
  });

  test("every tag of a layout is read", async () => {
    const other = image([B]);
    const tagged = [amd, other].map(({ manifest }, index) => ({
      ...manifest,
      annotations: { "org.opencontainers.image.ref.name": `v${index}` },
    }));
    const { packages } = await listed(layoutOf(tagged, { ...amd.blobs, ...other.blobs }));
    expect(packages.map(({ locations }) => locations[0].slice(0, 7))).toEqual(["v0 /app", "v1 /app"]);
  });
});

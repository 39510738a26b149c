import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readBuildInfo } from "../../../src/ecosystems/go/artifacts.ts";
import { readJar } from "../../../src/ecosystems/jvm/artifacts/jar.ts";
import { readDatabase } from "../../../src/ecosystems/linux/rpm/database.ts";
import { bytesInMemory } from "../../../src/files/bytes.ts";
import { imagesInArchive } from "../../../src/files/image/archive.ts";
import { SharedBudget } from "../../../src/inventory/artifacts/budget.ts";
import { SeekableFile } from "../../../src/inventory/artifacts/file.ts";
import { readImage } from "../../../src/inventory/artifacts/image.ts";
import { GateError } from "../../../src/model/errors.ts";
import { mavenJar, tar, zip, zstd } from "../../support/archives.ts";
import { image } from "../../support/images.ts";
import {
  dpkgStatus,
  goBinary,
  nodeModule,
  osRelease,
  rpmBerkeley,
  rpmHeader,
  rpmNdb,
  rpmSqlite,
} from "../../support/installed.ts";

const RUNS = { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 200) };

const HEADERS = ["a", "b"].map((name) =>
  rpmHeader({ 1000: name, 1001: "1", 1002: "2", 1003: [1], 1116: [0], 1117: ["f".repeat(150)], 1118: ["/usr/"] }),
);
const MODULES = ["dep example.com/a v1.0.0"];
const FILES = {
  ...osRelease("debian", 12),
  ...dpkgStatus("a 1"),
  ...nodeModule("b@1.0.0"),
  "c.jar": { symlink: "d" },
  d: mavenJar("c:c:1"),
};

const asFile = (read) => (bytes) =>
  read(new SeekableFile("a", bytesInMemory(bytes), new SharedBudget()), () => undefined);
async function asImage(bytes) {
  const [first] = await imagesInArchive(bytesInMemory(bytes), undefined);
  return readImage(first, { file: "a", prefix: "" }, () => false);
}

const SAMPLES = {
  SQLite: [asFile(readDatabase), await rpmSqlite(HEADERS)],
  NDB: [asFile(readDatabase), rpmNdb(HEADERS)],
  "Berkeley DB": [asFile(readDatabase), rpmBerkeley(HEADERS)],
  "a Go binary": [asFile(readBuildInfo), goBinary("go1.22.0", MODULES)],
  "an old Go binary": [asFile(readBuildInfo), goBinary("go1.16", MODULES, { isOld: true })],
  "a nested jar": [asFile(readJar), zip({ "a.jar": mavenJar("a:a:1") }, 0)],
  "a tar": [asImage, tar(FILES)],
  "a tar in gzip": [asImage, gzipSync(tar(FILES))],
  "a tar in zstd": [asImage, zstd(tar(FILES))],
  "a saved image": [asImage, tar(image([FILES]).saved)],
};

const edits = fc.array(
  fc.tuple(fc.noBias(fc.nat()), fc.constantFrom("cut", "00", "01", "7f", "ff", "ffffffff", "00000000", "02000000")),
  { minLength: 1, maxLength: 4 },
);

test.each(Object.entries(SAMPLES))(
  "%s is read or refused in our own words, however it is damaged",
  async (_, [read, sample]) => {
    expect(Object.keys(await read(sample))).not.toEqual([]);
    // Padding is most of these files, so the edits go near the bytes that hold something.
    const telling = [...sample.keys()].filter((at) => sample.subarray(Math.max(0, at - 3), at + 4).some(Boolean));
    const property = fc.asyncProperty(edits, async (steps) => {
      let bytes = Buffer.from(sample);
      for (const [pick, change] of steps) {
        const at = telling[pick % telling.length];
        if (change === "cut") bytes = bytes.subarray(0, at);
        else if (at < bytes.length) bytes.write(change, at, "hex");
      }
      const fault = await read(bytes).then(
        () => undefined,
        (error) => error,
      );
      expect(fault instanceof GateError ? undefined : fault).toBeUndefined();
    });
    await fc.assert(property, RUNS);
  },
  120_000,
);

// Small archives. None holds any code.

import { zipSync } from "fflate";

export function zip(files, level = 6) {
  const entries = Object.entries(files).map(([name, content]) => [name, Buffer.from(content)]);
  return Buffer.from(zipSync(Object.fromEntries(entries), { level }));
}

export function pomProperties(coordinates) {
  const [group, artifact, version] = coordinates.split(":");
  const text = `#Generated\r\ngroupId=${group}\r\nartifactId=${artifact}\r\nversion=${version}\r\n`;
  return { [`META-INF/maven/${group}/${artifact}/pom.properties`]: text };
}

export const mavenJar = (coordinates, more = {}) => zip({ ...pomProperties(coordinates), "a/A.class": "", ...more });

export const manifestJar = (fields, more = {}) =>
  zip({ "META-INF/MANIFEST.MF": `Manifest-Version: 1.0\r\n${fields.join("\r\n")}\r\n\r\n`, "a/A.class": "", ...more });

/** A value is content, `{ symlink }`, `{ hardlink }`, `{ executable }` or `{ size }`. A path that ends in `/` is a folder. */
export function tar(files) {
  const blocks = Object.entries(files).flatMap(([path, value]) => {
    const isPlain = typeof value === "string" || value instanceof Uint8Array;
    const { symlink, hardlink, executable, size } = isPlain ? {} : value;
    const body = Buffer.from(isPlain ? value : (executable ?? ""));
    const header = Buffer.alloc(512);
    const octal = (number, at, width) => header.write(number.toString(8).padStart(width, "0"), at);
    header.write(path);
    octal(executable ? 0o755 : 0o644, 100, 7);
    octal(size ?? body.length, 124, 11);
    header.write(`        ${symlink ? 2 : hardlink ? 1 : path.endsWith("/") ? 5 : 0}${symlink ?? hardlink ?? ""}`, 148);
    header.write("ustar\x0000", 257);
    octal(
      header.reduce((sum, byte) => sum + byte, 0),
      148,
      7,
    );
    return [header, body, Buffer.alloc(-body.length & 511)];
  });
  return Buffer.concat([...blocks, Buffer.alloc(1024)]);
}

/** One frame of raw blocks. */
export function zstd(bytes) {
  const parts = [Buffer.from("28b52ffd0038", "hex")];
  for (let at = 0; at < bytes.length; at += 65_536) {
    const [block, header] = [bytes.subarray(at, at + 65_536), Buffer.alloc(3)];
    header.writeUIntLE(block.length * 8 + Number(at + 65_536 >= bytes.length), 0, 3);
    parts.push(header, block);
  }
  return Buffer.concat(parts);
}

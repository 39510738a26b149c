// What an install leaves behind: manifests, package databases and binaries. None holds any code.
import loadSqlite from "sql.js/dist/sql-wasm-inline.js";

/** Takes `name@version`. */
export function nodeModule(release, root = "app") {
  const [name, version] = release.split("@");
  return { [`${root}/node_modules/${name}/package.json`]: JSON.stringify({ name, version }) };
}

export const osRelease = (id, version) => ({ "etc/os-release": `ID=${id}\nVERSION_ID="${version}"\n` });

/** Each package is `name version`, and may go on with its `Source` field. */
export function dpkgStatus(...packages) {
  const stanzas = packages.map((line) => {
    const [name, version, ...source] = line.split(" ");
    const from = source.length > 0 ? `Source: ${source.join(" ")}\n` : "";
    return `Package: ${name}\nStatus: install ok installed\n${from}Version: ${version}\nDescription: x\n Version: 0\n`;
  });
  return { "var/lib/dpkg/status": stanzas.join("\n") };
}

/** By tag: a string, or a list of strings or numbers. */
export function rpmHeader(tags) {
  let data = Buffer.alloc(0);
  const entries = Object.entries(tags).map(([tag, value]) => {
    const [items, offset] = [[value].flat(), data.length];
    data = Buffer.concat([
      data,
      ...items.map((item) => (typeof item === "number" ? longs("BE", item) : Buffer.from(`${String(item)}\0`))),
    ]);
    return longs("BE", Number(tag), typeof items[0] === "number" ? 4 : 8, offset, items.length);
  });
  return Buffer.concat([longs("BE", entries.length, data.length), ...entries, data]);
}

export async function sqliteFile(sql, blobs = []) {
  const database = new (await loadSqlite()).Database();
  database.run(sql);
  for (const blob of blobs) database.run("INSERT INTO Packages (blob) VALUES (?)", [blob]);
  return Buffer.from(database.export());
}

export const rpmSqlite = (headers) =>
  sqliteFile("CREATE TABLE Packages (hnum INTEGER PRIMARY KEY, blob BLOB)", headers);

export function rpmNdb(headers) {
  const slots = Buffer.alloc(4096).fill(Buffer.concat([Buffer.from("Slot"), longs("LE", 0, 0, 0)]));
  Buffer.concat([Buffer.from("RpmP"), longs("LE", 0, 1, 1)]).copy(slots);
  let offset = slots.length;
  const blocks = headers.map((header, index) => {
    longs("LE", index + 1, offset / 16).copy(slots, 36 + 16 * index);
    const block = Buffer.concat([
      Buffer.from("BlbS"),
      longs("LE", index + 1, 0, header.length),
      header,
      Buffer.alloc(-header.length & 15),
    ]);
    offset += block.length;
    return block;
  });
  return Buffer.concat([slots, ...blocks]);
}

/** Each header is spread over overflow pages of 100 bytes. */
export function rpmBerkeley(headers, order = "LE") {
  const pages = [Buffer.alloc(512), Buffer.alloc(512)];
  const [meta, hash] = pages;
  const short = (page, value, at) => page[`writeUInt16${order}`](value, at);
  const items = [
    [1, 0],
    [1, 9],
  ];
  for (const [index, header] of headers.entries()) {
    items.push([1, index + 1], [3, pages.length]);
    for (let at = 0; at < header.length; at += 100) {
      const page = Buffer.alloc(512);
      longs(order, at + 100 < header.length ? pages.length + 1 : 0).copy(page, 16);
      short(page, header.copy(page, 26, at, at + 100), 22);
      page[25] = 7;
      pages.push(page);
    }
  }
  for (const [index, [kind, value]] of items.entries()) {
    const at = 500 - 12 * index;
    short(hash, at, 26 + 2 * index);
    hash[at] = kind;
    longs(order, value).copy(hash, at + (kind === 1 ? 1 : 4));
  }
  short(hash, items.length, 20);
  hash[25] = 13;
  longs(order, 0x061561, 9, 512, 0, 0, pages.length - 1).copy(meta, 12);
  return Buffer.concat(pages);
}

/** A 64-bit ELF file whose writable segment starts at `dataAt`. With `isOld`, in the form from before Go 1.18. */
export function goBinary(release, lines, { isOld = false, dataAt = 4096 } = {}) {
  const frame = "F".repeat(16);
  const strings = [release, `${frame}${lines.map((line) => `${line.replaceAll(" ", "\t")}\n`).join("")}${frame}`];
  const file = Buffer.alloc(dataAt + 2048);
  const words = (at, ...values) =>
    values.forEach((value, index) => file.writeBigUInt64LE(BigInt(value), at + 8 * index));
  const base = 0x400000;
  file.write("\x7fELF\x02\x01", "latin1");
  words(32, 64);
  longs("LE", 56 + (2 << 16)).copy(file, 54);
  words(64, 1 + 4 * 2 ** 32, 0, base, 0, dataAt);
  words(120, 1 + 6 * 2 ** 32, dataAt, base + dataAt, 0, 2048);
  file.write("\x04\0\0\0Go\0\0", 200, "latin1");
  file.write(`\xff Go buildinf:\x08${isOld ? "\0" : "\x02"}`, dataAt, "latin1");
  if (isOld) {
    words(
      dataAt + 16,
      base + dataAt + 32,
      base + dataAt + 48,
      base + 512,
      release.length,
      base + 1024,
      strings[1].length,
    );
    for (const [index, text] of strings.entries()) file.write(text, 512 * (index + 1));
  } else {
    const counted = strings.flatMap((text) => [
      Buffer.from([(text.length & 127) | 128, text.length >> 7]),
      Buffer.from(text),
    ]);
    Buffer.concat(counted).copy(file, dataAt + 32);
  }
  return file;
}

function longs(order, ...values) {
  const bytes = Buffer.alloc(4 * values.length);
  for (const [index, value] of values.entries()) bytes[`writeUInt32${order}`](value, 4 * index);
  return bytes;
}

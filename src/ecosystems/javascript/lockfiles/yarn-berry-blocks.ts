import { isTable, type Table, tableOf, textOf } from "../../../syntax/document.ts";
import { readGeneratedYaml } from "../../../syntax/generated-yaml.ts";
import { lastLineOf, lineCounter } from "../../../syntax/lines.ts";
import { truncated, unsupportedVersion, wrongShape } from "../../../syntax/problems.ts";
import type { Need } from "../yarn-graph.ts";

/** One entry of a yarn.lock from Yarn 2 on, as written. */
export interface BerryBlock {
  readonly heading: string;
  readonly version: string | undefined;
  readonly resolution: string | undefined;
  readonly checksum: string | undefined;
  readonly dependencies: readonly Need[];
  readonly line: number;
}

export interface BerryBlocks {
  readonly cacheKey: string;
  readonly blocks: readonly BerryBlock[];
}

// Only scalars that need no unescaping, and in which YAML sees no key and no comment.
const UNESCAPED = String.raw`[ !#-[\]-~]*`;
const PLAIN = String.raw`[\w.^~(=][!"$-9;-~]*(?: [!"$-9;-~]+)*`;
const SCALAR = `(?:"${UNESCAPED}"|${PLAIN})`;
const METADATA = /^(?:#[ -~]*\n){0,16}\n?__metadata:\n {2}version: \d+\n(?: {2}cacheKey: (\w+)\n)?/;
const DEPENDENCY = new RegExp(` {4}(?:"(${UNESCAPED})"|(${PLAIN})): (?:"(${UNESCAPED})"|(${PLAIN}))\n`, "y");
const START = new RegExp(
  `\n"(${UNESCAPED})":\n  version: (${PLAIN})\n  resolution: "(${UNESCAPED})"\n(?:  dependencies:\n)?`,
  "y",
);
const END = new RegExp(
  `(?:  (?:peerDependencies|bin):\n(?:    ${SCALAR}: ${SCALAR}\n){1,999}` +
    `|  \\w+Meta:\n(?:    ${SCALAR}:\n(?:      \\w+: \\w+\n){1,9}){1,999}){0,4}` +
    `(?:  checksum: ([\\w/]+)\n)?(?:  conditions: ${SCALAR}\n)?  languageName: \\w+\n  linkType: (?:hard|soft)\n`,
  "y",
);

/** Yarn writes one layout, in which an entry is read at once. Any other text is read as the YAML that it is. */
export async function readBerryBlocks(text: string): Promise<BerryBlocks> {
  return blocksAsYarnWrites(text) ?? blocksInYaml(text);
}

export function blocksAsYarnWrites(text: string): BerryBlocks | undefined {
  const metadata = METADATA.exec(text);
  if (!metadata) return undefined;
  const lineAt = lineCounter(text);
  const blocks = new Map<string, BerryBlock>();
  for (let at = metadata[0].length; at < text.length; at = END.lastIndex) {
    START.lastIndex = at;
    const start = START.exec(text);
    if (!start?.[1] || start[1] === "__metadata" || blocks.has(start[1])) return undefined;
    const dependencies: Need[] = [];
    END.lastIndex = DEPENDENCY.lastIndex = START.lastIndex;
    while (start[0].endsWith(":\n") && text.startsWith("    ", END.lastIndex)) {
      const found = DEPENDENCY.exec(text);
      const name = found?.[1] ?? found?.[2] ?? "";
      // Yarn sorts them, which also shows that none stands twice.
      if (!found || name <= (dependencies.at(-1)?.name ?? "")) return undefined;
      dependencies.push({ name, range: found[3] ?? found[4] ?? "" });
      END.lastIndex = DEPENDENCY.lastIndex;
    }
    const end = END.exec(text);
    if (!end) return undefined;
    const heading = start[1];
    const line = lineAt(at) + 2;
    blocks.set(heading, {
      heading,
      version: start[2],
      resolution: start[3] || undefined,
      checksum: end[1],
      dependencies,
      line,
    });
  }
  return blocks.size === 0 ? undefined : { cacheKey: metadata[1] ?? "", blocks: [...blocks.values()] };
}

/** The metadata version changes often, and the layout has not. */
export async function blocksInYaml(text: string): Promise<BerryBlocks> {
  const [document, second] = await readGeneratedYaml(text);
  if (!document || second || !isTable(document.value))
    throw wrongShape("a Yarn lockfile", "it is not one table of entries", 1);
  const { value: lock, lineOf } = document;
  const { version, cacheKey } = tableOf(lock.__metadata);
  if (!/^\d+$/.test(textOf(version) ?? "")) throw unsupportedVersion(version, "any number", lineOf(lock, "__metadata"));
  const headings = Object.keys(lock).filter((key) => key !== "__metadata");
  checkEnd(lock, headings, text);
  const blocks = headings.map((heading): BerryBlock => {
    const fields = tableOf(lock[heading]);
    return {
      heading,
      version: textOf(fields.version),
      resolution: textOf(fields.resolution),
      checksum: textOf(fields.checksum),
      dependencies: Object.entries(tableOf(fields.dependencies)).map(([name, range]) => ({
        name,
        range: textOf(range) ?? "",
      })),
      line: fields === lock[heading] ? lineOf(fields, "version") : lineOf(lock, heading),
    };
  });
  return { cacheKey: textOf(cacheKey) ?? "", blocks };
}

/** Yarn ends each entry with `linkType`. */
function checkEnd(lock: Table, headings: readonly string[], text: string): void {
  const [first, last] = [tableOf(lock[headings[0] ?? ""]), tableOf(lock[headings.at(-1) ?? ""])];
  const isWhole = first.linkType === undefined ? last.resolution : last.linkType === "hard" || last.linkType === "soft";
  if (!isWhole) throw truncated("its last entry is unfinished", lastLineOf(text));
}

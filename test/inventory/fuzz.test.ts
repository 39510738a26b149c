import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { pathFinder } from "../../src/inventory/paths.ts";
import { hasErrors } from "../../src/model/diagnostic.ts";
import { inventoryOf } from "../support/inventory.ts";
import { SAMPLE_NAMES, sample } from "../support/samples.ts";

const RUNS = { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 100) };

const TOKENS = [
  "{",
  "}",
  "[",
  "]",
  '"',
  "'",
  ":",
  ",",
  "\n",
  " ",
  "#",
  "@",
  "/",
  "\\",
  "=",
  "<",
  ">",
  "(",
  "%",
  "*a",
  "&a ",
  "\ud800",
  "é",
];
const VALUES = ["null", "1", "true", "[]", "{}", '""', "[null]", '"__proto__"', '"constructor"', '{"a":1}'];

const splice = (text, at, length, added) => text.slice(0, at) + added + text.slice(at + length);
const lineAround = (text, at) => [text.lastIndexOf("\n", at - 1) + 1, text.indexOf("\n", at) + 1 || text.length];

/** Each takes a text, a position in it, and a number to choose by. */
const MUTATIONS = {
  cut: (text, at) => text.slice(0, at),
  erase: (text, at, pick) => splice(text, at, 1 + (pick % 40), ""),
  insert: (text, at, pick) => splice(text, at, 0, TOKENS[pick % TOKENS.length]),
  // A pattern that backtracks exponentially would never come back from this.
  stretch: (text, at, pick) => splice(text, at, 0, text.slice(at, at + 1 + (pick % 3)).repeat(500)),
  dropLine(text, at) {
    const [start, end] = lineAround(text, at);
    return splice(text, start, end - start, "");
  },
  repeatLine(text, at) {
    const [start, end] = lineAround(text, at);
    return splice(text, start, 0, text.slice(start, end));
  },
  retype: (text, at, pick) =>
    text.slice(0, at) +
    text.slice(at).replace(/(?<=[:=] )(?:"[^"]*"|\[[^[\]]*\]|\{[^{}]*\}|[\w.^]+)/, VALUES[pick % VALUES.length]),
  rename: (text, at, pick) =>
    text.slice(0, at) + text.slice(at).replace(/\b[a-z]\w*/i, pick % 2 ? "__proto__" : "constructor"),
};

const edits = fc.array(fc.tuple(fc.constantFrom(...Object.keys(MUTATIONS)), fc.noBias(fc.nat()), fc.noBias(fc.nat())), {
  minLength: 1,
  maxLength: 3,
});

/** Something in the result tells the user that all is not well. */
const isFlagged = (inventory, clean) =>
  hasErrors(inventory.diagnostics) || inventory.unchecked.length > clean.unchecked.length;

describe.each(SAMPLE_NAMES)("%s", async (name) => {
  const files = sample(name);
  const clean = await inventoryOf(files);
  const { path, format } = clean.files[0];

  test("no mutation of any of its files crashes, or gives a malformed result", async () => {
    const property = fc.asyncProperty(fc.constantFrom(path, ...Object.keys(files)), edits, async (file, steps) => {
      const text = steps.reduce(
        (last, [kind, at, pick]) => MUTATIONS[kind](last, at % (last.length + 1), pick),
        files[file],
      );
      const mutated = { ...files, [file]: text };
      const inventory = await inventoryOf(mutated);
      expect(
        inventory.diagnostics.filter(
          (d) => d.code === "unexpected-error" || /Cannot read|not a function|not iterable/.test(d.message),
        ),
      ).toEqual([]);
      for (const { path, status } of inventory.files) {
        const hasError = inventory.diagnostics.some((d) => d.file === path && d.level === "error");
        expect(status === "read" || hasError).toBe(true);
        const packages = inventory.packages.filter((p) => p.file === path);
        // A module leads to what its siblings declare too.
        const purls = new Set((format === "maven" ? inventory.packages : packages).map((p) => p.purl));
        const lines = mutated[path].split("\n").length;
        expect(packages.filter((p) => !/^pkg:\w+\/\S+@\S+$/.test(p.purl) || !(p.line >= 1 && p.line <= lines))).toEqual(
          [],
        );
        const edges = inventory.edgesOf(path);
        expect(edges.filter(({ from, to }) => !purls.has(to) || (from !== null && !purls.has(from)))).toEqual([]);
        const pathsTo = pathFinder(
          edges,
          edges.map(({ to }) => to),
        );
        expect([...purls].flatMap((purl) => pathsTo(purl).filter((route) => route.at(-1) !== purl))).toEqual([]);
      }
    });
    await fc.assert(property, RUNS);
  });

  // Text that declares nothing can be a valid script.
  test
    .skipIf(format === "gradle-script")
    .each([
      "<html><body>Not Found</body></html>\n",
      '{"message": "Not Found"}\n',
      "[]\n",
      "404: Not Found\n",
      "title = 'other'\n",
    ])("%j in its place is never a clean read", async (text) => {
    expect(isFlagged(await inventoryOf({ ...files, [path]: text }, { targets: [path] }), { unchecked: [] })).toBe(true);
  });

  // The other formats are plain lists, where a cut between two entries leaves a valid file.
  const showsCuts =
    /\.(?:json|xml)$/.test(path) || ["yarn", "yarn-berry", "pnpm", "bun", "deno", "poetry", "pipenv"].includes(format);
  if (!showsCuts) return;
  test("no cut loses a package unnoticed", async () => {
    const text = files[path];
    const ends = Array.from(text.matchAll(/\n/g), (found) => [found.index - 2, found.index + 1]).flat();
    const unnoticed = [];
    for (const end of ends.filter((at) => at > 0)) {
      const inventory = await inventoryOf({ ...files, [path]: text.slice(0, end) });
      if (inventory.packages.length < clean.packages.length && !isFlagged(inventory, clean))
        unnoticed.push(text.slice(0, end).slice(-40));
    }
    expect(unnoticed).toEqual([]);
  });
});

import { expect, test } from "vitest";
import { pathFinder } from "../../src/inventory/paths.ts";

/** `a>b` is an edge, and `>a` one from the project. */
const finderOf = (spelled) => {
  const edges = spelled.map((edge) => edge.split(">")).map(([from, to]) => ({ from: from || null, to }));
  return (purl) => pathFinder(edges, [purl])(purl);
};

test("gives one shortest path from each direct dependency, shortest first", () => {
  const pathsTo = finderOf([">a", ">b", "a>m", "a>n", "m>x", "n>x", "b>x"]);
  expect(pathsTo("x")).toEqual([
    ["b", "x"],
    ["a", "m", "x"],
  ]);
});

test("a direct dependency is its own first path, and three paths are enough", () => {
  expect(finderOf([">a", ">b", ">c", ">x", "a>x", "b>x", "c>x"])("x")).toEqual([["x"], ["a", "x"], ["b", "x"]]);
});

test("a cycle ends, and what nothing reaches has no path", () => {
  const pathsTo = finderOf([">a", "a>b", "b>a", "x>y"]);
  expect([pathsTo("a"), pathsTo("b"), pathsTo("y")]).toEqual([[["a"]], [["a", "b"]], []]);
});

test("a chain of 100,000 keeps its two ends", () => {
  const chain = Array.from({ length: 100_000 }, (_, n) => `${n}>${n + 1}`);
  const pathsTo = finderOf([">0", ...chain]);
  const from = (first, length) => Array.from({ length }, (_, n) => String(first + n));
  expect([pathsTo("31")[0], pathsTo("100000")[0]]).toEqual([from(0, 32), [...from(0, 16), ...from(99_985, 16)]]);
});

import { expect, test } from "vitest";
import { movedFiles } from "../../src/policy/moves.ts";

test("every one of many alike projects is followed when all move and change", () => {
  const side = (top, extra) => ({
    files: [],
    unchecked: [],
    packages: Array.from({ length: 500 }, (_, n) =>
      ["a", "b", extra].map((purl) => ({ purl, file: `${top}/${n}/package-lock.json` })),
    ).flat(),
  });
  expect(movedFiles(side("old", "c"), side("new", "d")).size).toBe(500);
});

import fc from "fast-check";
import { expect, test } from "vitest";
import { defuseJson, jsonText } from "../../src/reports/json-text.ts";

test("a document that is written in pieces is the one that JSON.stringify gives", () => {
  const part = fc.oneof(
    fc.jsonValue({ stringUnit: "binary" }),
    fc.array(fc.jsonValue(), { minLength: 15, maxLength: 40 }),
    fc.constantFrom(undefined, [undefined], new Date(0)),
  );
  const documents = fc.oneof(fc.jsonValue(), fc.dictionary(fc.string(), part, { noNullPrototype: true }));
  const property = fc.property(documents, (value) => {
    expect(jsonText(value)).toBe(`${defuseJson(JSON.stringify(value, null, 2))}\n`);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

import { describe, expect, test } from "vitest";
import { all } from "../../support/serve.ts";
import { clientOn } from "./support.ts";

const page = (ids, _meta) => ({ _meta, data: ids.map((id) => ({ id, index: "any" })) });

/** The ids that a walk gives over these replies, and the query of each request. */
async function walk(replies, start) {
  const { client, requests } = await clientOn(replies);
  const rows = await all(start(client));
  return { ids: rows.map(({ id }) => id), queries: requests.map(({ query }) => query), requests };
}

describe("an index", () => {
  const index = (client) => client.index("any", { alias: "x", cves: ["CVE-2090-1001"] });

  test("starts a cursor, then sends it with the same filters", async () => {
    const { ids, queries, requests } = await walk([page([1], { next_cursor: "a" }), page([2], {})], index);
    expect(ids).toEqual([1, 2]);
    expect(queries).toEqual([
      { alias: "x", start_cursor: "true" },
      { alias: "x", cursor: "a" },
    ]);
    expect(requests[1].json).toEqual({ cves: ["CVE-2090-1001"] });
  });

  test("the cursor endpoint ends on an empty page", async () => {
    const replies = [page([1], { next_cursor: "a" }), page([], { next_cursor: "b" })];
    expect(await walk(replies, (client) => client.indexCursor("any"))).toMatchObject({
      ids: [1],
      queries: [{}, { cursor: "a" }],
    });
  });

  test("a repeated cursor is an end once every counted row has come", async () => {
    const meta = { next_cursor: "a", total_documents: 2 };
    expect((await walk([page([1], meta), page([2], meta)], index)).ids).toEqual([1, 2]);
  });

  test.each([
    ["repeats a cursor", [page([1], { next_cursor: "a" }), page([2], { next_cursor: "a" })]],
    ["cycles", ["a", "b", "a"].map((next_cursor, id) => page([id], { next_cursor, total_documents: 9 }))],
    ["repeats a page under new cursors", [page([1], { next_cursor: "a" }), page([1], { next_cursor: "b" })]],
    ["ends early", [page([1], { total_documents: 2 })]],
  ])("throws when it %s", async (_, replies) => {
    await expect(walk(replies, index)).rejects.toMatchObject({ code: "invalid-reply" });
  });

  test("no page is fetched before it is needed", async () => {
    const { client, requests } = await clientOn([page([1, 2], { next_cursor: "a" })]);
    const rows = client.index("any");
    await rows.next();
    await rows.next();
    await rows.return();
    expect(requests).toHaveLength(1);
  });
});

test("a search ends on a short page", async () => {
  const replies = [page(["a", "b"], { limit: 2, next_cursor: "x" }), page(["c"], { limit: 2, next_cursor: "y" })];
  expect((await walk(replies, (client) => client.search("CVE-2090-1001", { limit: 2 }))).ids).toEqual(["a", "b", "c"]);
});

describe("v4 advisories", () => {
  test.each([
    ["an empty page", page([], { next_cursor: "b" }), [1]],
    ["a repeated cursor", page([2], { next_cursor: "a" }), [1, 2]],
    ["the last page served again", page([1], { next_cursor: "a" }), [1]],
  ])("end on %s, whatever the estimated total", async (_, last, expected) => {
    const replies = [page([1], { next_cursor: "a", total: 900 }), last];
    expect((await walk(replies, (client) => client.advisories())).ids).toEqual(expected);
  });

  test("go past a page that the vendor filter emptied", async () => {
    const replies = [[], [1], []].map((ids, n) => page(ids, { next_cursor: `c${n}`, total: 150 }));
    expect((await walk(replies, (client) => client.advisories({ vendor: "Acme" }))).ids).toEqual([1]);
  });

  test("can't be kept going by empty pages", async () => {
    const { client } = await clientOn(({ query }) => ({
      json: page([], { next_cursor: String(Number(query.cursor ?? 0) + 1), total: 1e9 }),
    }));
    await expect(all(client.advisories({ vendor: "Acme" }))).rejects.toThrow(/empty pages/);
  }, 30_000);
});

describe("the NVD-compatible endpoints", () => {
  const rows = (key, id, rest = {}) => ({ totalResults: 2, [key]: [{ id }], ...rest });

  test.each([
    ["by cursor", "cvehistory", {}, "cveChanges", { nextCursor: "a" }, [{ cursor: "" }, { cursor: "a" }]],
    ["by offset when no cursor comes", "cpes", {}, "products", {}, [{ cursor: "" }, { startIndex: "1" }]],
    ["source by offset", "source", {}, "sources", {}, [{ startIndex: "0" }, { startIndex: "1" }]],
    ["from an offset", "cpematch", { startIndex: 1 }, "matchStrings", {}, [{ startIndex: "1" }]],
    ["from a cursor", "cpes", { cursor: "a" }, "products", {}, [{ cursor: "a" }]],
  ])("walk %s", async (_, resource, query, key, first, expected) => {
    const { ids, queries } = await walk([rows(key, 1, first), rows(key, 2)], (client) => client.nvd(resource, query));
    expect([ids.length, queries]).toEqual([expected.length, expected]);
  });

  test("throw when the offset is ignored", async () => {
    const replies = [rows("sources", 1), rows("sources", 1)];
    await expect(walk(replies, (client) => client.nvd("source"))).rejects.toThrow(/repeats a page/);
  });
});

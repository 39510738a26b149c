import { join } from "node:path";
import { expect, test } from "vitest";
import { setUp } from "../../../src/ecosystems/python/registry/set-up.ts";
import { pypi } from "../../../src/ecosystems/python/registry/simple-index.ts";
import { indexOf } from "./indexes.ts";

const [A, B, PYPI] = ["https://a.example.com/simple", "https://b.example.com/simple", "https://pypi.org/simple"];
const PIP = join("/home", ".config/pip/pip.conf");
const UV = join("/home", ".config/uv/uv.toml");

test.each([
  [{}, {}, [PYPI]],
  [{ PIP_INDEX_URL: A }, { [PIP]: `[global]\nindex-url = ${B}` }, [A]],
  [{ PIP_EXTRA_INDEX_URL: `${A} ${B}` }, {}, [PYPI, A, B]],
  [
    {},
    { [PIP]: `[global]\r\nindex_url = ${B}\r\n[install]\r\nindex-url: ${A}\r\nextra-index-url =\r\n  ${B}` },
    [A, B],
  ],
  [{ PIP_CONFIG_FILE: "/dev/null" }, { [PIP]: `[global]\nindex-url = ${B}` }, [PYPI]],
  [{ UV_DEFAULT_INDEX: `ours=${A}`, UV_INDEX: `${B} ./wheels` }, {}, [A, B]],
  [{}, { [UV]: `[[index]]\nurl = "${A}"\ndefault = true\n[[index]]\nurl = "${B}"\nexplicit = true` }, [A]],
])("the user's indexes with %j and %j", async (variables, files, urls) => {
  const machine = { variables, home: "/home", platform: "linux", readText: async (path) => files[path] };
  expect(await setUp.addresses(machine)).toEqual(urls.map((url) => ({ url, isPublic: url === PYPI })));
});

test("the index tells releases, and when each was published", async () => {
  const time = "2024-05-01T10:00:00.000Z";
  const registry = pypi(
    indexOf({ "a-b": { "1.10": { yanked: true }, 1.9: { "requires-python": ">=3.9", "upload-time": time } } })(),
  );
  expect((await registry.releases("A.b")).value).toEqual([
    { version: "1.9", isWithdrawn: false, runtime: { name: "python", range: ">=3.9" } },
    { version: "1.10", isWithdrawn: true },
  ]);
  expect(await registry.publishedAt("A.b", "1.9.0")).toEqual({ value: time });
  expect(await registry.publishedAt("A.b", "1.10")).toMatchObject({ missing: "absent" });
});

test("broken settings are named, and none of their text is repeated", async () => {
  const readText = async (path) => (path === UV ? "\nindex-url = https://user:word@example.com" : undefined);
  await expect(setUp.addresses({ variables: {}, home: "/home", platform: "linux", readText })).rejects.toMatchObject({
    message: `Your registry settings can't be read: mend ${UV}:2.`,
  });
});

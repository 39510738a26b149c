import { chmodSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { parseReference } from "../../src/network/oci/reference.ts";
import { tar } from "../support/archives.ts";
import { folder } from "../support/folders.ts";
import { blobPath, image, listed } from "../support/images.ts";
import { nodeModule } from "../support/installed.ts";
import { packageLock } from "../support/projects.ts";
import { startServer } from "../support/server.ts";

const APP = image([nodeModule("a@1.0.0"), nodeModule("b@1.0.0")]);
const BOTH = { releases: ["a@1.0.0", "b@1.0.0"], codes: [] };
const LOGIN = Buffer.from("user:a-password").toString("base64");
const isLayer = ({ path }) => APP.layerPaths[0] === blobPath(path.split("/").at(-1));

function content({ path }) {
  if (path === "/v2/team/app/manifests/1") return { json: { manifests: [APP.manifest] } };
  const body = APP.blobs[blobPath(path.split("/").at(-1))];
  return body ? { body } : { status: 404, json: {} };
}

async function startRegistry(answer = (_request, _response) => undefined) {
  const server = await startServer((request, response) => answer(request, response) ?? content(request));
  const { host } = new URL(server.url);
  const pull = ({ config, env = {}, tail = ":1", ...options } = {}) =>
    listed(
      { "package-lock.json": packageLock(["own@1.0.0"]) },
      {
        image: [`${host}/team/app${tail}`],
        env: { DOCKER_CONFIG: folder(config && { "config.json": JSON.stringify(config) }), ...env },
        ...options,
      },
    );
  return { ...server, host, pull };
}

const challenge = (value) => ({ status: 401, json: {}, headers: { "www-authenticate": value } });
const asksForToken = (login) => (request) => {
  if (request.path === "/token")
    return request.headers.authorization === login ? { json: { access_token: "pull" } } : { status: 401, json: {} };
  return request.headers.authorization === "Bearer pull"
    ? undefined
    : challenge(`Bearer realm="${request.origin}/token",service="reg"`);
};

test.each([
  ["debian", "docker.io library/debian latest"],
  ["index.docker.io/team/app:1.2", "docker.io team/app 1.2"],
  ["localhost:5000/app", "localhost:5000 app latest"],
  [`example.com/a/b/c:1@sha256:${"0".repeat(64)}`, `example.com a/b/c 1 sha256:${"0".repeat(64)}`],
])("the reference %s", (text, parts) => {
  expect(Object.values(parseReference(text)).join(" ").trim()).toBe(parts);
});

test.each([
  "App",
  "./app.tar",
  "https://example.com/app",
  "example.com/a/../b",
  "user:secret@example.com/app",
  "app@sha256:0",
])("%s is no reference", (text) => {
  expect(() => parseReference(text)).toThrow(/^"(?!.*secret).*is not an image reference/);
});

test("only the image is read, unless a path is given too", async () => {
  const registry = await startRegistry();
  expect(await registry.pull()).toMatchObject({
    ...BOTH,
    files: [{ path: `${registry.host}/team/app:1`, format: "image" }],
  });
  expect((await registry.pull({ paths: ["."] })).releases).toEqual([...BOTH.releases, "own@1.0.0"]);
});

describe("signing in", () => {
  test("an anonymous token is asked for once, to pull that repository", async () => {
    const registry = await startRegistry(asksForToken(undefined));
    expect(await registry.pull()).toMatchObject(BOTH);
    const asked = registry.requests.filter(({ path }) => path === "/token").map(({ query }) => query);
    expect(asked).toEqual([{ service: "reg", scope: "repository:team/app:pull" }]);
  });

  test("Docker's login buys the token, and another registry's does not", async () => {
    const registry = await startRegistry(asksForToken(`Basic ${LOGIN}`));
    expect(
      await registry.pull({ config: { auths: { [`https://${registry.host}/v1/`]: { auth: LOGIN } } } }),
    ).toMatchObject(BOTH);
    const { diagnostics } = await registry.pull({ config: { auths: { "example.com": { auth: LOGIN } } } });
    expect(diagnostics).toMatchObject([{ code: "registry-refused", message: expect.stringContaining("docker login") }]);
  });

  test.skipIf(process.platform === "win32")("a credential helper answers a basic challenge", async () => {
    const registry = await startRegistry(({ headers }) =>
      headers.authorization === `Basic ${LOGIN}` ? undefined : challenge("Basic"),
    );
    const script = `#!/bin/sh\nread host\n[ "$host" = ${registry.host} ] && echo '{"Username":"user","Secret":"a-password"}'\n`;
    const PATH = folder({ "docker-credential-test": script });
    chmodSync(join(PATH, "docker-credential-test"), 0o755);
    expect(await registry.pull({ config: { credsStore: "test" }, env: { PATH } })).toMatchObject(BOTH);
  });

  test("no credential follows a redirect, and its target can't ask for one", async () => {
    const storage = await startServer((request) =>
      isLayer(request) ? challenge(`Bearer realm="${request.origin}/token"`) : content(request),
    );
    const guard = asksForToken(`Basic ${LOGIN}`);
    const registry = await startRegistry(
      (request) =>
        guard(request) ??
        (request.path.includes("/blobs/")
          ? { status: 307, body: "", headers: { location: storage.url + request.path } }
          : undefined),
    );
    expect((await registry.pull({ config: { auths: { [registry.host]: { auth: LOGIN } } } })).codes).toEqual([
      "registry-refused",
    ]);
    expect(storage.requests.length).toBeGreaterThan(1);
    expect(storage.requests.filter(({ headers, path }) => headers.authorization || path === "/token")).toEqual([]);
  });

  test("a place to sign in that is not secure is refused", async () => {
    const registry = await startRegistry(({ origin }) =>
      challenge(`Bearer realm="${origin.replace("http", "ftp")}/token"`),
    );
    expect((await registry.pull()).codes).toEqual(["insecure-url"]);
  });
});

describe("faults", () => {
  test.each([
    ["a missing layer", (request) => (isLayer(request) ? { status: 404, json: {} } : undefined), ":1", "missing-blob"],
    [
      "an altered layer",
      (request) => (isLayer(request) ? { body: gzipSync(tar({})) } : undefined),
      ":1",
      "digest-mismatch",
    ],
    ["an unknown tag", undefined, ":2", "no-such-image"],
    [
      "another manifest than the pinned one",
      () => ({ json: { manifests: [] } }),
      `@${APP.manifest.digest}`,
      "digest-mismatch",
    ],
  ])("%s", async (_, answer, tail, code) => {
    expect((await (await startRegistry(answer)).pull({ tail })).codes).toEqual([code]);
  });

  test("a layer that breaks off is read again from its start", async () => {
    let isBroken = false;
    const registry = await startRegistry((request, response) => {
      if (!isLayer(request) || isBroken) return undefined;
      isBroken = true;
      response
        .writeHead(200, { "content-length": 9999 })
        .write(gzipSync(tar(nodeModule("ghost@1.0.0"))).subarray(0, -8), () => response.destroy());
      return "silence";
    });
    expect(await registry.pull()).toMatchObject(BOTH);
  });
});

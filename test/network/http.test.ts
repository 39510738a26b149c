import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { silentLogger } from "../../src/model/logger.ts";
import { readEnvironment } from "../../src/network/environment.ts";
import { createHttp } from "../../src/network/http/client.ts";
import { proxySettings } from "../../src/network/http/proxy.ts";
import { retryAfterMs } from "../../src/network/http/retry.ts";
import { folder } from "../support/folders.ts";
import { CLOSED_URL } from "../support/process.ts";
import { startServer } from "../support/server.ts";

const SECRET = { authorization: "Bearer a-long-enough-secret" };
const textOf = (response) => Buffer.from(response.body).toString();

function client(options = {}) {
  const http = createHttp({ variables: {}, log: silentLogger, ...options });
  onTestFinished(() => http.close());
  return http;
}

function inTurn(...replies) {
  return startServer(() => (replies.length > 1 ? replies.shift() : replies[0]));
}

test("posts JSON, asks for gzip and unpacks it", async () => {
  const { url, requests } = await inTurn({ body: gzipSync("packed"), headers: { "content-encoding": "gzip" } });
  expect(textOf(await client().send({ url, json: ["a"] }))).toBe("packed");
  expect(requests[0]).toMatchObject({ method: "POST", json: ["a"], headers: { "accept-encoding": "gzip" } });
});

test("a password in an address is sent to that origin alone, and gives way to a token", async () => {
  const other = await inTurn({ json: {} });
  const own = await inTurn({ status: 302, headers: { location: other.url } });
  const url = own.url.replace("//", "//ci:p%40ss@");
  await client().send({ url });
  await client().send({ url, credentials: SECRET });
  const sentTo = ({ requests }) => requests.map(({ headers }) => headers.authorization);
  expect(sentTo(own)).toEqual([`Basic ${btoa("ci:p@ss")}`, SECRET.authorization]);
  expect(sentTo(other)).toEqual([undefined, undefined]);
});

test("keeps connections alive and bounds the requests in flight", async () => {
  let [running, most, connections] = [0, 0, 0];
  const { url, server } = await startServer(async () => {
    most = Math.max(most, ++running);
    await sleep(10);
    running--;
    return { json: {} };
  });
  server.on("connection", () => connections++);
  const http = client({ concurrency: 3 });
  await Promise.all(Array.from({ length: 30 }, () => http.send({ url })));
  expect(most).toBeLessThanOrEqual(3);
  expect(connections).toBeLessThan(10);
});

test.each([
  ["a 503", { status: 503, body: "busy" }],
  ["a 408", { status: 408, body: "" }],
  ["a dropped connection", "drop"],
  ["a cut gzip stream", { body: gzipSync("x".repeat(999)).subarray(0, 15), headers: { "content-encoding": "gzip" } }],
])("retries %s", async (_, fault) => {
  const { url, requests } = await inTurn(fault, { body: "fine" });
  expect([textOf(await client().send({ url })), requests.length]).toEqual(["fine", 2]);
});

test("retries a body that ends before its stated length", async () => {
  const { url, requests } = await startServer((_, response) => {
    if (requests.length > 1) return { body: "whole" };
    response.writeHead(200, { "content-length": 100 }).write("part", () => response.destroy());
    return "silence";
  });
  expect(textOf(await client().send({ url }))).toBe("whole");
});

test.each([
  [404, undefined, 1],
  [500, undefined, 4],
  [500, 1, 1],
])("returns a lasting %i (attempts: %s) after %i requests", async (status, attempts, count) => {
  const { url, requests } = await inTurn({ status, body: "" });
  expect([(await client().send({ url, attempts })).status, requests.length]).toEqual([status, count]);
});

test("a 429 holds back every request until Retry-After has passed", async () => {
  const { url, requests } = await inTurn({ status: 429, body: "", headers: { "retry-after": "1" } }, { body: "" });
  const http = client({ concurrency: 1 });
  await Promise.all(["a", "b", "c"].map((path) => http.send({ url: `${url}/${path}` })));
  const [limited, ...later] = requests;
  expect(later.map(({ time }) => time - limited.time >= 1000)).toEqual([true, true, true]);
});

test("gives up at once when Retry-After is past the deadline", async () => {
  const { url, requests } = await inTurn({ status: 429, body: "", headers: { "retry-after": "120" } });
  expect([(await client({ timeoutMs: 30_000 }).send({ url })).status, requests.length]).toEqual([429, 1]);
});

test("reads Retry-After as seconds or as a date", () => {
  expect(["3", "Thu, 01 Jan 1970 00:00:00 GMT", "soon", undefined].map(retryAfterMs)).toEqual([
    3000,
    0,
    undefined,
    undefined,
  ]);
});

test("one deadline ends running, queued and later requests", async () => {
  const { url } = await inTurn("silence");
  const http = client({ timeoutMs: 300, concurrency: 1 });
  const codeOf = () => http.send({ url }).catch((error) => error.code);
  expect([...(await Promise.all([codeOf(), codeOf()])), await codeOf()]).toEqual(["timeout", "timeout", "timeout"]);
});

test("names the origin that can't be reached", async () => {
  await expect(client().send({ url: CLOSED_URL, attempts: 1 })).rejects.toMatchObject({
    code: "network-error",
    message: expect.stringContaining(CLOSED_URL),
  });
});

test("the size limit counts unpacked bytes", async () => {
  const { url } = await inTurn({ body: gzipSync(Buffer.alloc(65 * 2 ** 20)), headers: { "content-encoding": "gzip" } });
  await expect(client().send({ url })).rejects.toThrow("64 MiB");
});

test("credentials follow a redirect only within their origin", async () => {
  const other = await inTurn({ body: "there" });
  const moved = (location) => ({ status: 307, body: "", headers: { location } });
  const first = await inTurn(moved("/next"), moved(other.url));
  expect(textOf(await client().send({ url: first.url, credentials: SECRET }))).toBe("there");
  const sent = [...first.requests, ...other.requests].map(({ headers }) => headers.authorization);
  expect(sent).toEqual([SECRET.authorization, SECRET.authorization, undefined]);
});

test("a redirect loop ends", async () => {
  const { url } = await inTurn({ status: 302, body: "", headers: { location: "/" } });
  await expect(client().send({ url })).rejects.toThrow("redirects more than 5 times");
});

test("neither a reply nor the log repeats a secret", async () => {
  const lines = [];
  const { url } = await inTurn({ status: 401, body: "bad token a-long-enough-secret" });
  const http = client({ log: { ...silentLogger, debug: (line) => lines.push(line) } });
  expect(textOf(await http.send({ url: `${url}/file?signature=abc`, credentials: SECRET }))).toBe("bad token ***");
  expect(lines).toEqual([expect.stringMatching(/^GET http:\S+\/file 401 \d+ ms$/)]);
});

test("downloads to a file, and tells a local failure from the network's", async () => {
  const { url } = await inTurn({ body: "archive" });
  const file = join(folder(), "all.zip");
  await client().download({ url }, file);
  expect(readFileSync(file, "utf8")).toBe("archive");
  await expect(client().download({ url }, join(folder(), "missing", "x"))).rejects.toMatchObject({
    code: "write-failed",
  });
});

test("goes through the proxy, unless NO_PROXY exempts the host", async () => {
  const target = await inTurn({ body: "reached" });
  const proxy = await inTurn({ status: 400, body: "" });
  const tunnels = [];
  proxy.server.on("connect", (request, socket) => {
    tunnels.push(request.url);
    const upstream = connect(new URL(target.url).port, "127.0.0.1").on("error", () => {});
    socket.on("error", () => {}).write("HTTP/1.1 200 OK\r\n\r\n");
    socket.pipe(upstream).pipe(socket);
  });
  await client({ variables: { HTTP_PROXY: proxy.url, NO_PROXY: "127.0.0.1" } }).send({ url: target.url });
  expect(tunnels).toEqual([]);
  expect(textOf(await client({ variables: { HTTP_PROXY: proxy.url } }).send({ url: target.url }))).toBe("reached");
  expect(tunnels).toEqual([new URL(target.url).host]);
});

test("loopback is exempt from a remote proxy, and lower-case variables win", () => {
  expect(proxySettings({ https_proxy: "proxy.example.com:3128", HTTPS_PROXY: "http://other.example.com" })).toEqual({
    httpProxy: "",
    httpsProxy: "http://proxy.example.com:3128",
    noProxy: "localhost,127.0.0.1,[::1]",
  });
});

test("a token goes over plain http to loopback only", () => {
  const read = (url) => readEnvironment({ VC_TOKEN: "old", VULNCHECK_API_TOKEN: "new", EXPLOIT_GATE_API_URL: url });
  expect(read("http://localhost:1/")).toMatchObject({ token: "new", apiUrl: "http://localhost:1" });
  expect(() => read("http://127.0.0.1.example.com")).toThrow("plain http");
  expect(() => read("api.example.com")).toThrow("must be an http or https URL");
});

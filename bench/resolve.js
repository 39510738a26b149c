// Resolves a Maven project with a cold cache, against `trivy fs`, from a repository on loopback that answers slowly.
// Usage: node bench/resolve.js PROJECT REPOSITORY [ROUNDS]   (after `npm run bundle`, with trivy on PATH)
import { once } from "node:events";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { peakMemory, scratchFolder, timeInTurn } from "./measure.js";

const LATENCY_MS = 50;
const TARGET_RATIO = 0.15;
const TARGET_MIB = 200;

const [project, repository, rounds = "3"] = process.argv.slice(2);
if (!project || !repository) throw new Error("Usage: node bench/resolve.js PROJECT REPOSITORY [ROUNDS]");

const requests = { ours: 0, peer: 0 };
const server = createServer(async (request, response) => {
  const [, asker, ...path] = new URL(request.url, "http://localhost").pathname.split("/");
  requests[asker]++;
  const [body] = await Promise.all([readFile(join(repository, ...path)).catch(() => undefined), sleep(LATENCY_MS)]);
  response.writeHead(body ? 200 : 404).end(body);
}).listen(0, "127.0.0.1");
await once(server, "listening");
const url = `http://127.0.0.1:${server.address().port}`;

const home = scratchFolder();
try {
  mkdirSync(join(home, ".m2"));
  const mirror = `<mirror><id>slow</id><mirrorOf>*</mirrorOf><url>${url}/peer</url></mirror>`;
  const own = `<repository><id>central</id><url>${url}/peer</url></repository>`;
  const profile = `<profile><id>slow</id><activation><activeByDefault>true</activeByDefault></activation><repositories>${own}</repositories></profile>`;
  writeFileSync(
    join(home, ".m2/settings.xml"),
    `<settings><mirrors>${mirror}</mirrors><profiles>${profile}</profiles></settings>`,
  );
  const ours = {
    file: process.execPath,
    args: [
      join(import.meta.dirname, "../dist/cli.js"),
      "list",
      resolve(project),
      "--resolve",
      "online",
      "--format",
      "json",
    ],
    // Each run gets an empty cache, and pays for filling it.
    get env() {
      return {
        HOME: home,
        EXPLOIT_GATE_CACHE_DIR: mkdtempSync(join(home, "cache-")),
        EXPLOIT_GATE_MAVEN_URL: `${url}/ours`,
      };
    },
  };
  const peer = {
    file: "trivy",
    args: [
      "fs",
      "--format",
      "cyclonedx",
      "--cache-backend",
      "memory",
      "--skip-version-check",
      "--disable-telemetry",
      resolve(project),
    ],
    // Whatever it would ask of any other repository fails at once.
    env: { HOME: home, HTTPS_PROXY: url, HTTP_PROXY: url },
  };
  const [seconds, peerSeconds] = await timeInTurn([ours, peer], Number(rounds));
  const perRun = (count) => Math.round(count / (Number(rounds) + 1));
  console.log(`exploit-gate: ${seconds.toFixed(2)} s, ${perRun(requests.ours)} requests`);
  console.log(`trivy fs: ${peerSeconds.toFixed(2)} s, ${perRun(requests.peer)} requests`);
  console.log(`Ratio: ${(seconds / peerSeconds).toFixed(3)} (target ${TARGET_RATIO})`);
  console.log(`Peak memory: ${(await peakMemory(ours))?.toFixed(0) ?? "unknown"} MiB (target ${TARGET_MIB})`);
} finally {
  server.close();
}

import { onTestFinished } from "vitest";
import { silentLogger } from "../../../src/model/logger.ts";
import { parsePurl } from "../../../src/model/purl.ts";
import { readEnvironment } from "../../../src/network/environment.ts";
import { createHttp } from "../../../src/network/http/client.ts";
import { VulnCheckClient } from "../../../src/sources/vulncheck/api/client.ts";
import { vulncheckSource } from "../../../src/sources/vulncheck/source.ts";
import { isolatedVariables } from "../../support/process.ts";
import { startServer } from "../../support/server.ts";
import { API_TOKEN, startVulnCheck } from "../../support/vulncheck.ts";

/** The real HTTP layer with one attempt a request, so that a failure costs no waiting and requests can be counted. */
function impatientHttp() {
  const http = createHttp({ variables: {}, log: silentLogger });
  onTestFinished(() => http.close());
  return {
    send: (request) => http.send({ ...request, attempts: 1 }),
    download: (request, ...rest) => http.download({ ...request, attempts: 1 }, ...rest),
  };
}

export function runtimeFor(variables, overrides = {}) {
  const environment = readEnvironment(isolatedVariables(variables));
  return { environment, http: impatientHttp(), log: silentLogger, useCache: true, now: () => new Date(), ...overrides };
}

/** The source, on a fake with these options. */
export async function sourceOn(options = {}) {
  const api = await startVulnCheck(options);
  const runtime = runtimeFor(api.env);
  return { api, runtime, source: vulncheckSource(runtime) };
}

/** The client, on a server that answers with a function, or with each of a list of JSON bodies in turn. */
export async function clientOn(answers) {
  let served = 0;
  const server = await startServer(Array.isArray(answers) ? () => ({ json: answers[served++] }) : answers);
  return { ...server, client: new VulnCheckClient({ token: API_TOKEN, baseUrl: server.url, http: impatientHttp() }) };
}

export const releases = (...purls) => purls.flat().map((purl) => parsePurl(purl));

export const numbered = (count, make) => Array.from({ length: count }, (_, n) => make(n));

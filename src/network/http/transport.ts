import { type Dispatcher, EnvHttpProxyAgent } from "undici";
import { GateError } from "../../model/errors.ts";
import { MAX_REPLY_BYTES } from "../../model/limits.ts";
import { TOOL_NAME, TOOL_VERSION } from "../../model/tool.ts";
import { drain, type IncomingReply, readBody, saveBody, sizeOf } from "./body.ts";
import type { ProxySettings } from "./proxy.ts";
import type { BodyConsumer, DownloadProgress, HttpRequest, HttpResponse } from "./types.ts";
import { splitUserInfo } from "./user-info.ts";

export type Destination = BodyConsumer | { readonly file: string; readonly onProgress: DownloadProgress | undefined };

const MAX_REDIRECTS = 5;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);
/** OSV may think for 35 seconds before it answers. */
const SILENCE_LIMIT_MS = 60_000;
/** A shorter secret could be an ordinary word of the reply. */
const SHORTEST_STRUCK_SECRET = 12;

/** Kept-alive connections, and one attempt at a request over them. */
export class Transport {
  readonly #dispatcher: Dispatcher;

  constructor(proxy: ProxySettings) {
    this.#dispatcher = new EnvHttpProxyAgent({
      ...proxy,
      headersTimeout: SILENCE_LIMIT_MS,
      bodyTimeout: SILENCE_LIMIT_MS,
    });
  }

  async exchange(given: HttpRequest, signal: AbortSignal, destination?: Destination): Promise<HttpResponse> {
    const { url, authorization } = splitUserInfo(given.url);
    const request = { ...given, url, credentials: { ...(authorization && { authorization }), ...given.credentials } };
    const reply = await this.#follow(request, signal);
    const { status, headers } = reply;
    if (destination && status === 200) {
      const maxBytes = request.maxBytes ?? Infinity;
      if (typeof destination !== "function") await saveBody(reply, maxBytes, destination.file, destination.onProgress);
      else await drain(reply, maxBytes, (chunks) => destination(chunks, sizeOf(reply)));
      return { status, headers, body: new Uint8Array() };
    }
    return {
      status,
      headers,
      ...(reply.isFromElsewhere && { isFromElsewhere: true }),
      body: withoutSecrets(await readBody(reply, request.maxBytes ?? MAX_REPLY_BYTES), request),
    };
  }

  close(): Promise<void> {
    return this.#dispatcher.destroy();
  }

  async #follow(first: HttpRequest, signal: AbortSignal): Promise<IncomingReply> {
    let request = first;
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      const reply = await this.#open(request, signal);
      const { location } = reply.headers;
      if (!REDIRECTS.has(reply.status) || location === undefined) {
        return { ...reply, isFromElsewhere: new URL(request.url).origin !== new URL(first.url).origin };
      }
      reply.stream.on("error", () => {}).destroy();
      request = redirected(request, reply.status, location);
    }
    throw new GateError("network-error", `${new URL(first.url).origin} redirects more than ${MAX_REDIRECTS} times.`);
  }

  async #open(request: HttpRequest, signal: AbortSignal): Promise<IncomingReply> {
    const url = new URL(request.url);
    const body = request.json === undefined ? null : JSON.stringify(request.json);
    const reply = await this.#dispatcher.request({
      origin: url.origin,
      path: url.pathname + url.search,
      method: request.method ?? "GET",
      headers: {
        "user-agent": `${TOOL_NAME}/${TOOL_VERSION}`,
        "accept-encoding": "gzip",
        ...(body !== null && { "content-type": "application/json" }),
        ...request.headers,
        ...request.credentials,
      },
      body,
      signal,
    });
    const headers = Object.entries(reply.headers).map(([name, value]) => [name, value?.toString()] as const);
    return { status: reply.statusCode, headers: Object.fromEntries(headers), stream: reply.body };
  }
}

function redirected(request: HttpRequest, status: number, location: string): HttpRequest {
  const from = new URL(request.url);
  const to = URL.parse(location, from.href);
  if (!to || (to.protocol !== "https:" && to.protocol !== from.protocol)) {
    throw new GateError("network-error", `${from.origin} redirects to an address that is not secure.`);
  }
  return {
    ...request,
    url: to.href,
    ...(to.origin !== from.origin && { credentials: {} }),
    ...(status === 303 && { method: "GET", json: undefined }),
  };
}

/** A service may quote the token in its error text, which we would then print. */
function withoutSecrets(body: Buffer, { credentials = {} }: HttpRequest): Buffer {
  return Object.values(credentials)
    .map((value) => value.slice(value.lastIndexOf(" ") + 1))
    .filter((secret) => secret.length >= SHORTEST_STRUCK_SECRET && body.includes(secret))
    .reduce((text, secret) => Buffer.from(text.toString("latin1").replaceAll(secret, "***"), "latin1"), body);
}

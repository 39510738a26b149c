import { remember } from "../../model/collections.ts";
import { codeOf, GateError, messageOf } from "../../model/errors.ts";
import type { Logger } from "../../model/logger.ts";
import type { Variables } from "../environment.ts";
import { Deadline } from "./deadline.ts";
import { proxySettings } from "./proxy.ts";
import { withRetries } from "./retry.ts";
import { Throttle } from "./throttle.ts";
import type { Destination, Transport } from "./transport.ts";
import type { BodyConsumer, DownloadProgress, Http, HttpRequest, HttpResponse } from "./types.ts";

export interface HttpOptions {
  /** Holds the proxy settings. */
  readonly variables: Variables;
  readonly log: Logger;
  /** For all requests together, counted from the first. Default: none. */
  readonly timeoutMs?: number | undefined;
  /** Requests in flight to one origin. */
  readonly concurrency?: number | undefined;
}

export interface ClosableHttp extends Http {
  close(): Promise<void>;
}

const DEFAULT_CONCURRENCY = 32;
const NO_CONNECTION = /^(ENOTFOUND|EAI_AGAIN|ECONNREFUSED|ENETUNREACH|EHOSTUNREACH|ETIMEDOUT|UND_ERR_CONNECT_TIMEOUT)$/;
const UNKNOWN_AUTHORITY = /^UNABLE_TO_|SELF_SIGNED/;

export function createHttp(options: HttpOptions): ClosableHttp {
  return new RetryingHttp(options);
}

class RetryingHttp implements ClosableHttp {
  readonly #options: HttpOptions;
  readonly #throttles = new Map<string, Throttle>();
  #transport: Promise<Transport> | undefined;
  #deadline: Deadline | undefined;

  constructor(options: HttpOptions) {
    this.#options = options;
  }

  send(request: HttpRequest): Promise<HttpResponse> {
    return this.#request(request);
  }

  download(request: HttpRequest, file: string, onProgress?: DownloadProgress): Promise<HttpResponse> {
    return this.#request(request, { file, onProgress });
  }

  stream(request: HttpRequest, consume: BodyConsumer): Promise<HttpResponse> {
    return this.#request(request, consume);
  }

  async close(): Promise<void> {
    this.#deadline?.end();
    await this.#transport?.then(
      (transport) => transport.close(),
      () => {},
    );
  }

  async #request(given: HttpRequest, destination?: Destination): Promise<HttpResponse> {
    const request = { ...given, method: given.method ?? (given.json === undefined ? "GET" : "POST") };
    const url = new URL(request.url);
    const deadline = (this.#deadline ??= new Deadline(this.#options.timeoutMs ?? Infinity));
    const throttle = this.#throttleOf(url.origin);
    const once = (): Promise<HttpResponse> => deadline.race(this.#attempt(request, deadline.signal, destination));
    try {
      return await withRetries(once, request, throttle, deadline);
    } catch (error) {
      if (error instanceof GateError) throw error;
      if (!deadline.signal.aborted) throw unreachable(url, error);
      const seconds = (this.#options.timeoutMs ?? 0) / 1000;
      throw new GateError("timeout", `No answer came from ${url.origin} within the time limit of ${seconds} s.`);
    }
  }

  async #attempt(request: HttpRequest, signal: AbortSignal, destination?: Destination): Promise<HttpResponse> {
    // undici takes longer to load than an offline scan takes to run.
    this.#transport ??= import("./transport.ts").then(
      ({ Transport }) => new Transport(proxySettings(this.#options.variables)),
    );
    const transport = await this.#transport;
    const began = performance.now();
    const log = (outcome: string | number): void => {
      // The query is left out: that of a pre-signed URL is a secret.
      const { origin, pathname } = new URL(request.url);
      const took = Math.round(performance.now() - began);
      this.#options.log.debug(`${request.method} ${origin}${pathname} ${outcome} ${took} ms`);
    };
    try {
      const response = await transport.exchange(request, signal, destination);
      log(response.status);
      return response;
    } catch (error) {
      log(codeOf(error) ?? "failed");
      throw error;
    }
  }

  #throttleOf(origin: string): Throttle {
    return remember(this.#throttles, origin, () => new Throttle(this.#options.concurrency ?? DEFAULT_CONCURRENCY));
  }
}

function unreachable(url: URL, error: unknown): GateError {
  const code = codeOf(error) ?? "";
  // The error for a host with several addresses has a code and no message.
  const cause = messageOf(error).replace(/\.$/, "") || code;
  const advice = NO_CONNECTION.test(code)
    ? " Check the network, and HTTPS_PROXY if you need a proxy."
    : UNKNOWN_AUTHORITY.test(code)
      ? " If a proxy signs its own certificates, name its authority's file in NODE_EXTRA_CA_CERTS."
      : "";
  return new GateError("network-error", `The request to ${url.origin} failed: ${cause}.${advice}`, { cause: error });
}

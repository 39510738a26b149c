import { setTimeout as sleep } from "node:timers/promises";
import * as v from "valibot";
import type { Code } from "../../model/code.ts";
import { GateError } from "../../model/errors.ts";
import { parseJson } from "../../model/json.ts";
import type { Logger } from "../../model/logger.ts";
import { truncate } from "../../model/text.ts";
import { retryAfterMs } from "../../network/http/retry.ts";
import type { Http, HttpRequest, HttpResponse } from "../../network/http/types.ts";

export interface ConnectionOptions {
  readonly http: Http;
  readonly log: Logger;
  /** Such as `https://api.github.com` or `https://github.example.com/api/v3`. */
  readonly apiUrl: string;
  readonly token: string | undefined;
}

/** What Octokit passes to `fetch`. */
interface Call {
  readonly method: HttpRequest["method"] & string;
  readonly headers: Readonly<Record<string, string>>;
  readonly body?: string | undefined;
}

export const JOB_TOKEN_LOGIN = "github-actions[bot]";
export const RAW = "application/vnd.github.raw+json";

/** A refusal. Its code is `github-rate-limit`, `github-feature-off`, `github-forbidden` or `github-error`. */
export class GitHubError extends GateError {
  override readonly name: string = "GitHubError";
  readonly status: number;

  constructor(code: Code, status: number, message: string) {
    super(code, message);
    this.status = status;
  }
}

const RATE_LIMITED_ATTEMPTS = 3;
/** GitHub asks for a minute when it names no time. */
const DEFAULT_WAIT_MS = 60_000;
/** Counted from the first refusal. A job should report that it is limited, not idle until the hour is over. */
const PATIENCE_MS = 130_000;

const FEATURE_OFF = /(code security|advanced security) must be enabled|code scanning is not enabled/i;
/** A 403 may also mean an archived repository or an IP allow list, which no permission would cure. */
const NO_PERMISSION = /not accessible|not authorized|permission|forbidden|^$/i;
const Refusal = v.object({ message: v.string() });

/** Authenticated requests to one GitHub, which wait out a short rate limit together. */
export class Connection {
  readonly #options: ConnectionOptions;
  #resumeAt = 0;
  #giveUpAt: number | undefined;

  constructor(options: ConnectionOptions) {
    this.#options = options;
  }

  /** A `fetch` for Octokit over our own HTTP, which has the proxy settings, the retries and the limits. */
  fetcher(limits: Pick<HttpRequest, "attempts" | "maxBytes"> = {}): (url: string, call: Call) => Promise<Response> {
    const { apiUrl, token } = this.#options;
    return async (url, { method, headers: { accept = "" }, body }) => {
      const { pathname, search } = new URL(url);
      const reply = await this.#send({
        ...limits,
        // A reply names the next page, and must not lead the token to another host.
        url: new URL(apiUrl).origin + pathname + search,
        method,
        headers: { accept },
        credentials: token ? { authorization: `Bearer ${token}` } : {},
        json: body === undefined ? undefined : parseJson(body),
        returnsRateLimit: true,
      });
      if (accept !== RAW && typeof parseJson(reply.body) !== "object") {
        throw new GateError("github-error", "GitHub's reply is not what its API describes (it is not JSON).");
      }
      // Octokit would decode a file that is labelled as text, and lose its bytes.
      const type = accept === RAW ? "application/octet-stream" : "application/json";
      return new Response(reply.body, { headers: { "content-type": type, link: reply.headers.link ?? "" } });
    };
  }

  /** Throws unless the reply is 2xx. */
  async #send(request: HttpRequest): Promise<HttpResponse> {
    for (let attempt = 1; ; attempt++) {
      while (Date.now() < this.#resumeAt) await sleep(this.#resumeAt - Date.now());
      const response = await this.#options.http.send(request);
      if (response.status >= 200 && response.status < 300) return response;
      const error = refusalOf(response);
      const isLimited = error.code === "github-rate-limit";
      if (!isLimited || attempt >= RATE_LIMITED_ATTEMPTS || !this.#pause(waitAfter(response))) throw error;
    }
  }

  #pause(waitMs: number): boolean {
    const now = Date.now();
    this.#giveUpAt ??= now + PATIENCE_MS;
    if (now + waitMs > this.#giveUpAt) return false;
    this.#options.log.progress(`Waiting ${Math.ceil(waitMs / 1000)} s for GitHub's rate limit`);
    this.#resumeAt = Math.max(this.#resumeAt, now + waitMs);
    return true;
  }
}

function refusalOf({ status, headers, body }: HttpResponse): GitHubError {
  const reply = v.safeParse(Refusal, parseJson(body));
  const reason = reply.success ? truncate(reply.output.message, 300).replace(/\.$/, "") : "";
  const refusal = (code: Code): GitHubError =>
    new GitHubError(code, status, `GitHub answered ${status}${reason && `: ${reason}`}.`);
  if (status !== 403) return refusal(status === 429 ? "github-rate-limit" : "github-error");
  if (headers["retry-after"] || isSpent(headers) || /rate limit/i.test(reason)) return refusal("github-rate-limit");
  if (FEATURE_OFF.test(reason)) return refusal("github-feature-off");
  return refusal(NO_PERMISSION.test(reason) ? "github-forbidden" : "github-error");
}

function waitAfter({ headers }: HttpResponse): number {
  const untilReset = Number(headers["x-ratelimit-reset"]) * 1000 - Date.now();
  const hasReset = isSpent(headers) && !Number.isNaN(untilReset);
  return retryAfterMs(headers["retry-after"]) ?? (hasReset ? Math.max(0, untilReset) + 1000 : DEFAULT_WAIT_MS);
}

function isSpent(headers: HttpResponse["headers"]): boolean {
  return headers["x-ratelimit-remaining"] === "0";
}

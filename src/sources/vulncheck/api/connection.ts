import * as v from "valibot";
import { UsageError } from "../../../model/errors.ts";
import { parseJson } from "../../../model/json.ts";
import { plainLine, truncate } from "../../../model/text.ts";
import { validate } from "../../../model/validation.ts";
import type { Http, HttpResponse } from "../../../network/http/types.ts";
import { ApiError, invalidReply } from "./errors.ts";
import { JsonObject } from "./wire/fields.ts";

type QueryValues = Readonly<Record<string, string | number | boolean | undefined>>;

interface Call {
  readonly path: string;
  readonly query?: QueryValues;
  /** Makes the call a POST. */
  readonly body?: unknown;
  /** Default: `bearer`. */
  readonly auth?: "bearer" | "apiKey" | "none";
}

const ErrorBody = v.union([
  v.pipe(
    v.object({ error: v.literal(true), errors: v.nullish(v.array(v.string()), []) }),
    v.transform(({ errors }) => errors),
  ),
  v.pipe(
    v.object({ message: v.string(), status: v.number() }),
    v.transform(({ message }) => [message]),
  ),
]);

/** Signs requests, and turns each reply into a checked value or a coded error. */
export class Connection {
  readonly http: Http;
  readonly #baseUrl: string;
  readonly #token: string | undefined;

  constructor(http: Http, baseUrl: string, token: string | undefined) {
    this.http = http;
    this.#baseUrl = baseUrl;
    this.#token = token;
  }

  /** For a reply of the usual `{ _meta, data }` form. Either key may be missing, so `{}` would pass for "no rows". */
  async envelope<Reply>(call: Call, schema: v.GenericSchema<unknown, Reply>): Promise<Reply> {
    const reply = await this.json(call, JsonObject);
    if (!("data" in reply) && !v.is(JsonObject, reply._meta)) throw invalidReply(call.path, "holds no answer");
    return checked(call, schema, reply);
  }

  async json<Reply>(call: Call, schema: v.GenericSchema<unknown, Reply>): Promise<Reply> {
    const reply = parseJson(await this.text(call, "application/json"));
    if (reply === undefined) throw invalidReply(call.path, "is not JSON; a proxy or a login page may be in the way");
    if (reportsError(reply)) throw this.#refusal(call, 200, reply);
    return checked(call, schema, reply);
  }

  async text(call: Call, accept: string): Promise<string> {
    const { status, body } = await this.#send(call, accept);
    const text = new TextDecoder().decode(body);
    if (status !== 200) throw this.#refusal(call, status, parseJson(text));
    return text;
  }

  #send({ path, query = {}, body, auth = "bearer" }: Call, accept: string): Promise<HttpResponse> {
    const url = new URL(this.#baseUrl + path);
    for (const [name, value] of Object.entries(query)) {
      if (value !== undefined) url.searchParams.set(name, String(value));
    }
    return this.http.send({ url: url.href, json: body, headers: { accept }, credentials: this.#credentials(auth) });
  }

  #credentials(auth: Call["auth"]): Record<string, string> {
    if (!this.#token || auth === "none") return {};
    const bearer = { authorization: `Bearer ${this.#token}` };
    // The NVD-compatible endpoints take either header, and a gateway in front of them may know only the usual one.
    return auth === "apiKey" ? { ...bearer, apiKey: this.#token } : bearer;
  }

  #refusal({ path }: Call, status: number, body: unknown): ApiError {
    const said = v.safeParse(ErrorBody, body);
    const reasons = said.success ? said.output.slice(0, 3).map((text) => truncate(plainLine(text), 300)) : undefined;
    return new ApiError({ path, status, reasons, hadToken: this.#token !== undefined });
  }
}

/** A name as one part of a path. A URL would resolve `..`, even when it is escaped. */
export function segment(name: string): string {
  if (/^\.{0,2}$/.test(name)) throw new UsageError("invalid-argument", `"${name}" is not a name.`);
  return encodeURIComponent(name);
}

function checked<Reply>({ path }: Call, schema: v.GenericSchema<unknown, Reply>, reply: unknown): Reply {
  return validate(schema, reply, (problem) => invalidReply(path, `has an unexpected shape (${plainLine(problem)})`));
}

export function reportsError(reply: unknown): boolean {
  if (!v.is(JsonObject, reply)) return false;
  return Boolean(reply.error) || (Array.isArray(reply.errors) && reply.errors.length > 0) || v.is(ErrorBody, reply);
}

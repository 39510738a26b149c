import type { HttpBindings } from "@hono/node-server";
import { type Context, Hono, type MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { spanOf, staleness, syncTime } from "../database/age.ts";
import { groupBy } from "../model/collections.ts";
import { codeOf, messageOf } from "../model/errors.ts";
import { parseJson } from "../model/json.ts";
import { MIB } from "../model/limits.ts";
import type { Logger } from "../model/logger.ts";
import type { Databases, Loan } from "./databases.ts";
import type { Keys } from "./keys.ts";
import { Query, quoted } from "./query.ts";
import { errorBody, notInPublicData, Refusal } from "./refusal.ts";
import type { AdmittedRequest, Route } from "./route.ts";
import { ROUTES, refusalOfPath } from "./routes.ts";

export interface AppOptions {
  readonly databases: Databases;
  readonly keys: Keys;
  readonly maxAgeMs: number;
  readonly tagsFolder?: string | undefined;
  /** Where clients reach the service, with no final `/`. Default: the origin that each request names. */
  readonly publicUrl?: string | undefined;
  readonly log: Logger;
  readonly now: () => Date;
}

type Env = { Bindings: HttpBindings };

const MAX_BODY_BYTES = MIB;
const VARIABLE = /\{(\w+)\}/;

const countBody = bodyLimit({
  maxSize: MAX_BODY_BYTES,
  onError() {
    // The rest of the body is never read, so the connection can carry no other request.
    throw new Refusal(413, `the body is larger than ${MAX_BODY_BYTES} bytes`, { connection: "close" });
  },
});

export function createApp(options: AppOptions): Hono<Env> {
  const app = new Hono<Env>({ strict: false });
  app.use(requestLog(options.log));
  for (const [template, routes] of groupBy(ROUTES, ({ path }) => path)) {
    const path = template.replace(VARIABLE, ":name");
    for (const route of routes) {
      app.on(route.method, path, authenticate(route, options.keys));
      if (route.body) app.on(route.method, path, boundedBody);
      app.on(route.method, path, (context) => respond(route, context, options));
    }
    const allow = routes.map(({ method }) => method).join(", ");
    app.all(path, () => Promise.reject(new Refusal(405, `${template} takes ${allow}`, { allow })));
  }
  app.notFound((context) => refuse(context, refusalOfPath(context.req.path)));
  app.onError((error, context) => refuse(context, error instanceof Refusal ? error : failure(error, context, options)));
  return app;
}

/** The query is left out, since a backup's link is a secret. */
function requestLog(log: Logger): MiddlewareHandler<Env> {
  return async (context, next) => {
    const start = performance.now();
    await next();
    const { method, path } = context.req;
    log.debug(`${method} ${path} ${context.res.status} in ${Math.round(performance.now() - start)} ms`);
  };
}

function authenticate({ credentials }: Route, keys: Keys): MiddlewareHandler<Env> {
  return (context, next) => {
    if (keys.admits(context, credentials)) return next();
    throw new Refusal(401, "unauthorized", { "www-authenticate": "Bearer" });
  };
}

/** Counting wraps the body in a web stream, which costs a tenth of a batch's time. Node holds a body to its length. */
const boundedBody: MiddlewareHandler<Env> = (context, next) =>
  Number(context.req.header("content-length")) <= MAX_BODY_BYTES ? next() : countBody(context, next);

async function respond(route: Route, context: Context<Env>, options: AppOptions): Promise<Response> {
  const start = performance.now();
  const url = new URL(context.req.url);
  const name = context.req.param("name") ?? "";
  if (route.choices && !route.choices.includes(name)) {
    throw notInPublicData(`the ${VARIABLE.exec(route.path)?.[1]} ${quoted(name)}`, route.choices);
  }
  const query = new Query(context.req.path, url.searchParams);
  query.refuseOthersThan(route.parametersFor?.(name) ?? route.parameters ?? []);
  let loan: Loan | undefined;
  const call: AdmittedRequest = {
    name,
    query,
    body: route.body && (await bodyOf(context)),
    baseUrl: options.publicUrl ?? url.origin,
    now: options.now(),
    keys: options.keys,
    tagsFolder: options.tagsFolder,
    databases() {
      loan ??= options.databases.borrow();
      return unlessStale(loan, options);
    },
    verifyDatabase: () => options.databases.verify(),
    elapsed: () => Math.round((performance.now() - start) * 1000) / 1e6,
  };
  try {
    const reply = await route.answer(call);
    return reply instanceof Response ? reply : Response.json(reply);
  } finally {
    // A backup goes on reading its database for as long as it is being sent.
    const { outgoing } = context.env;
    if (outgoing.closed) loan?.release();
    else outgoing.once("close", () => loan?.release());
  }
}

async function bodyOf(context: Context<Env>): Promise<unknown> {
  const text = await context.req.text().catch(() => {
    throw new Refusal(400, "the body was cut short");
  });
  const body = parseJson(text);
  if (body === undefined && text.trim() !== "") throw new Refusal(400, "the body is not JSON");
  return body;
}

function unlessStale({ databases }: Loan, { maxAgeMs, now }: AppOptions): Loan["databases"] {
  if (!staleness(databases[0], maxAgeMs, now())) return databases;
  throw new Refusal(
    503,
    `the service's database is stale: it was synced at ${syncTime(databases[0])}, and the limit is ${spanOf(maxAgeMs)}; run \`exploit-gate db sync\` on its host`,
  );
}

function failure(error: Error, { req }: Context<Env>, { log, databases }: AppOptions): Refusal {
  log.warn(`${req.method} ${req.path} failed: ${messageOf(error)}`);
  if (!codeOf(error)?.startsWith("database-")) return new Refusal(500, "the service failed; its log has the cause");
  databases.doubt();
  return new Refusal(503, "the service can't read its database; its log has the cause");
}

function refuse(context: Context<Env>, refusal: Refusal): Response {
  return context.json(errorBody(context.req.path, refusal), refusal.status, { ...refusal.headers });
}

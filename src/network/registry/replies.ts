import * as v from "valibot";
import type { Fetched, Missing, RegistryAddress, RegistryRequest } from "../../ecosystems/registry.ts";
import { remember } from "../../model/collections.ts";
import { codeOf, GateError, messageOf } from "../../model/errors.ts";
import { decodeText } from "../../syntax/decode.ts";
import { openCache } from "../cache.ts";
import type { Runtime } from "../runtime.ts";

const BRIEF_MS = 15 * 60_000;
const Reply = v.nullable(v.object({ text: v.string(), contentType: v.string(), modified: v.optional(v.string()) }));

export const ABSENT: Missing = {
  missing: "absent",
  reason: "not in the registry: correct the name, or set up the registry that has it",
};

export interface Replies {
  /** Nothing of this package type was ever cached. */
  isEmpty(): boolean;
  /** Undefined when the cache has no answer that is good enough. */
  cached<Value>(url: string, request: RegistryRequest<Value>, isAnyAgeGood: boolean): Fetched<Value> | undefined;
  ask<Value>(
    url: string,
    request: RegistryRequest<Value>,
    address: RegistryAddress | undefined,
  ): Promise<Fetched<Value>>;
}

/** One address's answer, from the cache or the network. `variable` is what sets the registry. */
export function openReplies(runtime: Runtime, type: string, variable: string): Replies {
  const lasting = openCache(runtime, `releases/${type}`, Reply, Infinity);
  const brief = openCache(runtime, `registries/${type}`, Reply);
  // Each request to a registry that is down would wait through its own retries.
  const outages = new Map<string, Missing>();

  function failure(problem: string, cause?: unknown): Missing {
    const error = new GateError("registry-unavailable", `${problem} ${variable} sets the registry.`, { cause });
    return { missing: "failed", reason: `the registry could not be read: check it, or set ${variable}`, error };
  }

  return {
    isEmpty: () => lasting.isEmpty() && brief.isEmpty(),
    cached(url, request, isAnyAgeGood) {
      const kept = request.isLasting ? lasting.read(keyOf(url, request)) : undefined;
      const entry = kept ?? brief.read(keyOf(url, request));
      if (!entry || (!kept && entry.ageMs > BRIEF_MS && !(isAnyAgeGood && entry.value))) return undefined;
      try {
        return entry.value ? { value: request.read(entry.value.text, { ...entry.value, url }) } : ABSENT;
      } catch {
        return undefined;
      }
    },
    async ask(url, request, address) {
      const { origin, pathname } = new URL(url);
      const outage = outages.get(origin);
      if (outage) return outage;
      try {
        const { status, headers, body } = await runtime.http.send({
          url,
          attempts: request.isOptional ? 1 : undefined,
          headers: { accept: request.accept ?? "*/*" },
          credentials: address?.authorization ? { authorization: address.authorization } : {},
        });
        if (status === 404 || status === 410) {
          await brief.write(keyOf(url, request), null);
          return ABSENT;
        }
        const refusal = status === 401 || status === 403 ? " Check the credentials." : "";
        if (status !== 200) return failure(`${origin} answered HTTP ${status}.${refusal}`);
        const reply = {
          text: decodeText(body),
          contentType: headers["content-type"] ?? "",
          modified: headers["last-modified"],
        };
        const value = request.read(reply.text, { ...reply, url });
        await (request.isLasting ? lasting : brief).write(keyOf(url, request), reply);
        return { value };
      } catch (error) {
        const isOutage = codeOf(error) === "network-error" || codeOf(error) === "timeout";
        if (!isOutage) return failure(`The reply from ${origin}${pathname} can't be used. ${messageOf(error)}`, error);
        return remember(outages, origin, () => failure(messageOf(error), error));
      }
    },
  };
}

/** One address can serve two forms of a document. */
export function keyOf(url: string, { accept = "" }: RegistryRequest<unknown>): string {
  return `${url} ${accept}`;
}

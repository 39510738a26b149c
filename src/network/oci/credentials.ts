import { join } from "node:path";
import * as v from "valibot";
import type { Machine } from "../../ecosystems/registry.ts";
import { basicAuthorization } from "../../model/authorization.ts";
import { GateError } from "../../model/errors.ts";
import { parseJson } from "../../model/json.ts";
import { DOCKER_HUB, registryAt } from "./reference.ts";

const Text = v.nullish(v.string(), "");
const Config = v.object({
  auths: v.nullish(
    v.record(v.string(), v.object({ auth: Text, username: Text, password: Text, identitytoken: Text })),
    {},
  ),
  credHelpers: v.nullish(v.record(v.string(), v.string()), {}),
  credsStore: Text,
});
const HelperReply = v.object({ Username: v.string(), Secret: v.string() });

const HUB_KEY = "https://index.docker.io/v1/";
/** Azure's registries take an identity token as this user's password. */
const TOKEN_USER = "00000000-0000-0000-0000-000000000000";

/** The `Authorization` header for what `docker login` stored. Undefined when there is nothing. */
export async function dockerLogin(registry: string, machine: Machine): Promise<string | undefined> {
  const path = join(machine.variables.DOCKER_CONFIG || join(machine.home, ".docker"), "config.json");
  const text = await machine.readText(path);
  if (!text?.trim()) return undefined;
  // A message about its content could quote a password.
  const { success, output: config } = v.safeParse(Config, parseJson(text));
  if (!success) throw new GateError("invalid-config", `Docker's configuration in ${path} is not understood.`);
  const entryIn = <Value>(entries: Record<string, Value>): Value | undefined =>
    Object.entries(entries).find(([key]) => registryOf(key) === registry)?.[1];

  const helper = entryIn(config.credHelpers) ?? config.credsStore;
  if (/^[\w.-]+$/.test(helper)) {
    const key = registry === DOCKER_HUB ? HUB_KEY : registry;
    const printed = await machine.outputOf(`docker-credential-${helper}`, ["get"], machine.variables, key);
    const { success: isFound, output } = v.safeParse(HelperReply, parseJson(printed ?? ""));
    if (isFound && output.Secret)
      return basicAuthorization(output.Username === "<token>" ? TOKEN_USER : output.Username, output.Secret);
  }
  const entry = entryIn(config.auths);
  if (entry?.identitytoken) return basicAuthorization(TOKEN_USER, entry.identitytoken);
  if (entry?.auth) return `Basic ${Buffer.from(entry.auth, "base64").toString("base64")}`;
  return entry?.username ? basicAuthorization(entry.username, entry.password) : undefined;
}

/** A key may be a host or a whole address. */
function registryOf(key: string): string {
  const host = key.replace(/^https?:\/\//, "").split("/", 1)[0] ?? "";
  return registryAt(host);
}

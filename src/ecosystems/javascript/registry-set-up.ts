import { basicAuthorization } from "../../model/authorization.ts";
import { parseJson } from "../../model/json.ts";
import { tableOf, textOf } from "../../syntax/document.ts";
import type { Machine, RegistryAddress, RegistrySetUp } from "../registry.ts";
import { urlOf } from "./address.ts";
import { readNpmrc } from "./npmrc.ts";
import { PROBE } from "./packument.ts";
import { scopeIn } from "./specifiers.ts";

type Config = ReadonlyMap<string, string>;

const PREFIX = /^npm_config_/i;
const LIST_CONFIG = ["config", "list", "--json", "--no-update-notifier", "--logs-max=0"];

export const setUp: RegistrySetUp = {
  async addresses(machine) {
    const config = await userConfig(machine);
    const scopes = [...config.keys()].flatMap((key) => /^(@[^:]+):registry$/.exec(key)?.[1] ?? []);
    return [
      ...addressOf(config, "registry", (name) => !scopes.includes(scopeIn(name))),
      ...scopes.flatMap((scope) => addressOf(config, `${scope}:registry`, (name) => scopeIn(name) === scope)),
    ];
  },
  async publicHosts({ variables, outputOf }) {
    const unset = Object.fromEntries(Object.entries(variables).filter(([key]) => !/^npm_/i.test(key)));
    const told = await outputOf("npm", [...LIST_CONFIG, "--userconfig=no-user", "--globalconfig=no-global"], unset);
    return [urlOf(textOf(tableOf(parseJson(told ?? "")).registry) ?? "")?.host ?? []].flat();
  },
  probe: PROBE,
};

/** npm tells its default registry and where its files are. It hides credentials, so the files are read too. */
async function userConfig(machine: Machine): Promise<Config> {
  const variables = await userVariables(machine);
  const given = Object.entries(variables).flatMap(([key, value]) => {
    const name = key.replace(PREFIX, "");
    return name === key || !value ? [] : [[name.startsWith("//") ? name : name.toLowerCase(), value] as const];
  });
  const told = tableOf(parseJson((await machine.outputOf("npm", LIST_CONFIG, variables)) ?? ""));
  const user = new Map(given).get("userconfig") ?? `${machine.home}/.npmrc`;
  const paths = [textOf(told.globalconfig), textOf(told.userconfig) ?? user].filter((path) => path !== undefined);
  const texts = await Promise.all(paths.map((path) => machine.readText(path)));
  const expand = (text: string): string =>
    text.replace(/\$\{([^${}?]+)\??\}/g, (_, name: string) => variables[name] ?? "");
  const saved = texts.flatMap((text) =>
    [...readNpmrc(text ?? "")].map(([key, value]) => [expand(key), expand(value)] as const),
  );
  return new Map([["registry", textOf(told.registry) ?? ""], ...saved, ...given]);
}

/**
 * A package manager that starts us exports the scanned project's `.npmrc` as lower-case variables, which can't be told
 * from the user's. They are kept only when npm names the project, and it has no such file.
 */
async function userVariables({ variables, readText }: Machine): Promise<Machine["variables"]> {
  const { npm_config_user_agent: starter = variables.npm_execpath, npm_config_local_prefix: project } = variables;
  const isPlain =
    !starter || (starter.startsWith("npm/") && project && (await readText(`${project}/.npmrc`)) === undefined);
  const isUsers = (key: string): boolean =>
    !key.startsWith("npm_") || (Boolean(isPlain) && key !== "npm_config_local_prefix");
  return Object.fromEntries(Object.entries(variables).filter(([key]) => isUsers(key)));
}

function addressOf(config: Config, key: string, serves: (name: string) => boolean): RegistryAddress[] {
  const url = urlOf(config.get(key) ?? "");
  return url ? [{ url: url.href, authorization: authorizationFor(config, url), serves }] : [];
}

/** Credentials are keyed by an address without its scheme, and the longest that leads to the registry wins. */
function authorizationFor(config: Config, { host, pathname }: URL): string | undefined {
  const start = `//${host}${pathname.replace(/\/?$/, "/")}`;
  for (let key = start; key.length > "//".length; key = key.replace(/(?:[^/]+|\/)$/, "")) {
    const [token, pair, user, password] = ["_authToken", "_auth", "username", "_password"].map((field) =>
      config.get(`${key}:${field}`),
    );
    if (token) return `Bearer ${token}`;
    if (pair) return `Basic ${pair}`;
    if (user && password) return basicAuthorization(user, Buffer.from(password, "base64").toString());
  }
  return undefined;
}

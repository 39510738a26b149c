import { homedir } from "node:os";
import { join } from "node:path";
import { UsageError } from "../model/errors.ts";
import { TOOL_NAME } from "../model/tool.ts";

export type Variables = Readonly<Record<string, string | undefined>>;

/** Where the services are. Only the environment decides this, never the scanned repository. URLs have no final `/`. */
export interface Environment {
  readonly token: string | undefined;
  readonly apiUrl: string;
  /** The API's URL was set, as for a self-hosted service that may need no token. */
  readonly customApi: boolean;
  readonly osvUrl: string;
  /** A mirror that replaces each public feed's own URL. */
  readonly feedsUrl: string | undefined;
  readonly cacheFolder: string;
}

export function readEnvironment(variables: Variables): Environment {
  const token = variables.VULNCHECK_API_TOKEN?.trim() || variables.VC_TOKEN?.trim() || undefined;
  const customApi = urlFrom(variables, "EXPLOIT_GATE_API_URL");
  if (token && !isHeaderWord(token)) {
    throw new UsageError("invalid-token", "The API token holds a space or a character that a token can't have.");
  }
  if (token && customApi && !isSafeForSecrets(customApi)) {
    throw new UsageError(
      "insecure-url",
      "EXPLOIT_GATE_API_URL is plain http, which would expose the token. Use https.",
    );
  }
  return {
    token,
    apiUrl: customApi ?? "https://api.vulncheck.com",
    customApi: customApi !== undefined,
    osvUrl: urlFrom(variables, "EXPLOIT_GATE_OSV_URL") ?? "https://api.osv.dev",
    feedsUrl: urlFrom(variables, "EXPLOIT_GATE_FEEDS_URL"),
    cacheFolder: variables.EXPLOIT_GATE_CACHE_DIR || join(platformCacheFolder(variables), TOOL_NAME),
  };
}

export function isLoopback(hostname: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|\[::1\]|::1)$/i.test(hostname);
}

export function isSafeForSecrets(url: string): boolean {
  const { protocol, hostname } = new URL(url);
  return protocol === "https:" || isLoopback(hostname);
}

function urlFrom(variables: Variables, name: string): string | undefined {
  const value = variables[name]?.trim();
  if (!value) return undefined;
  if (!isWebAddress(value)) {
    throw new UsageError("invalid-url", `${name} must be an http or https URL.`);
  }
  return value.replace(/\/+$/, "");
}

function platformCacheFolder(variables: Variables): string {
  if (process.platform === "win32") return variables.LOCALAPPDATA || join(homedir(), "AppData", "Local");
  if (process.platform === "darwin") return join(homedir(), "Library", "Caches");
  return variables.XDG_CACHE_HOME || join(homedir(), ".cache");
}

export function isWebAddress(url: string): boolean {
  return /^https?:\/\//i.test(url) && URL.canParse(url);
}

/** Whether a header can carry a token: it has no space, and nothing but printable ASCII. */
export function isHeaderWord(token: string): boolean {
  return /^[\x21-\x7e]*$/.test(token);
}

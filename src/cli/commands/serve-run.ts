import { statSync } from "node:fs";
import { resolve } from "node:path";
import { maxAgeOf } from "../../database/age.ts";
import { databaseFolder } from "../../database/location.ts";
import { isWebUrl } from "../../model/advisory.ts";
import { UsageError } from "../../model/errors.ts";
import { isHeaderWord, isSafeForSecrets, readEnvironment, type Variables } from "../../network/environment.ts";
import { startServer } from "../../server/server.ts";
import type { CliContext } from "../context.ts";
import type { DatabaseFlags } from "../shared-options.ts";

export interface ServeFlags extends DatabaseFlags {
  readonly host: string;
  readonly port: string;
  readonly tags?: string;
  readonly publicUrl?: string;
}

const SIGNALS = ["SIGINT", "SIGTERM"] as const;
/** Under the 30 seconds after which Kubernetes kills a process. */
const GRACE_MS = 25_000;

export async function runServe(flags: ServeFlags, context: CliContext): Promise<void> {
  const { cwd, variables, log } = context;
  const publicUrl = flags.publicUrl === undefined ? undefined : publicUrlOf(flags.publicUrl);
  const server = await startServer({
    folder: databaseFolder(flags.db, cwd, readEnvironment(variables)),
    host: hostOf(flags.host),
    port: portOf(flags.port),
    token: tokenIn(variables),
    maxAgeMs: maxAgeOf(flags.maxDbAge),
    tagsFolder: flags.tags === undefined ? undefined : tagsFolderOf(resolve(cwd, flags.tags)),
    publicUrl,
    log,
    now: () => new Date(),
  });
  const stopped = firstSignal();
  await context.print(`Listening on ${server.url}\n`);
  if (!isSafeForSecrets(publicUrl ?? server.url)) {
    log.warn("A scan sends its token over https only. Put a TLS proxy in front, and name it with --public-url.");
  }
  await stopped;
  await server.close(GRACE_MS);
}

/** A second signal finds no listener of ours, and ends the process at once. */
function firstSignal(): Promise<void> {
  return new Promise((done) => {
    const stop = (): void => {
      for (const signal of SIGNALS) process.off(signal, stop);
      done();
    };
    for (const signal of SIGNALS) process.on(signal, stop);
  });
}

function tokenIn(variables: Variables): string | undefined {
  const token = variables.EXPLOIT_GATE_SERVE_TOKEN?.trim() || undefined;
  if (token === undefined || isHeaderWord(token)) return token;
  throw new UsageError("invalid-token", "EXPLOIT_GATE_SERVE_TOKEN holds a space or a character that is not ASCII.");
}

/** Node would take an empty host for every address. */
function hostOf(text: string): string {
  const host = text.trim().replace(/^\[(.*)\]$/, "$1");
  if (host !== "") return host;
  throw new UsageError("invalid-option", "--host is empty. Give an address, such as 127.0.0.1.");
}

function portOf(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new UsageError("invalid-option", `--port must be a number from 0 to 65535, not "${text}".`);
}

function publicUrlOf(text: string): string {
  if (isWebUrl(text) && !/[?#@]/.test(text)) return new URL(text).href.replace(/\/+$/, "");
  throw new UsageError("invalid-option", "--public-url must be an http or https URL with no user, query or fragment.");
}

function tagsFolderOf(folder: string): string {
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return folder;
  throw new UsageError("invalid-option", `--tags must be a folder, and ${folder} is not one.`);
}

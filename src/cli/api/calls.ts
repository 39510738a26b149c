import { resolve } from "node:path";
import { isCve } from "../../model/advisory.ts";
import { parseChoice } from "../../model/choices.ts";
import { unique } from "../../model/collections.ts";
import { UsageError } from "../../model/errors.ts";
import { MIB } from "../../model/limits.ts";
import type { VulnCheckClient } from "../../sources/vulncheck/api/client.ts";
import type { PageChoice } from "../../sources/vulncheck/api/queries.ts";
import { NVD_RESOURCE_NAMES } from "../../sources/vulncheck/api/wire/nvd.ts";
import { decodeText } from "../../syntax/decode.ts";
import type { CliContext } from "../context.ts";
import { readInput } from "../input.ts";

/** The flags of every subcommand. Each declares those that it takes. */
export type ApiFlags = {
  readonly timeout?: number;
  readonly all?: true;
  readonly limit?: number;
  readonly page?: number;
  readonly cursor?: string;
  readonly startCursor?: true;
  readonly startIndex?: number;
  readonly cve?: readonly string[];
  readonly param?: readonly string[];
  readonly post?: true;
  readonly vendor?: string;
  readonly product?: string;
  readonly version?: string;
  readonly v4?: true;
  readonly output?: string;
  readonly format?: "json" | "text";
};

export interface Invocation {
  readonly args: readonly string[];
  readonly flags: ApiFlags;
  readonly filters: Readonly<Record<string, string>>;
  readonly context: CliContext;
}

/** One JSON document, JSON Lines, or plain lines. */
export type CallOutput =
  | { readonly json: unknown }
  | { readonly rows: AsyncIterable<unknown> | Iterable<unknown> }
  | { readonly lines: readonly string[] };

export type CallName = keyof typeof CALLS;

export const CALLS = {
  indices: async (client, { flags }) => list(await client.indices(), flags),
  feeds: async (client, { flags }) => list(await client.feeds(), flags),

  async index(client, { args: [name = ""], flags, filters }) {
    const cves = flags.cve && unique(flags.cve.map(parseCve));
    const wanted = cves?.length === 1 && !flags.post ? { cve: cves[0] } : { cves };
    const method = flags.post && ("POST" as const);
    const query = { ...filters, ...wanted, method, limit: flags.limit, ...parameters(flags) };
    if (flags.all) return { rows: client.index(name, query) };
    return { json: await client.indexPage(name, { ...query, ...pageChoice(flags) }) };
  },

  async cursor(client, { args: [name = ""], flags: { all, limit, cursor } }) {
    if (all) return { rows: client.indexCursor(name, { limit }) };
    return { json: await client.indexCursorPage(name, { limit, cursor }) };
  },

  async search(client, { args, flags }) {
    const cve = soleCve(args, flags);
    if (!cve) throw new UsageError("invalid-argument", "Give the CVE to search for, such as CVE-2021-44228.");
    if (flags.all) return { rows: client.search(cve, { limit: flags.limit }) };
    return { json: await client.searchPage(cve, { limit: flags.limit, ...pageChoice(flags) }) };
  },

  async purls(client, { args, flags, context }) {
    const purls = [...args.filter((arg) => arg !== "-"), ...(args.includes("-") ? await inputLines() : [])];
    if (purls.length === 0) throw new UsageError("invalid-argument", "Standard input holds no PURL.");
    const { rows, unprocessed } = await client.purls(purls);
    for (const { purl, reason } of unprocessed) context.log.warn(`${purl} was not looked up: ${reason}`);
    return flags.all ? { rows } : { json: { _meta: { total_documents: rows.length, unprocessed }, data: rows } };
  },

  async identify(client, { flags: { vendor, product = "", version, all } }) {
    const rows = await client.identify({ vendor, product, version });
    return all ? { rows } : { json: rows };
  },

  async advisory(client, { args, flags, filters }) {
    const query = { ...filters, cve_id: soleCve(args, flags), limit: flags.limit };
    if (flags.all) return { rows: client.advisories(query) };
    return { json: await client.advisoriesPage({ ...query, ...pageChoice(flags) }) };
  },

  async backup(client, { args: [name], flags, context }) {
    if (name === undefined) {
      if (flags.output) throw new UsageError("invalid-argument", "Name the backup to download.");
      return list(await (flags.v4 ? client.feedBackups() : client.backups()), flags);
    }
    const backup = await (flags.v4 ? client.feedBackup(name) : client.backup(name));
    if (!flags.output) return flags.v4 && !flags.all ? { json: backup } : list([backup], flags);
    const file = resolve(context.cwd, flags.output);
    await client.download(backup, file, (bytes) => context.log.progress(`${name}: ${(bytes / MIB).toFixed(1)} MiB`));
    return { json: { file, sha256: backup.sha256 ?? null } };
  },

  async tags(client, { args: [tag = ""], flags }) {
    return flags.format === "text" ? { lines: await client.tag(tag) } : { json: await client.tagJson(tag) };
  },

  async nvd(client, { args: [name = "cves"], flags }) {
    const resource = parseChoice("resource", name, NVD_RESOURCE_NAMES);
    const { limit: resultsPerPage, startIndex } = flags;
    const query = { cveId: soleCve([], flags), resultsPerPage, startIndex, ...parameters(flags) };
    if (flags.all) return { rows: client.nvd(resource, query) };
    return { json: await client.nvdPage(resource, { ...query, cursor: flags.startCursor ? "" : flags.cursor }) };
  },

  async openapi(client, { args: [version = "v3"] }) {
    return { json: await client.openApi(parseChoice("version", version, ["v3", "v4"])) };
  },
} satisfies Record<string, (client: VulnCheckClient, invocation: Invocation) => Promise<CallOutput>>;

/** In the API's own envelope, so that one `jq .data` suits every subcommand. */
function list(rows: readonly unknown[], { all }: ApiFlags): CallOutput {
  return all ? { rows } : { json: { data: rows } };
}

function pageChoice({ page, cursor, startCursor }: ApiFlags): PageChoice {
  return { page, cursor, start_cursor: startCursor };
}

/** A `--param` with no `=` is a flag, which the API takes with an empty value. */
function parameters({ param = [] }: ApiFlags): Record<string, string> {
  const pairs = param.map((pair) => {
    const [name = "", ...value] = pair.split("=");
    return [name, value.join("=")] as const;
  });
  return Object.fromEntries(pairs);
}

function soleCve(args: readonly string[], { cve = [] }: ApiFlags): string | undefined {
  const [first, second] = unique([...args, ...cve].map(parseCve));
  if (second) throw new UsageError("invalid-argument", "This endpoint takes one CVE at a time.");
  return first;
}

/** The API answers a malformed id with no rows, which would look like good news. */
function parseCve(text: string): string {
  const id = text.toUpperCase();
  if (isCve(id)) return id;
  throw new UsageError("invalid-argument", `"${text}" is not a CVE id, such as CVE-2021-44228.`);
}

async function inputLines(): Promise<string[]> {
  const lines = decodeText(await readInput()).split("\n");
  return lines.map((line) => line.trim()).filter((line) => line !== "" && !line.startsWith("#"));
}

import { readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { MIB } from "../../model/limits.ts";
import { isAddressOrBlock } from "../../sources/vulncheck/api/tags.ts";
import { decodeText } from "../../syntax/decode.ts";
import { quoted } from "../query.ts";
import { Refusal } from "../refusal.ts";
import type { AdmittedRequest, Route } from "../route.ts";
import { flatMapInTurns } from "../work.ts";

const MAX_LIST_MIB = 16;
/** It can't name another folder or a hidden file. */
const TAG_NAME = /^\w[\w.-]{0,99}$/;

export const TAGS_ROUTE: Route = {
  method: "GET",
  path: "/v3/tags/{tag}",
  summary: "One of the operator's lists of IP addresses",
  credentials: ["bearer", "cookie"],
  parameters: [{ name: "format", description: "text (the default) or json" }],
  reply: "text/plain",
  answer: listOfTag,
};

async function listOfTag(call: AdmittedRequest): Promise<object> {
  const format = call.query.choice("format", ["text", "txt", "json"]);
  const addresses = await addressesIn(call.name, await textOfList(call));
  if (format !== "json") {
    const text = addresses.map((address) => `${address}\n`).join("");
    return new Response(text, { headers: { "content-type": "text/plain; charset=utf-8" } });
  }
  const _meta = { timestamp: call.now.toISOString(), tag: call.name, total_documents: addresses.length };
  return { _benchmark: call.elapsed(), _meta, data: addresses };
}

async function textOfList({ name, tagsFolder }: AdmittedRequest): Promise<string> {
  const file = tagsFolder !== undefined && TAG_NAME.test(name) ? join(tagsFolder, `${name}.txt`) : undefined;
  const stats = file === undefined ? undefined : await stat(file).catch(() => undefined);
  if (file === undefined || !stats?.isFile()) {
    throw new Refusal(404, `public data has no IP lists, and this service's operator has added no ${quoted(name)}`);
  }
  if (stats.size > MAX_LIST_MIB * MIB) throw new Refusal(500, `the list ${name} is larger than ${MAX_LIST_MIB} MiB`);
  return decodeText(await readFile(file));
}

/** A list with a bad line is refused whole, since a firewall would take the rest for all of it. */
function addressesIn(tag: string, text: string): Promise<string[]> {
  return flatMapInTurns(text.split("\n").entries(), ([index, line]) => {
    const address = line.replace(/#.*/s, "").trim();
    if (address === "") return [];
    if (isAddressOrBlock(address)) return [address];
    throw new Refusal(500, `line ${index + 1} of the list ${tag} is not an IP address`);
  });
}

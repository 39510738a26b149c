import { isIP } from "node:net";
import { type Connection, segment } from "./connection.ts";
import { invalidReply } from "./errors.ts";

/** Each line is checked, so that a login page can't end up in a block list. */
export async function tagAddresses(api: Connection, tag: string): Promise<string[]> {
  const path = `/v3/tags/${segment(tag)}`;
  const lines = (await api.text({ path }, "text/plain")).split("\n").map((line) => line.trim());
  const addresses = lines.filter((line) => line !== "" && !line.startsWith("#"));
  if (addresses.every(isAddressOrBlock)) return addresses;
  throw invalidReply(path, "is not a list of IP addresses");
}

export function isAddressOrBlock(text: string): boolean {
  const [, address = "", bits = "0"] = /^([^/]+)(?:\/(\d{1,3}))?$/.exec(text) ?? [];
  const family = isIP(address);
  return family !== 0 && Number(bits) <= (family === 4 ? 32 : 128);
}

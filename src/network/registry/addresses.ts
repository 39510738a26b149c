import type { Machine, RegistryAddress, RegistrySetUp } from "../../ecosystems/registry.ts";
import { UsageError } from "../../model/errors.ts";
import { isWebAddress } from "../environment.ts";
import { splitUserInfo } from "../http/user-info.ts";

/** Those that `variable` lists, else the user's own. None has credentials left in its `url`. */
export async function registryAddresses(
  variable: string,
  setUp: RegistrySetUp,
  machine: Machine,
): Promise<RegistryAddress[]> {
  const listed = urlsIn(machine.variables[variable] ?? "").map((url) => ({ url }));
  const addresses = listed.length > 0 ? listed : await setUp.addresses(machine);
  return addresses.filter(({ url }) => isWebAddress(url)).map(withoutUserInfo);
}

export function checkRegistryVariable(variable: string, value = ""): void {
  if (urlsIn(value).every(isWebAddress)) return;
  throw new UsageError("invalid-url", `${variable} must be an http or https URL, or several with commas between.`);
}

/** A password may hold a comma. */
function urlsIn(list: string): string[] {
  return list.split(/\s+|,(?=\s|$|https?:\/\/)/i).filter(Boolean);
}

function withoutUserInfo(address: RegistryAddress): RegistryAddress {
  const { url, authorization = address.authorization } = splitUserInfo(address.url);
  return { ...address, url, authorization };
}

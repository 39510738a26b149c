import { join, resolve } from "node:path";
import { basicAuthorization } from "../../model/authorization.ts";
import { childrenOf, readXml, type XmlElement } from "../../syntax/xml.ts";
import type { Machine, RegistryAddress, RegistrySetUp } from "../registry.ts";
import { readUserSettings } from "../user-settings.ts";
import { configOf, isNuGetOrg, mappedSources, sectionOf } from "./config.ts";
import { INDEX } from "./service-index.ts";

const NUGET_ORG: RegistryAddress = { url: "https://api.nuget.org/v3/index.json", isPublic: true };

export const setUp: RegistrySetUp = {
  probe: INDEX,

  async addresses(machine) {
    const documents = await userConfigs(machine);
    if (!documents.some((root) => childrenOf(root, "packageSources").length > 0)) return [NUGET_ORG];
    const config = configOf(documents);
    const disabled = sectionOf(documents, "disabledPackageSources");
    const credentials = sectionOf(documents, "packageSourceCredentials");
    return [...config.sources].flatMap(([key, source]) => {
      const url = valueIn(source, machine);
      if (valueIn(disabled.get(key), machine).toLowerCase() === "true") return [];
      const mapping = config.patterns.size > 0 && {
        serves: (name: string) => mappedSources(config, name).includes(key),
      };
      if (isNuGetOrg(url)) return { ...NUGET_ORG, ...mapping };
      // Folders and V2 feeds hold no nuspec apart from its package.
      if (!/^https?:\/\//i.test(url) || !(/\.json$/i.test(url) || source.attributes.protocolVersion === "3")) return [];
      return { url, authorization: authorizationFor(source, credentials.get(key), machine), ...mapping };
    });
  },

  async cacheFolders(machine) {
    const configured = valueIn(sectionOf(await userConfigs(machine), "config").get("globalpackagesfolder"), machine);
    const folder = configured ? resolve(configFolder(machine), configured) : join(machine.home, ".nuget", "packages");
    return [machine.variables.NUGET_PACKAGES || folder];
  },
};

function configFolder({ platform, variables, home }: Machine): string {
  if (platform !== "win32") return join(home, ".nuget", "NuGet");
  return join(variables.APPDATA ?? join(home, "AppData", "Roaming"), "NuGet");
}

/** The files that add to the user's own, and then that one. */
async function userConfigs(machine: Machine): Promise<XmlElement[]> {
  const folder = configFolder(machine);
  const named = async (parent: string, pattern: RegExp): Promise<string[]> =>
    (await machine.listFolder(parent)).filter((name) => pattern.test(name)).map((name) => join(parent, name));
  const paths = [...(await named(join(folder, "config"), /\.config$/i)), ...(await named(folder, /^nuget\.config$/i))];
  return readUserSettings(machine, paths, readXml);
}

/** An encrypted `Password` opens only through Windows, so it is left alone. */
function authorizationFor(source: XmlElement, entry: XmlElement | undefined, machine: Machine): string | undefined {
  const variable = machine.variables[`NuGetPackageSourceCredentials_${source.attributes.key}`] ?? "";
  const [, ...given] =
    /^\s*Username=(.*?);\s*Password=(.*?)(?:;\s*ValidAuthenticationTypes=.*)?$/i.exec(variable) ?? [];
  const field = (key: string): string =>
    valueIn(
      entry?.children.find(({ attributes }) => attributes.key?.toLowerCase() === key),
      machine,
    );
  const [user, password] = given.length > 0 ? given : [field("username"), field("cleartextpassword")];
  return password ? basicAuthorization(user ?? "", password) : undefined;
}

function valueIn(entry: XmlElement | undefined, { variables }: Machine): string {
  return (entry?.attributes.value ?? "").trim().replace(/%(\w+)%/g, (whole, name: string) => variables[name] ?? whole);
}

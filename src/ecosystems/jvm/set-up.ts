import { basicAuthorization } from "../../model/authorization.ts";
import { childrenOf, readXml, textIn, type XmlElement } from "../../syntax/xml.ts";
import type { Machine, RegistryAddress, RegistrySetUp } from "../registry.ts";
import { readUserSettings } from "../user-settings.ts";

const CENTRAL = { id: "central", url: "https://repo.maven.apache.org/maven2" };
const GOOGLE = { id: "google", url: "https://dl.google.com/dl/android/maven2" };

/** The groups that Google publishes in its own repository. */
const ANDROID =
  /^(?:androidx|android\.arch|com\.android|com\.google\.(?:android|ar|firebase|gms|mlkit|testing\.platform)|org\.chromium\.net)[.:]/;

/** Follows the user's `settings.xml`, and then that of their Maven installation. */
export const setUp: RegistrySetUp = {
  async addresses(machine) {
    const settings = await settingsOf(machine);
    const all = (...path: string[]): XmlElement[] => settings.flatMap((root) => childrenOf(root, ...path));
    const valueIn = (element: XmlElement | undefined, name: string): string => expand(machine, textIn(element, name));

    function addressOf(repository: { id: string; url: string }): RegistryAddress[] {
      const mirrors = all("mirrors", "mirror");
      const mirror =
        mirrors.find((each) => valueIn(each, "mirrorOf") === repository.id) ??
        mirrors.find((each) => isMirrorOf(valueIn(each, "mirrorOf"), repository));
      const { id, url } = mirror ? { id: valueIn(mirror, "id"), url: valueIn(mirror, "url") } : repository;
      if (valueIn(mirror, "blocked") === "true") return [];
      const server = all("servers", "server").find((each) => valueIn(each, "id") === id);
      const isPublic = [CENTRAL.url, GOOGLE.url].includes(url.replace(/\/$/, ""));
      const isDefault = !mirror && (repository === CENTRAL || repository === GOOGLE);
      return [{ url, isPublic, authorization: isDefault ? undefined : authorizationOf(server, valueIn) }];
    }

    const active = all("activeProfiles", "activeProfile").map(({ text }) => text.trim());
    const own = all("profiles", "profile")
      .filter(
        (profile) =>
          active.includes(valueIn(profile, "id")) ||
          childrenOf(profile, "activation", "activeByDefault")[0]?.text.trim() === "true",
      )
      .reverse()
      .flatMap((profile) => childrenOf(profile, "repositories", "repository"))
      .map((repository) => ({ id: valueIn(repository, "id"), url: valueIn(repository, "url") }));
    const general = [...own, ...(own.some(({ id }) => id === CENTRAL.id) ? [] : [CENTRAL])].flatMap(addressOf);
    const google = addressOf(GOOGLE).map((address) => ({ ...address, serves: (name: string) => ANDROID.test(name) }));
    return [...general, ...google].filter(
      ({ url }, index, list) => /^https?:/i.test(url) && list.findIndex((other) => other.url === url) === index,
    );
  },

  async cacheFolders(machine) {
    const local = (await settingsOf(machine)).map((root) => textIn(root, "localRepository")).find(Boolean);
    const option = /-Dmaven\.repo\.local=(\S+)/.exec(machine.variables.MAVEN_OPTS ?? "")?.[1];
    const gradle = machine.variables.GRADLE_USER_HOME || `${machine.home}/.gradle`;
    return [
      expand(machine, option ?? local) || `${machine.home}/.m2/repository`,
      `${gradle}/caches/modules-2/files-2.1`,
    ];
  },

  probe: {
    path: "junit/junit/4.13.2/junit-4.13.2.pom",
    name: "junit:junit",
    isLasting: false,
    read: (text) => readXml(text),
  },
};

function settingsOf(machine: Machine): Promise<XmlElement[]> {
  const installation = machine.variables.MAVEN_HOME || machine.variables.M2_HOME;
  const paths = [`${machine.home}/.m2/settings.xml`, ...(installation ? [`${installation}/conf/settings.xml`] : [])];
  return readUserSettings(machine, paths, readXml);
}

function expand({ variables, home }: Machine, text = ""): string {
  return text.replace(/\$\{(?:env\.(\w+)|user\.home)\}/g, (whole, name?: string) =>
    name ? (variables[name] ?? whole) : home,
  );
}

function isMirrorOf(patterns: string, { id, url }: { id: string; url: string }): boolean {
  const list = patterns.split(",").map((pattern) => pattern.trim());
  const isExternal = !/^(?:file:|https?:\/\/(?:localhost|127\.0\.0\.1)(?:[:/]|$))/.test(url);
  const wildcards = ["*", ...(isExternal ? ["external:*", `external:${url.split(":")[0]}:*`] : [])];
  return !list.includes(`!${id}`) && [id, ...wildcards].some((pattern) => list.includes(pattern));
}

function authorizationOf(
  server: XmlElement | undefined,
  valueIn: (element: XmlElement | undefined, name: string) => string,
): string | undefined {
  const headers = childrenOf(server, "configuration", "httpHeaders", "property");
  const header = headers.find((each) => valueIn(each, "name").toLowerCase() === "authorization");
  if (header) return valueIn(header, "value");
  const [user, password] = [valueIn(server, "username"), valueIn(server, "password")];
  // A password in braces is encrypted, and sending it as it is could lock the account.
  return user && !/^\$?\{.*\}$/.test(password) ? basicAuthorization(user, password) : undefined;
}

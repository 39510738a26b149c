import { join } from "node:path";
import { uniqueBy } from "../../../model/collections.ts";
import { listOf, type Table, tableOf, textOf, textsOf } from "../../../syntax/document.ts";
import { readToml } from "../../../syntax/toml.ts";
import type { Machine, RegistrySetUp } from "../../registry.ts";
import { readUserSettings } from "../../user-settings.ts";
import { isPypi } from "../addresses.ts";
import { readIni } from "../ini.ts";
import { pageRequest } from "./simple-index.ts";

const PYPI = "https://pypi.org/simple";

/** What one source of settings says. The first that has a `main` index decides it. */
interface Indexes {
  readonly main: string | undefined;
  readonly extra: readonly string[];
}

/** The indexes of the user's own pip and uv. Variables come before files, and pip before uv. */
export const setUp: RegistrySetUp = {
  async addresses(machine) {
    const { variables } = machine;
    const sources: Indexes[] = [
      { main: variables.PIP_INDEX_URL, extra: wordsIn(variables.PIP_EXTRA_INDEX_URL) },
      {
        main: unnamed(variables.UV_DEFAULT_INDEX || variables.UV_INDEX_URL || ""),
        extra: [...wordsIn(variables.UV_INDEX).map(unnamed), ...wordsIn(variables.UV_EXTRA_INDEX_URL)],
      },
      ...(await readUserSettings(machine, pipFiles(machine), pipIndexes)),
      ...(await readUserSettings(machine, uvFiles(machine), (text) => uvIndexes(readToml(text).value))),
    ];
    const urls = [sources.find(({ main }) => main)?.main ?? PYPI, ...sources.flatMap(({ extra }) => extra)];
    return uniqueBy(
      urls.filter((url) => /^https?:/i.test(url)),
      (url) => url.replace(/\/$/, ""),
    ).map((url) => ({ url, isPublic: isPypi(url) }));
  },
  probe: pageRequest("pip"),
};

/** The most specific first. */
function pipFiles({ variables, home, platform }: Machine): string[] {
  const { PIP_CONFIG_FILE: named, VIRTUAL_ENV, APPDATA, ProgramData, XDG_CONFIG_HOME, XDG_CONFIG_DIRS } = variables;
  if (named === "/dev/null" || named === "nul") return [];
  const folders =
    platform === "win32"
      ? [VIRTUAL_ENV, APPDATA && join(APPDATA, "pip"), join(home, "pip"), ProgramData && join(ProgramData, "pip")]
      : [
          VIRTUAL_ENV,
          platform === "darwin" && join(home, "Library/Application Support/pip"),
          join(XDG_CONFIG_HOME || join(home, ".config"), "pip"),
          join(home, ".pip"),
          "/etc",
          ...(XDG_CONFIG_DIRS || "/etc/xdg").split(":").map((folder) => join(folder, "pip")),
        ];
  const name = platform === "win32" ? "pip.ini" : "pip.conf";
  return [...(named ? [named] : []), ...folders.flatMap((folder) => (folder ? join(folder, name) : []))];
}

function uvFiles({ variables, home, platform }: Machine): string[] {
  if (variables.UV_CONFIG_FILE) return [variables.UV_CONFIG_FILE];
  if (/^(?:1|true)$/.test(variables.UV_NO_CONFIG ?? "")) return [];
  const folders =
    platform === "win32"
      ? [variables.APPDATA, variables.ProgramData]
      : [variables.XDG_CONFIG_HOME || join(home, ".config"), "/etc"];
  return folders.flatMap((folder) => (folder ? join(folder, "uv/uv.toml") : []));
}

function pipIndexes(text: string): Indexes {
  const values = readIni(text);
  const setting = (key: string): string[] =>
    (values.get(`install.${key}`) ?? values.get(`global.${key}`) ?? []).flatMap((line) => wordsIn(line.text));
  return { main: setting("index-url")[0], extra: setting("extra-index-url") };
}

/** An `explicit` index serves only the packages that a project ties to it. */
function uvIndexes(settings: Table): Indexes {
  const indexes = listOf(settings.index).map(tableOf);
  const pip = tableOf(settings.pip);
  const others = indexes.filter((index) => !index.default && !index.explicit).map(({ url }) => url);
  return {
    main: textOf(indexes.find((index) => index.default)?.url ?? settings["index-url"] ?? pip["index-url"]),
    extra: [others, settings["extra-index-url"], pip["extra-index-url"]].flatMap(textsOf),
  };
}

function wordsIn(text: string | undefined): string[] {
  return text?.match(/\S+/g) ?? [];
}

/** uv lets an index be given as `name=url`. */
function unnamed(index: string): string {
  return index.replace(/^[\w.-]+=/, "");
}

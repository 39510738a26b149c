import { posix } from "node:path";
import { isCompatible, parseFramework, versionNumber, versionText } from "../frameworks.ts";
import { findAbove, type MsBuildFiles, resolvePath } from "./files.ts";

/** Stands in a value for the part that only a real build could work out. No file that we read holds it. */
export const UNKNOWN = "\0";

/** What an expression can ask about. */
export interface EvaluationContext {
  readonly files: MsBuildFiles;
  /** Of the file that holds the expression. */
  readonly folder: string;
  /** By its name in lower case. Empty when it is not set. */
  readonly property: (name: string) => string;
  /** Whether the build runs on `windows`, `linux` or `osx`. */
  runsOn(system: string): boolean;
}

const IDENTIFIERS = new Map([
  ["netcoreapp", ".NETCoreApp"],
  ["netstandard", ".NETStandard"],
  ["netframework", ".NETFramework"],
]);

export function identifierOf(framework: string): string {
  const { family } = parseFramework(framework);
  return family === "any" ? "" : (IDENTIFIERS.get(family) ?? family);
}

/** `name` is in lower case. Undefined for a function that is not followed. */
export function callStatic(
  name: string,
  args: readonly string[],
  around: EvaluationContext,
): string | boolean | undefined {
  const [first = "", second = ""] = args;
  const { files, folder } = around;
  const fullPath = (): string => resolvePath(around.property("msbuildprojectdirectory"), ...args);
  const order = (): number => versionNumber(first.split("-")[0] ?? "") - versionNumber(second.split("-")[0] ?? "");
  const ifOrdered = (holds: boolean): boolean | undefined => (Number.isNaN(order()) ? undefined : holds);
  switch (name.replace(/^(?:msbuild::|system\.)/, "")) {
    case "getpathoffileabove":
      return findAbove(files, resolvePath(folder, second), first) ?? "";
    case "getdirectorynameoffileabove":
      return posix.dirname(findAbove(files, resolvePath(folder, first), second) ?? "").replace(/^\.$/, "");
    case "normalizepath":
    case "io.path::getfullpath":
      return fullPath() + (/[\\/]$/.test(args.at(-1) ?? "") ? "/" : "");
    case "normalizedirectory":
      return `${fullPath()}/`;
    case "ensuretrailingslash":
      return first.replace(/([^\\/])$/, "$1/");
    case "io.path::combine":
      return args.reduce((path, next) => (path === "" || /^[\\/]/.test(next) ? next : `${path}/${next}`), "");
    case "io.path::getdirectoryname":
      return posix.dirname(`${first.replaceAll("\\", "/")}.`);
    case "io.path::getfilename":
      return posix.basename(first.replaceAll("\\", "/"));
    case "io.path::getfilenamewithoutextension":
      return posix.parse(first.replaceAll("\\", "/")).name;
    case "io.file::exists":
    case "io.directory::exists":
      return first !== "" && files.find(fullPath()) !== undefined;
    case "valueordefault":
      return first || second;
    case "string::copy":
    case "string::new":
      return first;
    case "string::concat":
      return args.join("");
    case "string::isnullorempty":
    case "string::isnullorwhitespace":
      return first.trim() === "";
    case "isosplatform":
    case "runtime.interopservices.runtimeinformation::isosplatform":
      return around.runsOn(first.toLowerCase());
    case "isosunixlike":
      return !around.runsOn("windows");
    case "runtime.interopservices.osplatform::windows":
    case "runtime.interopservices.osplatform::linux":
    case "runtime.interopservices.osplatform::osx":
      return name.split("::")[1];
    case "istargetframeworkcompatible":
      return first !== "" && isCompatible(parseFramework(first), parseFramework(second));
    case "gettargetframeworkidentifier":
      return identifierOf(first);
    case "gettargetframeworkversion":
      return versionText(parseFramework(first).version);
    case "gettargetplatformidentifier":
      return parseFramework(first).platform;
    case "versionequals":
      return ifOrdered(order() === 0);
    case "versionnotequals":
      return ifOrdered(order() !== 0);
    case "versiongreaterthan":
      return ifOrdered(order() > 0);
    case "versiongreaterthanorequals":
      return ifOrdered(order() >= 0);
    case "versionlessthan":
      return ifOrdered(order() < 0);
    case "versionlessthanorequals":
      return ifOrdered(order() <= 0);
    default:
      return undefined;
  }
}

/** A method of .NET's strings, by its name in lower case. */
export function callMethod(value: string, name: string, args: readonly string[]): string | boolean | undefined {
  const [first = "", second] = args;
  const [text, part] = /ignorecase$/i.test(second ?? "") ? [value.toLowerCase(), first.toLowerCase()] : [value, first];
  switch (name.replace(/invariant$/, "")) {
    case "startswith":
      return text.startsWith(part);
    case "endswith":
      return text.endsWith(part);
    case "contains":
      return text.includes(part);
    case "equals":
      return text === part;
    case "indexof":
      return String(text.indexOf(part));
    case "length":
      return String(value.length);
    case "tolower":
      return value.toLowerCase();
    case "toupper":
      return value.toUpperCase();
    case "tostring":
      return value;
    case "replace":
      return first === "" || (second ?? "").length > 256 ? undefined : value.split(first).join(second);
    case "substring":
      return value.slice(Number(first), second === undefined ? undefined : Number(first) + Number(second));
    case "trim":
    case "trimstart":
    case "trimend": {
      const isKept = value.split("").map((character) => !(args.join("") || " \t\n").includes(character));
      const start = name === "trimend" ? 0 : isKept.indexOf(true);
      return start === -1 ? "" : value.slice(start, name === "trimstart" ? undefined : isKept.lastIndexOf(true) + 1);
    }
    default:
      return undefined;
  }
}

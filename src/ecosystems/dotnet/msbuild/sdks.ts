import { posix } from "node:path";
import { parseFramework, versionText } from "../frameworks.ts";
import { truthOf } from "./conditions.ts";
import { identifierOf, UNKNOWN } from "./functions.ts";

/** Those that add no package but the implicit ones of .NET itself. */
const PLAIN_SDK =
  /^(?:$|Microsoft\.(?:NET\.Sdk|Docker\.Sdk|Build\.(?:CentralPackageVersions|NoTargets|Traversal|Artifacts))\b|MSTest\.Sdk\b)/i;

export function isPlainSdk(sdk: string): boolean {
  return PLAIN_SDK.test(sdk.trim());
}

/** What an SDK sets before the project's own text. */
export function earlyDefaults(sdk: string): [string, string][] {
  const kind = /^Microsoft\.NET\.Sdk\.(\w+)/i.exec(sdk.trim())?.[1]?.toLowerCase() ?? "";
  const used = ["", kind, ...(/^(?:web|blazorwebassembly)$/.test(kind) ? ["razor"] : [])];
  const isApplication = /^(?:web|worker|blazorwebassembly)$/.test(kind);
  return [
    ...used.map((name): [string, string] => [`usingmicrosoftnetsdk${name}`, "true"]),
    ...Object.entries(isApplication ? { outputtype: "Exe", ispackable: "false" } : {}),
  ];
}

/** What is set after the project's own text, where nothing else has set it. */
export function lateDefaults(project: string, property: (name: string) => string): [string, string][] {
  const framework = property("targetframework");
  const { version, platform } = parseFramework(framework);
  const known = (value: string): string => (framework.includes(UNKNOWN) ? UNKNOWN : framework && value);
  return [
    ["targetframeworkidentifier", known(identifierOf(framework))],
    ["targetframeworkversion", known(`v${versionText(version)}`)],
    ["_targetframeworkversionwithoutv", known(versionText(version))],
    ["targetplatformidentifier", known(platform)],
    ["assemblyname", posix.parse(project).name],
    ["outputtype", "Library"],
    ["ispackable", property("usingmicrosoftnetsdk") && String(truthOf(property("istestproject")) !== true)],
  ];
}

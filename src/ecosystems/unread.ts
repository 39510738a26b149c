import { nameOf } from "../files/paths.ts";
import { lineCounter } from "../syntax/lines.ts";
import type { Manifest } from "./ecosystem.ts";
import { namesIn } from "./folder-names.ts";
import type { Resolver, SourceFile } from "./parser.ts";

interface Unread extends Pick<Manifest, "id" | "paths" | "dependencies"> {
  /** As people call it, such as "Bazel". */
  readonly tool: string;
  /** The PURL types that an SBOM of such a project holds. */
  readonly types: readonly string[];
  /** Files beside it that stand for the same project. */
  readonly unless?: readonly string[];
  /** What such a file must hold for that, where one without it is not reported itself. */
  readonly unlessHolds?: RegExp;
}

const SBOMS = [
  "cyclonedx-json",
  "cyclonedx-xml",
  "spdx-json",
  "spdx-tag-value",
  "spdx-yaml",
  "syft-json",
  "trivy-json",
  "github-snapshot",
  "in-toto",
  "purls",
];

/** A manifest that is recognised and not read. Its project has no coverage until an SBOM of it lies beside it. */
export function unreadManifest({ tool, types, unless = [], unlessHolds, ...table }: Unread): Manifest {
  const reason = `${tool} projects can't be read: generate a CycloneDX or SPDX SBOM of the build, and save it beside this file`;
  async function isStoodFor(file: SourceFile): Promise<boolean> {
    const names = await namesIn(file, "");
    const neighbour = unless.find((name) => names.has(name));
    return neighbour !== undefined && (unlessHolds?.test((await file.readSibling(neighbour)) ?? "") ?? true);
  }
  const resolve: Resolver = async (file, _, sboms) => {
    const found = table.dependencies.exec(file.text);
    const isDescribed = sboms.some(({ packages }) => packages.some(({ type }) => types.includes(type)));
    if (!found || isDescribed || (await isStoodFor(file))) return { entries: [] };
    return { entries: [], unchecked: [{ name: nameOf(file.path), line: lineCounter(file.text)(found.index), reason }] };
  };
  return { ...table, lockedBy: SBOMS, command: "", resolver: async () => resolve };
}

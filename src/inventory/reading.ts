import { posix, win32 } from "node:path";
import type { Format, Manifest } from "../ecosystems/ecosystem.ts";
import type { Lock, Parsed } from "../ecosystems/parser.ts";
import type { Registries } from "../ecosystems/registry.ts";
import { folderOf, joinTreePath, nameOf, relativeTreePath } from "../files/paths.ts";
import { checkSize, type FileTree, outsideRepository, type Workspace } from "../files/tree.ts";
import { type Diagnostic, diagnosticFrom } from "../model/diagnostic.ts";
import { codeOf, GateError, messageOf, type Place } from "../model/errors.ts";
import type { DependencyFile, Edge, Package, Unchecked, Unversioned } from "../model/package.ts";
import type { SbomNames } from "../model/sbom.ts";
import { decodeText } from "../syntax/decode.ts";
import { excerpt, wrongShape } from "../syntax/problems.ts";
import { edgesOf, packagesOf } from "./graph.ts";
import { formatsNamed, recognise } from "./recognise.ts";
import { withTies } from "./sbom/ties.ts";
import { checkEntryCount, checkIntact, sourceFile } from "./source-file.ts";

const TEMPLATE: Parsed = {
  entries: [],
  unchecked: [{ name: "template", line: 1, reason: "it can't be read until its placeholders are filled in" }],
};

/** A file to read. */
export interface Candidate {
  /** Its path in the tree, or the name of piped content. */
  readonly path: string;
  readonly isNamed?: boolean;
  readonly piped?: Uint8Array;
  /** Set when it need not be recognised. */
  readonly kind?: Format | Manifest | undefined;
  /** For a manifest. */
  readonly locks?: readonly Lock[];
  /** The file whose project it is part of. */
  readonly partOf?: string | undefined;
  readonly isGoverned?: boolean;
  /** Set when another file pulls it in. */
  readonly included?: { readonly from: Place; readonly spelling: string };
}

/** All that one candidate gave. Paths are the tree's, but for those in the model's types, which are as reported. */
export interface Reading extends Pick<Candidate, "path" | "kind" | "partOf"> {
  /** Undefined when there is no dependency file to report. */
  readonly file: DependencyFile | undefined;
  readonly packages: readonly Package[];
  readonly unchecked: readonly Unchecked[];
  readonly unversioned?: readonly Unversioned[] | undefined;
  readonly diagnostics: readonly Diagnostic[];
  /** Set for an artifact or an image: what reports call its ecosystem. */
  readonly shipped?: string | undefined;
  readonly unseen: readonly string[];
  readonly edges: () => readonly Edge[];
  readonly sbom?: SbomNames | undefined;
  /** The folders that it locks, where it tells. */
  readonly members?: ReadonlySet<string> | undefined;
  readonly build?: string | undefined;
  readonly includes: readonly Candidate[];
  readonly governs?: readonly string[] | undefined;
  /** The other files that were read for it. */
  readonly siblings: readonly string[];
}

/** Never throws. An include that can't be opened is a fault of the file that names it. */
export async function readCandidate(workspace: Workspace, found: Candidate, registries: Registries): Promise<Reading> {
  const { path, included, piped, isNamed = false } = found;
  const shown = piped ? path : relativeTreePath(workspace.folder, path);
  const siblings: string[] = [];
  let kind = found.kind ?? formatsNamed(path)[0];
  let text: string | undefined;
  const reading = (parsed: Parsed, as: Format | Manifest): Reading =>
    succeeded(workspace, { ...emptyReading(found), kind: as, siblings }, shown, parsed);
  try {
    const isBinary = kind !== undefined && "isBinary" in kind;
    const bytes = await bytesOf(workspace.tree, found);
    text = isBinary ? "" : decodeText(bytes);
    kind = found.kind ?? recognise(path, text, isNamed);
    if (!kind && !isNamed) return emptyReading(found);
    checkIntact(text);
    if (!isBinary && !/\S/.test(text) && !(kind && ("mayBeEmpty" in kind || "lockedBy" in kind)))
      throw new GateError("empty-file", "It is empty.", { line: 1 });
    if (!kind) throw new GateError("unknown-format", "It is not a lockfile, an SBOM or a list of PURLs.");
    if ("entry" in kind && kind.entry) checkEntryCount(text, kind.entry);
    const file = sourceFile(
      {
        path,
        isIncluded: included !== undefined || found.isGoverned === true,
        isCompared: workspace.isCompared === true,
      },
      text,
      piped ? undefined : workspace.tree,
      siblings,
    );
    const parse = "load" in kind ? (await kind.load()).parse : await kind.resolver?.();
    const parsed = (await parse?.(file, registries, found.locks ?? [])) ?? { entries: [] };
    if (parsed.sbom) {
      // What is piped in was made of the scanned folder.
      const place = piped ? joinTreePath(workspace.folder, nameOf(path)) : path;
      return reading(
        await withTies(parsed, sourceFile({ path: place }, "", workspace.tree, siblings), registries),
        kind,
      );
    }
    if (parsed.unrelated === undefined) return reading(parsed, kind);
    if (isNamed) throw wrongShape("a dependency file", parsed.unrelated);
    return emptyReading(found);
  } catch (error) {
    if (kind && !isNamed && isTemplate(shown, error)) return reading(TEMPLATE, kind);
    if (!included || text !== undefined) return failed({ ...emptyReading(found), kind, siblings }, shown, error);
    const message = `It includes ${excerpt(included.spelling)}. ${messageOf(error)}`;
    return { ...emptyReading(found), diagnostics: [{ ...diagnosticFrom(error), message, ...included.from }] };
  }
}

export function emptyReading({ path, kind, partOf }: Candidate): Reading {
  const lists = { packages: [], unchecked: [], diagnostics: [], unseen: [], includes: [], siblings: [] };
  return { path, kind, partOf, file: undefined, edges: () => [], ...lists };
}

export function failed(reading: Reading, shown: string, error: unknown): Reading {
  const file = { path: shown, format: reading.kind?.id ?? "unknown", status: "failed" } as const;
  return { ...emptyReading(reading), siblings: reading.siblings, file, diagnostics: [diagnosticFrom(error, shown)] };
}

/** Cookiecutter and Copier keep a project's template in a folder such as `{{project}}`. */
function isTemplate(path: string, error: unknown): boolean {
  return /\{\{[^/{]*\}\}/.test(folderOf(path)) && codeOf(error) === "invalid-syntax";
}

async function bytesOf(tree: FileTree, { path, piped }: Candidate): Promise<Uint8Array> {
  if (!piped && isAbsolute(path)) throw outsideRepository();
  const bytes = piped ?? (await tree.read(path));
  if (!bytes) throw new GateError("missing-file", "There is no such file.");
  checkSize(bytes.length);
  return bytes;
}

function succeeded(workspace: Workspace, blank: Reading, shown: string, parsed: Parsed): Reading {
  const { path, kind } = blank;
  const resolve = (relative: string): string =>
    isAbsolute(relative) ? relative : joinTreePath(folderOf(path), relative);
  const placeOf = (file: string | undefined): string =>
    file === undefined ? shown : relativeTreePath(workspace.folder, resolve(file));
  return {
    ...blank,
    file: { path: shown, format: kind?.id ?? "unknown", status: "read", ...(parsed.note && { note: parsed.note }) },
    packages: packagesOf(placeOf, parsed),
    unchecked: (parsed.unchecked ?? []).map(({ name, file, cause, ...rest }) => ({
      name,
      file: placeOf(file),
      ...rest,
      ...(cause && parsed.unseen?.some((reason) => reason.includes(cause.reason)) && { isExplained: true }),
      ...(cause?.missing === "absent" && { isAbsent: true }),
      ...(placeOf(file) !== shown && { project: shown }),
    })),
    unversioned: parsed.unversioned?.map((one) => ({ ...one, file: placeOf(one.file) })),
    diagnostics: (parsed.diagnostics ?? []).map((diagnostic) => ({ ...diagnostic, file: placeOf(diagnostic.file) })),
    unseen: parsed.unseen ?? [],
    siblings: parsed.inputs?.map(resolve) ?? blank.siblings,
    edges: lazyEdges(parsed),
    sbom: parsed.sbom,
    members: parsed.members && new Set(parsed.members.map(resolve)),
    build: parsed.build === undefined ? undefined : resolve(parsed.build),
    governs: parsed.governs?.map(resolve),
    includes: (parsed.includes ?? []).map(({ path: spelling, line }) => ({
      path: resolve(spelling),
      kind,
      // A module in a folder of its own is a project too.
      partOf: parsed.build === undefined || folderOf(resolve(spelling)) === folderOf(path) ? path : undefined,
      included: { from: { file: shown, line }, spelling },
    })),
  };
}

function lazyEdges({ entries, roots, links }: Parsed): () => readonly Edge[] {
  let edges: readonly Edge[] | undefined = roots || links ? undefined : [];
  return () => (edges ??= edgesOf({ entries, roots, links }));
}

function isAbsolute(path: string): boolean {
  return posix.isAbsolute(path) || win32.isAbsolute(path);
}

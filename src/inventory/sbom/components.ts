import { emptyListing } from "../../ecosystems/listing.ts";
import { PACKAGE_TYPES } from "../../ecosystems/package-types.ts";
import type { Link, Parsed, Root, UncheckedEntry } from "../../ecosystems/parser.ts";
import { warningDiagnostic } from "../../model/diagnostic.ts";
import type { Release, Scope, Unversioned } from "../../model/package.ts";
import { type ParsedPurl, parsePurl } from "../../model/purl.ts";
import { encodePurlPart, releaseOf } from "../../model/release.ts";
import type { SbomName, SbomNames } from "../../model/sbom.ts";
import { isGitHash } from "../../model/text.ts";
import { excerpt, NO_EXACT_VERSION } from "../../syntax/problems.ts";

/** What every kind of SBOM says about one thing that it lists. */
export interface Component extends SbomName {
  readonly vendor?: string | undefined;
  /** What the generator says of how it was found, in any words. */
  readonly origin?: string | undefined;
  /** An OS package's source, as `name@version`, where that is given beside its PURL. */
  readonly upstream?: string | undefined;
  readonly line: number;
  readonly scope?: Scope | undefined;
  /** The SBOM is about it, so it is the project itself. */
  readonly isSubject?: boolean;
  /** A file, an operating system or a grouping of other components. It is a dependency only if it has a PURL. */
  readonly isNoPackage?: boolean;
}

export interface ScopedLink extends Link {
  readonly scope?: Scope | undefined;
}

export interface Sbom {
  readonly components: readonly Component[];
  readonly dependencies: readonly ScopedLink[];
}

/** Ranges, addresses, and the words that generators write when they don't know. */
const NO_RELEASE =
  /^[\^~=![(/]|[*,|<>$]|\.[x+]$|:\/\/|^[a-z+]+:|^(?:latest|unknown|unspecified|undefined|noassertion|none|null)$/i;
/** `0.0.0-use.local` is the version that Yarn gives a workspace. */
const LOCAL_FOLDER = /^(?:(?:file|link|portal|workspace):|\.\.?\/)(?!.*\.(?:tgz|tar\.gz)$)|^0\.0\.0-use\.local$/;

export function fromSbom({ components, dependencies }: Sbom): Parsed {
  const { entries, unchecked } = emptyListing();
  const subjects = components.filter((component) => component.isSubject);
  const ownPurls = new Set(subjects.map((subject) => identify(subject)?.purl));
  const ownIds = new Set<string | undefined>();
  const listed: SbomNames["listed"][number][] = [];
  const unversioned: Omit<Unversioned, "file">[] = [];
  for (const component of components) {
    const { id, line, scope, purl, bom, part } = component;
    const known = identify(component);
    const isOwn = component.isSubject || (known && (ownPurls.has(known.purl) || LOCAL_FOLDER.test(known.version)));
    const release = known && !isOwn && isRelease(known.version) ? known : undefined;
    entries.push({ id, release, line, scope });
    // What a lockfile or another grouping depends on, the project depends on directly.
    if (isOwn || (component.isNoPackage && purl === undefined)) ownIds.add(id);
    else if (!release) {
      const parsed = purlOf(component);
      unchecked.push(parsed ? { name: excerpt(parsed.name), line, reason: NO_EXACT_VERSION } : withNoPurl(component));
      if (parsed) unversioned.push({ type: parsed.type, name: parsed.name, line });
    } else {
      listed.push({ release: release.purl, purl, id, bom, part });
      const reason = doubtAbout(release, component);
      if (reason) unchecked.push({ name: release.name, line, reason, purl: release.purl });
    }
  }
  if (unchecked.length === 0 && listed.length === 0) {
    const message = "It lists no dependencies. If the project has some, make it again from the right folder or build.";
    return { entries: [], diagnostics: [warningDiagnostic("empty-sbom", message)] };
  }
  const found = { entries, unchecked, unversioned, sbom: { subjects, listed } };
  if (dependencies.length === 0) return found;
  const roots = dependencies
    .filter(({ from }) => ownIds.has(from))
    .map(({ to, scope }): Root => ({ to, scope: scope ?? "unknown" }));
  const links = dependencies.filter(({ from }) => !ownIds.has(from));
  // Workspaces' needs alone are only some of the direct dependencies, and the rest would pass for transitive.
  const subjectIds = new Set(subjects.map(({ id }) => id));
  const isRooted = dependencies.some(({ from }) => subjectIds.has(from));
  return { ...found, roots: isRooted ? withStrays(roots, links) : undefined, links: () => links };
}

/** Whether a PURL names a release in a registry, rather than where its source is kept. */
export function isRegistryPurl(purl: string): boolean {
  const type = PACKAGE_TYPES.get(parsePurl(purl)?.type ?? "");
  return type !== undefined && !type.onlyWith;
}

/** The PURL decides. Where it has no version, the component's own fills in. */
function identify(component: Component): Release | undefined {
  const parsed = purlOf(component);
  const version = parsed?.version ?? component.version?.trim();
  if (!parsed || !version) return undefined;
  const { type, name } = parsed;
  const { asPublished } = PACKAGE_TYPES.get(type) ?? {};
  if (asPublished) {
    const published = asPublished(name, version);
    return published && releaseOf(type, ...published);
  }
  return { purl: parsed.purl.replace(/@[^?]*|(?=\?)|$/, `@${encodePurlPart(version)}`), type, name, version };
}

function purlOf({ purl, name, upstream }: Component): ParsedPurl | undefined {
  return purl === undefined ? undefined : parsePurl(purl, name, upstream);
}

/** Such a release is still looked up, in case it is what advisories cover. To find nothing then clears nothing. */
function doubtAbout({ type }: Release, { purl, origin }: Component): string | undefined {
  const { onlyWith } = PACKAGE_TYPES.get(type) ?? {};
  return onlyWith?.sign.test(`${purl} ${origin}`) ? undefined : onlyWith?.otherwise;
}

function isRelease(version: string): boolean {
  return !NO_RELEASE.test(version) && !isGitHash(version);
}

function withNoPurl({ purl, name, version, vendor, line, scope, id }: Component): UncheckedEntry {
  const entry = {
    name: excerpt(name ?? purl ?? id ?? "(no name)"),
    line,
    reason: purl === undefined ? "no PURL" : "not a valid PURL",
  };
  if (name === undefined || version === undefined || !isRelease(version)) return entry;
  return { ...entry, component: { vendor: vendor ?? null, version, scope: scope ?? "unknown" } };
}

/** A part of the graph that hangs from nothing may be in production, and so may all that it shares with the tests. */
function withStrays(roots: Root[], links: readonly Link[]): Root[] {
  if (!roots.some((root) => root.scope === "development")) return roots;
  const needed = new Set([...roots, ...links].map(({ to }) => to));
  const strays = new Set(links.map(({ from }) => from).filter((id) => !needed.has(id)));
  return [...roots, ...Array.from(strays, (to): Root => ({ to, scope: "unknown" }))];
}

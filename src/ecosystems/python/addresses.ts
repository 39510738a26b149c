import { unescapeAscii } from "../../model/text.ts";
import { hostIn } from "../origins.ts";
import { PYPI_HOSTS } from "./index.ts";
import { isExactVersion, isName } from "./requirement.ts";

const SOURCE_ARCHIVE =
  /^(.+?)-(v?(?:\d+!)?\d+(?:\.\d+)*(?:[-_.]?(?:a|b|c|rc|alpha|beta|pre|post|dev|r)[-_.]?\d*){0,3}(?:-\d+)?(?:\+[\w.]+)?)\.(?:zip|tgz|tar|tar\.\w+)$/i;

const MAX_FILE_NAME = 255;

export interface DistributionFile {
  readonly name: string;
  readonly version: string;
  /** A wheel's Python, ABI and platform tags. A source archive has none. */
  readonly tags?: readonly string[];
}

/** Whether a path or URL is a folder of the project. A wheel or an archive is someone's release. */
export function isLocalFolder(location: string): boolean {
  const isRemote = /^[a-z][a-z+]+:/i.test(location) && !location.startsWith("file:");
  return !isRemote && !/\.(?:whl|zip|tgz|tar|tar\.\w+)(?:$|[#?[\s;])/.test(location);
}

/** The release that the path or URL of a wheel or a source archive names. */
export function distributionAt(location: string): DistributionFile | undefined {
  const path = location.split(/[#?;[\s]/, 1)[0] ?? "";
  const fileName = unescapeAscii(path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1));
  if (fileName.endsWith(".whl")) {
    const [name, version, ...tags] = fileName.slice(0, -".whl".length).split("-");
    const isWheel = tags.length >= 3 && isName(name) && isExactVersion(version);
    return isWheel ? { name, version, tags: tags.slice(-3) } : undefined;
  }
  // A forge names an archive after a tag or a branch, which says nothing of the package.
  if (
    fileName.length > MAX_FILE_NAME ||
    /\/(?:-\/archive|archive\/refs|tarball|zipball)\/|\/archive\/[^/]*$/.test(path)
  )
    return undefined;
  const [, name, version] = SOURCE_ARCHIVE.exec(fileName) ?? [];
  // `a-1.0.macosx-10.9.tar.gz` is an old kind of binary.
  return isName(name) && isExactVersion(version) && !/-\d+\./.test(name) ? { name, version } : undefined;
}

export function isPypi(url: string): boolean {
  return PYPI_HOSTS.includes(hostIn(url) ?? "");
}

/** PyTorch's index holds other builds of PyPI's own releases, so a project that names it hides nothing. */
export function isPublicIndex(url: string): boolean {
  return isPypi(url) || url.startsWith("https://download.pytorch.org/");
}

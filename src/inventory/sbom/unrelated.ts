import type { Parsed, SourceFile } from "../../ecosystems/parser.ts";
import { wrongShape } from "../../syntax/problems.ts";

export const ONLY_VEX: Parsed = { entries: [], unrelated: "it is a VEX document with no components. Give it to --vex" };

/**
 * For a well-formed file that is no SBOM. A name like `bom.json` has other uses, so it is passed over.
 * One called `app.cdx.json`, or one that holds PURLs, was meant to be read.
 */
export function notAnSbom(file: SourceFile, what: string, cause: string): Parsed {
  if (/[./](?:cdx|cyclonedx|spdx3?)\.\w+$/i.test(`/${file.path}`) || file.text.includes("pkg:"))
    throw wrongShape(what, cause, 1);
  return { entries: [], unrelated: cause };
}

import { posix } from "node:path";
import { foldersFrom, type MsBuildFiles } from "./files.ts";

/** The highest solution file above a project that lists it. */
export function solutionOf(files: MsBuildFiles, project: string): string | undefined {
  for (const folder of foldersFrom(posix.dirname(project)).reverse()) {
    const listed = posix.relative(folder, project);
    const spellings = [`"${listed}"`, `"${listed.replaceAll("/", "\\")}"`];
    for (const { name, kind } of files.list(folder)) {
      const text = kind === "file" && /\.slnx?$/.test(name) ? files.textIfAny(`${folder}/${name}`) : "";
      if (spellings.some((spelling) => text.includes(spelling))) return `${folder}/${name}`;
    }
  }
  return undefined;
}

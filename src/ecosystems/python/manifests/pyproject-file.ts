import { folderOf, joinTreePath, waysUpFrom } from "../../../files/paths.ts";
import { textsOf } from "../../../syntax/document.ts";
import { foldersMatching } from "../../member-folders.ts";
import type { SourceFile } from "../../parser.ts";
import type { PythonProject } from "../project.ts";
import { addHatchEnvironments } from "./hatch.ts";
import { addFile } from "./pip-run.ts";
import { pyprojectOf } from "./pyproject.ts";
import { keysAt, readTomlManifest, type TomlManifest } from "./toml-manifest.ts";

const SETUPTOOLS = ["tool", "setuptools", "dynamic"];
const HATCH = ["tool", "hatch", "metadata", "hooks", "requirements_txt"];

/** A pyproject.toml, with its workspace's settings and the files that it takes its dependencies from. */
export async function readPyprojectFile(file: SourceFile): Promise<PythonProject> {
  const manifest = readTomlManifest(file.text);
  const workspace = await workspaceOf(file, manifest);
  const project: PythonProject = { ...pyprojectOf(manifest, workspace?.root), build: workspace?.path };
  await addHatchEnvironments(project, file, manifest);
  const line = project.computedAt;
  if (line === undefined) return project;
  const filesAt = (...path: string[]): string[] => textsOf([manifest.at(path)].flat());
  const main = [
    filesAt(...SETUPTOOLS, "dependencies", "file"),
    filesAt(...HATCH, "files"),
    filesAt(...HATCH, "filename"),
  ];
  const extras = [SETUPTOOLS, HATCH].flatMap((table) =>
    keysAt(manifest, [...table, "optional-dependencies"]).flatMap((extra) => {
      const path = [...table, "optional-dependencies", extra];
      return [...filesAt(...path), ...filesAt(...path, "file")].map((name) => ({ name, extra }));
    }),
  );
  for (const name of main.flat()) await addFile(project, file, name, line);
  for (const { name, extra } of extras) await addFile(project, file, name, line, extra);
  // setuptools then takes them from its own files, which are manifests too.
  const setups = await Promise.all(["setup.py", "setup.cfg"].map((name) => file.readSibling(name)));
  const hasSetup = setups.some((text) => /install[-_]requires|extras[-_]require/.test(text ?? ""));
  const isOpen = textsOf(manifest.at(["project", "dynamic"])).includes("dependencies") ? main.flat() : extras;
  return { ...project, computedAt: hasSetup || isOpen.length > 0 ? undefined : line };
}

/** As uv does, it looks no further than the nearest pyproject.toml above. */
async function workspaceOf(
  file: SourceFile,
  manifest: TomlManifest,
): Promise<{ readonly root: TomlManifest; readonly path: string } | undefined> {
  const path = ["tool", "uv", "workspace"];
  if (manifest.at(path) !== undefined) return undefined;
  const folder = folderOf(file.path);
  for (const up of waysUpFrom(file.path)) {
    const text = await file.readSibling(`${up}pyproject.toml`).catch(() => undefined);
    if (text === undefined) continue;
    const root = text.includes("workspace") ? readOrSkip(text) : undefined;
    if (!root) return undefined;
    const patterns = [
      ...textsOf(root.at([...path, "members"])),
      ...textsOf(root.at([...path, "exclude"])).map((one) => `!${one}`),
    ];
    const members = await foldersMatching({ ...file, listFolder: (inner) => file.listFolder(up + inner) }, patterns);
    const isMember = members.some((member) => joinTreePath(folder, up, member) === folder);
    return isMember ? { root, path: `${up}pyproject.toml` } : undefined;
  }
  return undefined;
}

/** A broken root is reported under its own path. */
function readOrSkip(text: string): TomlManifest | undefined {
  try {
    return readTomlManifest(text);
  } catch {
    return undefined;
  }
}

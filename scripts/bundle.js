import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { relative, resolve } from "node:path";
import { build } from "rolldown";

/** `import text from "./file?raw"`, as in the test runner. */
const rawText = {
  name: "raw-text",
  load: (id) =>
    id.endsWith("?raw") ? { code: readFileSync(id.slice(0, -"?raw".length), "utf8"), moduleType: "text" } : null,
};

/** @actions/github sets up a transport of its own as it loads, with a second undici. The Action gives it ours. */
const noSecondTransport = {
  name: "no-second-transport",
  resolveId: (id, importer) =>
    isInActions("github", importer) && ["undici", "@actions/http-client"].includes(id) ? "\0unused-transport" : null,
  load: (id) =>
    id === "\0unused-transport"
      ? "export class HttpClient { getAgent() {} getAgentDispatcher() {} } export const fetch = undefined;"
      : null,
};

/** Commander loads this for commands that are other programs. We have none, and it takes a twentieth of a run. */
const noSubprocesses = {
  name: "no-subprocesses",
  resolveId: (id, importer) =>
    id === "node:child_process" && /[\\/]commander[\\/]/.test(importer) ? resolve("scripts/empty.cjs") : null,
};

/** Rolldown gives a chunk's exports as getters, which V8 can't see through. Nothing that we bundle reassigns one. */
const plainExports = {
  name: "plain-exports",
  renderChunk: (code) =>
    code.replace(
      /^Object\.defineProperty\(exports, ("[\w$]+"), \{\s*enumerable: true,\s*get: function ?\(\) \{\s*return ([\w$]+);\s*\}\s*\}\);/gm,
      "exports[$1] = $2;",
    ),
};

/**
 * Files of `src` that load with all that they import, for which one chunk serves better than dozens. An earlier core
 * takes what they share, so `listing` also names what a listing's table and the command line share with a scan.
 */
const CORES = {
  tool: ["model/tool"],
  listing: ["operations/list/list", "operations/scan/timestamp", "sources/providers", "model/advisory", "model/time"],
  scanning: ["operations/scan/scan"],
};

const groups = Object.entries(CORES).map(([name, files]) => ({
  name,
  test: (id) => files.some((file) => id === resolve(`src/${file}.ts`)),
}));

function isInActions(name, file = "") {
  return file.replaceAll("\\", "/").includes(`/@actions/${name}/`);
}

/** Writes the bundles, with a chunk for each part that loads on first use, and gives the files that went in. */
export async function bundle() {
  const { output } = await build({
    input: {
      cli: "src/cli/main.ts",
      "chunks/command": "src/cli/run.ts",
      action: "src/action/main.ts",
      index: "src/index.ts",
    },
    platform: "node",
    // Otherwise a chunk may take shared code from an entry, and run that entry by loading it.
    preserveEntrySignatures: "strict",
    plugins: [rawText, noSecondTransport, noSubprocesses, plainExports],
    resolve: {
      mainFields: ["module", "main"],
      symlinks: false,
      // The CycloneDX library tries to load this XML writer. Left external, it could come from the scanned project.
      alias: { xmlbuilder2: resolve("scripts/empty.cjs") },
    },
    // @actions/core imports these for features that we don't call, and one brings a second copy of undici.
    external: (id, importer) => isInActions("core", importer) && /^@actions\/(http-client|exec)/.test(id),
    treeshake: { moduleSideEffects: "no-external" },
    output: {
      dir: "dist",
      // Node's ES module loader takes longer over a few dozen chunks than a small scan takes.
      format: "cjs",
      dynamicImportInCjs: false,
      chunkFileNames: "chunks/[name].js",
      codeSplitting: { groups },
      comments: false,
      // One other character would double the size of a chunk's text in memory.
      charset: "ascii",
      minify: true,
    },
  });
  chmodSync("dist/cli.js", 0o755);
  writeFileSync("dist/package.json", '{ "type": "commonjs" }\n');
  const rendered = output.flatMap(({ modules = {} }) =>
    Object.entries(modules).filter(([, { renderedLength }]) => renderedLength > 0),
  );
  return rendered.map(([id]) => relative(".", id).replaceAll("\\", "/"));
}

import type { Ecosystem } from "../ecosystem.ts";
import { unreadManifest } from "../unread.ts";

export const dotnet: Ecosystem = {
  types: [
    {
      purlType: "nuget",
      osvName: "NuGet",
      tiedBy: /^nuget\.config$/i,
      tiesAt: async (file) => (await import("./own-feeds.ts")).ownFeedTest(file),
      nameKey: (name) => name.toLowerCase(),
      versions: async () => (await import("./ranges.ts")).withRanges,
      registrySetUp: { variable: "EXPLOIT_GATE_NUGET_URL", load: async () => (await import("./set-up.ts")).setUp },
      registry: async () => (await import("./registry.ts")).registry,
    },
  ],
  formats: [
    {
      id: "nuget",
      paths: /\/packages(?:\.[^/]+)?\.lock\.json$/,
      content: /"type"\s*:\s*"(?:Direct|Transitive)"/,
      entry: /"resolved"\s*:/,
      load: () => import("./lockfile.ts"),
      editor: async () => (await import("./editor.ts")).editLockfile,
      locker: async () => (await import("../locker.ts")).neverRun("dotnet restore runs the project's own targets"),
      manager: async () => (await import("./managers.ts")).nuget,
    },
    {
      id: "nuget-config",
      paths: /\/[Pp]ackages\.config$/,
      maybePaths: /\/packages\.[^/]+\.config$/,
      content: /<packages>\s*<package\s/,
      entry: /<package\s/,
      load: () => import("./packages-config.ts"),
      editor: async () => (await import("./editor.ts")).editPackagesConfig,
      manager: async () => (await import("./managers.ts")).nugetConfig,
    },
  ],
  manifests: [
    {
      id: "msbuild",
      paths: /\.(?:cs|fs|vb)proj$/,
      lockedBy: ["nuget"],
      // With no reference of its own, it may still import some.
      dependencies: /<PackageReference\s|^(?![\s\S]*<PackageReference\s)/,
      command: "dotnet restore --use-lock-file",
      resolver: async () => (await import("./resolver.ts")).resolve,
      editor: async () => (await import("./editor.ts")).editProject,
      manager: async () => (await import("./managers.ts")).msbuild,
    },
    unreadManifest({
      id: "paket",
      tool: "Paket",
      paths: /\/paket\.dependencies$/,
      dependencies: /^[ \t]*nuget[ \t]/m,
      types: ["nuget"],
    }),
  ],
  artifacts: [
    { id: "dotnet-deps", paths: /\.deps\.json$/, reader: async () => (await import("./artifacts.ts")).readDeps },
  ],
};

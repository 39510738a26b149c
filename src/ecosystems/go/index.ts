import type { Ecosystem } from "../ecosystem.ts";
import { unreadManifest } from "../unread.ts";

/** What follows, such as ` X:boringcrypto` or a vendor's tag, tells how that release was built. */
const GO_RELEASE = /^(?:go|v)?\d+\.\d+(?:\.\d+)?(?:-?(?:rc|beta)\.?\d+)?/;

export function asPublished(name: string, version: string): readonly [name: string, version: string] | undefined {
  if (name === "std" || name === "stdlib") return ["stdlib", GO_RELEASE.exec(version)?.[0] ?? version];
  // A later major version has no v0 release, so a tool made this one up.
  return version.startsWith("v0.0.0") && /\/v(?:[2-9]|[1-9]\d+)$/.test(name) ? undefined : [name, version];
}

export const go: Ecosystem = {
  types: [
    // Advisories spell one module in several cases, and many SBOMs lower it.
    {
      purlType: "golang",
      osvName: "Go",
      nameKey: (name) => name.toLowerCase(),
      asPublished,
      needsChecksum: true,
      ownNames: async () => (await import("./private.ts")).privateModules,
      versions: async () => (await import("./versions.ts")).modules,
      imageManager: async () => (await import("./managers.ts")).binaryInImage,
    },
  ],
  formats: [
    {
      id: "gomod",
      paths: /\/go\.mod$/,
      content: /^module[ \t]+"?[\w.~/-]+"?[ \t]*(?:\/\/|$)/m,
      mayBeEmpty: true,
      entry: / v\d[\w.+-]*\s/,
      load: () => import("./gomod.ts"),
      manager: async () => (await import("./managers.ts")).go,
      locker: async () => (await import("./locker.ts")).locker,
    },
  ],
  artifacts: [
    {
      id: "go-binary",
      start: /^\x7fELF/,
      reader: async () => (await import("./artifacts.ts")).readBuildInfo,
      manager: async () => (await import("./managers.ts")).binary,
    },
  ],
  installFolders: [{ name: "vendor", holding: ["modules.txt"] }],
  manifests: [
    unreadManifest({
      id: "go-dep",
      tool: "dep",
      paths: /\/Gopkg\.lock$/,
      dependencies: /^\[\[projects\]\]/m,
      types: ["golang"],
      unless: ["go.mod"],
    }),
    unreadManifest({
      id: "glide",
      tool: "Glide",
      paths: /\/glide\.lock$/,
      dependencies: /^- name:/m,
      types: ["golang"],
      unless: ["go.mod"],
    }),
  ],
};

import type { Ecosystem } from "../ecosystem.ts";
import { unreadManifest } from "../unread.ts";

/** Bazel builds any language. */
const types = ["bazel", "cargo", "generic", "golang", "maven", "npm", "pypi"];
const MODULE_DEPENDENCIES = /\b(?:bazel_dep|use_extension|use_repo_rule)\s*\(/;

export const bazel: Ecosystem = {
  types: [{ purlType: "bazel" }],
  manifests: [
    unreadManifest({
      id: "bazel",
      tool: "Bazel",
      paths: /\/MODULE\.bazel$/,
      dependencies: MODULE_DEPENDENCIES,
      types,
    }),
    unreadManifest({
      id: "bazel-workspace",
      tool: "Bazel",
      paths: /\/WORKSPACE(?:\.bazel)?$/,
      dependencies: /^load\(/m,
      types,
      unless: ["MODULE.bazel"],
      unlessHolds: MODULE_DEPENDENCIES,
    }),
  ],
};

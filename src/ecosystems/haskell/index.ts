import type { Ecosystem } from "../ecosystem.ts";
import { unreadManifest } from "../unread.ts";

const HPACK_DEPENDENCIES = /^[ \t]*-[ \t]+base(?:[ \t]*[<>=^]|$)/m;

export const haskell: Ecosystem = {
  types: [
    {
      purlType: "hackage",
      osvName: "Hackage",
      versions: async () => (await import("../../versions/numbered.ts")).numbered,
    },
  ],
  manifests: [
    unreadManifest({
      id: "cabal",
      tool: "Cabal",
      paths: /[^/]\.cabal$/,
      dependencies: /^[ \t]*build-depends[ \t]*:/im,
      types: ["hackage"],
      unless: ["package.yaml"],
      unlessHolds: HPACK_DEPENDENCIES,
    }),
    unreadManifest({
      id: "hpack",
      tool: "Stack",
      paths: /\/package\.yaml$/,
      dependencies: HPACK_DEPENDENCIES,
      types: ["hackage"],
    }),
  ],
};

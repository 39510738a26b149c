import type { Ecosystem } from "../ecosystem.ts";

/** The packages of Linux distributions. Their advisories are filed by release. */
export const linux: Ecosystem = {
  types: [
    {
      purlType: "deb",
      versions: async () => (await import("./deb/versions.ts")).dpkg,
      imageManager: async () => (await import("./managers.ts")).deb,
    },
    {
      purlType: "apk",
      versions: async () => (await import("./apk/versions.ts")).apk,
      imageManager: async () => (await import("./managers.ts")).apk,
    },
    {
      purlType: "rpm",
      versions: async () => (await import("./rpm/versions.ts")).rpm,
      imageManager: async () => (await import("./managers.ts")).rpm,
    },
  ],
  artifacts: [
    {
      id: "os-release",
      paths: /^\/(?:etc|usr\/lib)\/os-release$/,
      isSystem: true,
      reader: async () => (await import("./os-release.ts")).readOsRelease,
    },
    {
      id: "dpkg-files",
      paths: /^\/var\/lib\/dpkg\/(?:info\/[^/]+\.list|status\.d\/[^/]+\.md5sums)$/,
      isSystem: true,
      reader: async () => (await import("./deb/database.ts")).readFileList,
    },
    {
      id: "dpkg",
      paths: /^\/var\/lib\/dpkg\/status(?:\.d\/[^/]+)?$/,
      isSystem: true,
      reader: async () => (await import("./deb/database.ts")).readStatus,
    },
    {
      id: "apk",
      paths: /^\/(?:usr\/|var\/)?lib\/apk\/db\/installed$/,
      isSystem: true,
      reader: async () => (await import("./apk/database.ts")).readInstalled,
    },
    {
      id: "rpm",
      paths: /^\/(?:var\/lib|usr\/lib\/sysimage|usr\/share)\/rpm\/(?:rpmdb\.sqlite(?:-wal)?|Packages(?:\.db)?)$/,
      isSystem: true,
      isReplaceable: true,
      reader: async () => (await import("./rpm/database.ts")).readDatabase,
    },
  ],
};

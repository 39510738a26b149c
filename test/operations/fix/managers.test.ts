import { describe, expect, test } from "vitest";
import { releasesIn } from "../../support/inventory.ts";
import { lockedProject, MANAGERS } from "../../support/npm-registry.ts";

const needs = (dependencies) => ({ dependencies });
const app = (dependencies, rest = {}) => ({ "package.json": { name: "app", private: true, dependencies, ...rest } });
const OLD = { "hole@1.0.0": {} };
const FIXED = { "hole@1.2.0": {} };

/** `result` is what `fix` locks, and `kept` is a part of package.json afterwards. */
const CASES = {
  "within the ranges": {
    files: app({ web: "^1.0.0", other: "^1.0.0" }),
    old: { ...OLD, "web@1.0.0": needs({ hole: "^1.0.0" }), "other@1.0.0": {} },
    later: { ...FIXED, "hole@1.3.0": {}, "other@1.1.0": {}, "web@1.1.0": needs({ hole: "^1.2.0" }) },
    kind: "refresh",
    result: ["hole@1.2.0", "other@1.0.0", "web@1.0.0"],
  },
  "a direct dependency, in its own style and behind its alias": {
    files: app({ hole: "~1.0.0", gap: "npm:hole@1.0.0" }),
    old: OLD,
    later: { ...FIXED, "hole@1.3.0": {} },
    kind: "raise",
    result: ["hole@1.2.0"],
    kept: /"hole": "~1.2.0"[^]*"npm:hole@1.2.0"|"npm:hole@1.2.0"[^]*"hole": "~1.2.0"/,
  },
  "the lowest release of a parent and a grandparent": {
    files: app({ top: "1.0.0" }),
    old: { ...OLD, "top@1.0.0": needs({ web: "1.0.0" }), "web@1.0.0": needs({ hole: "1.0.0" }) },
    later: {
      ...FIXED,
      "web@1.1.0": needs({ hole: "1.0.0" }),
      "web@1.2.0": { ...needs({ hole: "1.2.0" }), deprecated: "Broken." },
      "web@1.3.0": needs({ hole: "1.2.0" }),
      "top@1.1.0": needs({ web: "1.1.0" }),
      "top@2.0.0": needs({ web: "^1.3.0" }),
      "top@3.0.0": needs({ web: "^1.3.0" }),
    },
    kind: "parent",
    result: ["hole@1.2.0", "top@2.0.0", "web@1.3.0"],
    kept: /"top": "2.0.0"/,
  },
  "an override, which leaves another copy alone": {
    files: app({ web: "1.0.0", other: "1.0.0" }),
    old: { ...OLD, "hole@4.0.0": {}, "web@1.0.0": needs({ hole: "1.0.0" }), "other@1.0.0": needs({ hole: "^4.0.0" }) },
    later: FIXED,
    kind: "override",
    result: ["hole@1.2.0", "hole@4.0.0", "other@1.0.0", "web@1.0.0"],
    kept: /overrides|resolutions/,
  },
  "an override under a parent that has an alias": {
    files: app({ site: "npm:web@1.0.0" }),
    old: { ...OLD, "web@1.0.0": needs({ hole: "1.0.0" }) },
    later: FIXED,
    kind: "override",
    result: ["hole@1.2.0", "web@1.0.0"],
    kept: /overrides|resolutions/,
  },
  "an override, which leaves another release of the parent alone": {
    files: app({ web: "2.0.0", top: "1.0.0" }),
    old: {
      ...OLD,
      "hole@4.0.0": {},
      "web@1.0.0": needs({ hole: "^4.0.0" }),
      "web@2.0.0": needs({ hole: "1.0.0" }),
      "top@1.0.0": needs({ web: "1.0.0" }),
    },
    later: FIXED,
    kind: "override",
    result: ["hole@1.2.0", "hole@4.0.0", "top@1.0.0", "web@1.0.0", "web@2.0.0"],
    kept: /overrides|resolutions/,
  },
  "peers in step": {
    files: app({ hole: "1.0.0", plugin: "^1.0.0", core: "~1.0.0" }),
    old: {
      "hole@1.0.0": { peerDependencies: { core: "^1.0.0" } },
      "core@1.0.0": {},
      "plugin@1.0.0": { peerDependencies: { hole: "~1.0.0" } },
    },
    later: {
      "hole@1.2.0": { peerDependencies: { core: "^1.5.0" } },
      "core@1.5.0": {},
      "plugin@2.0.0": { peerDependencies: { hole: "^1.2.0" } },
    },
    kind: "raise",
    result: ["core@1.5.0", "hole@1.2.0", "plugin@2.0.0"],
    kept: /"plugin": "\^2.0.0"/,
  },
  "a workspace": {
    files: {
      ...app({}, { workspaces: ["apps/*"] }),
      "pnpm-workspace.yaml": "packages:\n  - apps/*\n",
      "apps/a/package.json": { name: "a", version: "1.0.0", dependencies: { hole: "^1.0.0" } },
      "apps/b/package.json": { name: "b", version: "1.0.0", devDependencies: { hole: "1.0.0", web: "^1.0.0" } },
    },
    old: { ...OLD, "web@1.0.0": needs({ hole: "~1.0.0" }) },
    later: { ...FIXED, "web@1.1.0": needs({ hole: "^1.1.0" }) },
    kind: "raise",
    result: ["hole@1.2.0", "web@1.1.0"],
  },
};

describe.skipIf(process.platform === "win32").concurrent.each(Object.keys(MANAGERS))("%s", (tool) => {
  describe.each(Object.entries(CASES))("%s", (_, { files, old, later, kind, result, kept }) => {
    test("is fixed, and the frozen install accepts it", async () => {
      const project = await lockedProject(tool, files, old, later);
      const before = project.read("package.json");
      const { repairs, verdict } = await project.fix();
      expect(repairs).toMatchObject([{ status: "applied", kind, reason: null }]);
      expect([verdict, releasesIn(await project.scan())]).toEqual(["pass", result]);
      expect(project.read("package.json")).toMatch(kept ?? before);
      await project.frozen();
    });

    test("ends green when the scan's command is run", async () => {
      const project = await lockedProject(tool, files, old, later);
      const [{ command }] = (await project.scan()).fixes;
      await project.shell(command);
      expect([command, (await project.scan()).verdict]).toEqual([command, "pass"]);
      await project.frozen();
    });
  });

  test("steps over a deprecated fix, and stops short of malware that the range allows", async () => {
    const later = { "hole@1.2.0": { deprecated: "Broken." }, "hole@1.2.1": {}, "hole@1.9.0": {} };
    const project = await lockedProject(tool, app({ hole: "^1.0.0" }), OLD, later);
    const before = project.read("package.json");
    expect((await project.scan()).fixes).toMatchObject([
      { to: "1.2.1", command: null, advice: expect.stringContaining("hole 1.9.0") },
    ]);
    expect(releasesIn((await project.fix()).report)).toEqual(["hole@1.2.1"]);
    expect(project.read("package.json")).toBe(before);
    await project.frozen();
  });

  test.each([
    ["1.0.0", "1.2.0"],
    ["^1.0.0", "^1.0.0"],
  ])("takes the lowest fix under the project's own override of %s", async (range, after) => {
    const forced = { hole: range };
    const field = { npm: { overrides: forced }, pnpm: { pnpm: { overrides: forced } } }[tool] ?? {
      resolutions: forced,
    };
    const old = { ...OLD, "web@1.0.0": needs({ hole: "^1.0.0" }) };
    const project = await lockedProject(tool, app({ web: "1.0.0" }, field), old, { ...FIXED, "hole@1.3.0": {} });
    const before = project.read("package.json");
    expect(releasesIn((await project.fix()).report)).toEqual(["hole@1.2.0", "web@1.0.0"]);
    expect(project.read("package.json")).toBe(before.replace(`"hole": "${range}"`, `"hole": "${after}"`));
    await project.frozen();
  });
});

describe.skipIf(process.platform === "win32").concurrent.each(["npm", "pnpm"])(
  "a peer that %s installed by itself",
  (tool) => {
    const open = () =>
      lockedProject(
        tool,
        app({ plugin: "1.0.0" }),
        { ...OLD, "plugin@1.0.0": { peerDependencies: { hole: "^1.0.0" } } },
        FIXED,
      );

    test("moves, and the manifest stays", async () => {
      const project = await open();
      const before = project.read("package.json");
      expect(releasesIn((await project.fix()).report)).toEqual(["hole@1.2.0", "plugin@1.0.0"]);
      expect(project.read("package.json")).toBe(before);
      await project.frozen();
    });

    test("moves when the scan's command is run", async () => {
      const project = await open();
      await project.shell((await project.scan()).fixes[0].command);
      expect(releasesIn(await project.scan())).toEqual(["hole@1.2.0", "plugin@1.0.0"]);
    });
  },
);

test.skipIf(process.platform === "win32").concurrent.each(["1.0.0", "^1.0.0"])(
  "pnpm's catalog of %s is where the version is set",
  async (range) => {
    const catalog = (value) => `packages: ["apps/*"]\r\ncatalog:\r\n  hole: '${value}' # shared\r\n`;
    const files = {
      ...app({}),
      "pnpm-workspace.yaml": catalog(range),
      "apps/a/package.json": { name: "a", dependencies: { hole: "catalog:" } },
    };
    const project = await lockedProject("pnpm", files, OLD, { ...FIXED, "hole@1.3.0": {} });
    expect(releasesIn((await project.fix()).report)).toEqual(["hole@1.2.0"]);
    expect(project.read("pnpm-workspace.yaml")).toBe(catalog(range === "1.0.0" ? "1.2.0" : range));
    await project.frozen();
  },
);

test
  .skipIf(process.platform === "win32")
  .concurrent("with no registry metadata, pnpm is tried within the ranges before an override", async () => {
    for (const [range, kind] of [
      ["^1.0.0", "refresh"],
      ["1.0.0", "override"],
    ]) {
      const project = await lockedProject(
        "pnpm",
        app({ web: "1.0.0" }),
        { ...OLD, "web@1.0.0": needs({ hole: range }) },
        FIXED,
      );
      expect(await project.fix({ resolve: "off" })).toMatchObject({ verdict: "pass", repairs: [{ kind }] });
    }
  });

test
  .skipIf(process.platform === "win32")
  .concurrent("two fixes agree on one parent, which drops a package", async () => {
    const old = { ...OLD, "slow@1.0.0": {}, "web@1.0.0": needs({ hole: "1.0.0", slow: "1.0.0" }) };
    const later = {
      ...FIXED,
      "slow@1.1.0": {},
      "web@1.1.0": needs({ slow: "1.0.0" }),
      "web@2.0.0": needs({ slow: "1.1.0" }),
    };
    const project = await lockedProject("npm", app({ web: "1.0.0" }), old, later);
    const [one] = (await project.scan()).fixes;
    expect(one.advice).toBe("Raise web to 1.1.0. hole is then no longer needed.");
    const { repairs, report } = await project.fix({ all: true });
    expect(repairs).toMatchObject([
      { name: "hole", to: null, summary: expect.stringContaining("Raise web to 2.0.0") },
      { name: "slow", to: "1.1.0", summary: expect.stringContaining("a new major version: web 2.0.0") },
    ]);
    expect(releasesIn(report)).toEqual(["slow@1.1.0", "web@2.0.0"]);
  });

test
  .skipIf(process.platform === "win32")
  .concurrent("Yarn 1's commands for two members end green together", async () => {
    const files = {
      ...app({}, { workspaces: ["apps/*"] }),
      "apps/a/package.json": { name: "a", version: "1.0.0", dependencies: { web: "1.0.0" } },
      "apps/b/package.json": { name: "b", version: "1.0.0", dependencies: { hole: "1.1.0" } },
    };
    const old = { ...OLD, "hole@1.1.0": {}, "web@1.0.0": needs({ hole: "1.0.0" }) };
    const project = await lockedProject("yarn", files, old, FIXED);
    for (const { command } of (await project.scan()).fixes) await project.shell(command);
    expect(releasesIn(await project.scan())).toEqual(["hole@1.2.0", "web@1.0.0"]);
  });

describe.skipIf(process.platform === "win32").concurrent.each(["npm", "pnpm", "yarn"])(
  "a file: folder of %s",
  (tool) => {
    const lib = { name: "lib", version: "1.0.0", dependencies: { hole: "1.0.0" } };
    const open = () => lockedProject(tool, { ...app({ lib: "file:lib" }), "lib/package.json": lib }, OLD, FIXED);

    test("is where the version is set", async () => {
      const project = await open();
      expect((await project.fix()).repairs).toMatchObject([{ status: "applied", kind: "raise", reason: null }]);
      expect(project.read("lib/package.json")).toContain('"hole": "1.2.0"');
      await project.frozen();
    });

    test("is reached by the scan's command", async () => {
      const project = await open();
      await project.shell((await project.scan()).fixes[0].command);
      expect(releasesIn(await project.scan())).toEqual(["hole@1.2.0"]);
    });
  },
);

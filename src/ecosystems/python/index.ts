import { normalisePep503 } from "../../model/release.ts";
import type { Ecosystem } from "../ecosystem.ts";

export const PYPI_HOSTS: readonly string[] = ["pypi.org", "pypi.python.org", "files.pythonhosted.org"];

const PYTHON_PROJECT = {
  lockedBy: ["uv", "poetry", "pdm", "pylock", "pipenv", "requirements"],
  notBy: /(?:^|[-_.])(?:dev|tests?|docs?|lint|ci|build)[-_.](?:.*\.)?txt$/,
};

export const python: Ecosystem = {
  types: [
    {
      purlType: "pypi",
      osvName: "PyPI",
      publicHosts: PYPI_HOSTS,
      hasManyFiles: true,
      nameKey: normalisePep503,
      versions: async () => (await import("./versions.ts")).pep440,
      registrySetUp: {
        variable: "EXPLOIT_GATE_PYPI_URL",
        load: async () => (await import("./registry/set-up.ts")).setUp,
      },
      registry: async () => (await import("./registry/simple-index.ts")).pypi,
    },
  ],
  formats: [
    {
      id: "pipenv",
      paths: /\/Pipfile\.lock$/,
      content: /"pipfile-spec"\s*:/,
      entry: /"version"\s*:/,
      load: () => import("./lockfiles/pipenv.ts"),
      manager: async () => (await import("./managers.ts")).pipenv,
      editor: async () => (await import("./editing/editors.ts")).besidePipfile,
      locker: async () => (await import("./lockers.ts")).other,
    },
    {
      id: "poetry",
      paths: /\/poetry\.lock$/,
      content: /^python-versions = /m,
      entry: /^\[\[packages?\]\]/m,
      load: () => import("./lockfiles/poetry.ts"),
      manager: async () => (await import("./managers.ts")).poetry,
      locker: async () => (await import("./lockers.ts")).poetry,
      editor: async () => (await import("./editing/editors.ts")).besidePyproject,
    },
    {
      id: "pdm",
      paths: /\/pdm(?:[.-][^/]+)?\.lock$/,
      content: /^lock_version = /m,
      entry: /^\[\[packages?\]\]/m,
      load: () => import("./lockfiles/pdm.ts"),
      manager: async () => (await import("./managers.ts")).pdm,
      editor: async () => (await import("./editing/editors.ts")).besidePyproject,
      locker: async () => (await import("./lockers.ts")).other,
    },
    {
      id: "pylock",
      paths: /\/pylock(?:\.[^./]+)?\.toml$/,
      content: /^lock-version ?= ?["']/m,
      entry: /^\[\[packages?\]\]/m,
      load: () => import("./lockfiles/pylock.ts"),
      manager: async () => (await import("./managers.ts")).pylock,
      editor: async () => (await import("./editing/editors.ts")).besidePyproject,
      locker: async () => (await import("./lockers.ts")).other,
    },
    {
      id: "uv",
      paths: /\/uv\.lock$/,
      maybePaths: /\.py\.lock$/,
      content: /^version = \d+\n(?:revision = \d+\n)?requires-python = /m,
      entry: /^\[\[packages?\]\]/m,
      load: () => import("./lockfiles/uv.ts"),
      manager: async () => (await import("./managers.ts")).uv,
      locker: async () => (await import("./lockers.ts")).uv,
      editor: async () => (await import("./editing/editors.ts")).besidePyproject,
    },
    {
      id: "conda-environment",
      // Other tools have files of these names too, so the text must always agree.
      paths: /(?!)/,
      maybePaths: /\/(?:[^/]*(?:[Ee]nv|conda)[^/]*|(?:envs?|environments?|\.?conda|requirements)\/[^/]+)\.ya?ml$/,
      content: /^(?=(?:[\s\S]*\n)?["']?dependencies["']?:)(?=[\s\S]*[-{,[] {0,8}["']?pip["']? ?:\s)/,
      entry: /^ *- /m,
      load: () => import("./conda.ts"),
      manager: async () => (await import("./managers.ts")).requirements,
      editor: async () => (await import("./editing/editors.ts")).conda,
    },
    {
      id: "requirements",
      paths: /\/(?:(?:dev(?:el)?|test(?:s|ing)?|docs?|ci|build|lint|prod)[-_.])?requirements(?:[-_.][^/]*)?\.txt$/,
      maybePaths:
        /\/(?:[^/]*[Rr]equirements[^/]*(?:\/[^/]+){0,2}|[Rr]equirement|reqs(?:[-_][^/]*)?)\.(?:txt|pip|lock)$/,
      // A version or a marker, an option, or two bare names in a row.
      content:
        /^[ \t]*(?:[A-Za-z0-9][\w.-]*[ \t]*(?:\[[^\]\n]*\][ \t]*)?(?:(?:[=~<>!]=|[<>])[ =]*\d|; *(?:python|platform|sys)_)|-[rec][ \t]|--requirement[ =])|^[a-z][\w-]*\n[a-z][\w-]*$/m,
      mayBeEmpty: true,
      entry: /^\w/m,
      load: () => import("./requirements.ts"),
      manager: async () => (await import("./managers.ts")).requirements,
      editor: async () => (await import("./editing/editors.ts")).requirements,
    },
  ],
  manifests: [
    {
      id: "pyproject",
      paths: /\/pyproject\.toml$/,
      ...PYTHON_PROJECT,
      workspaces: true,
      // A list with something in it, or the heading of a table of dependencies that holds more than `python`.
      dependencies:
        /^(?:dependencies *= *\[(?!\s*\])|dynamic *= *\[[^[\]]*["']dependencies|\[(?:dependency-groups|project\.optional-dependencies|tool\.poetry\.[\w.-]*dependencies)\]\n+(?:python *=.*\n+)?(?!python *=)[\w"#])/m,
      command: "uv lock",
      otherCommands: [
        [/^\[tool\.poetry[.\]]/m, "poetry lock"],
        [/^\[tool\.pdm[.\]]/m, "pdm lock"],
      ],
      resolver: async () => (await import("./resolvers.ts")).pyproject,
      manager: async () => (await import("./managers.ts")).manifest,
      editor: async () => (await import("./editing/editors.ts")).pyproject,
    },
    {
      id: "setup-py",
      paths: /\/setup\.py$/,
      ...PYTHON_PROJECT,
      dependencies: /\binstall_requires *= *(?!\[\s*\])\S/,
      command: "uv pip compile setup.py -o requirements.txt",
      resolver: async () => (await import("./resolvers.ts")).setupPy,
      manager: async () => (await import("./managers.ts")).manifest,
      editor: async () => (await import("./editing/editors.ts")).setupPy,
    },
    {
      id: "setup-cfg",
      paths: /\/setup\.cfg$/,
      ...PYTHON_PROJECT,
      dependencies: /^install_requires *=(?: *\S| *\n[ \t]+\S)/m,
      command: "uv pip compile setup.cfg -o requirements.txt",
      resolver: async () => (await import("./resolvers.ts")).setupCfg,
      manager: async () => (await import("./managers.ts")).manifest,
      editor: async () => (await import("./editing/editors.ts")).setupCfg,
    },
    {
      id: "pipfile",
      paths: /\/Pipfile$/,
      lockedBy: ["pipenv"],
      dependencies: /^\[(?:dev-)?packages\]\n+[\w"#]/m,
      command: "pipenv lock",
      resolver: async () => (await import("./resolvers.ts")).pipfile,
      manager: async () => (await import("./managers.ts")).manifest,
      editor: async () => (await import("./editing/editors.ts")).pipfile,
    },
    {
      id: "requirements-in",
      paths: /\/(?:\w+[-_.])?requirements(?:[-_.][^/]*|\/[^/]+)?\.in$/,
      lockedBy: ["requirements"],
      dependencies: /^\w/m,
      command: "pip-compile",
      resolver: async () => (await import("./resolvers.ts")).requirementsIn,
      manager: async () => (await import("./managers.ts")).manifest,
      editor: async () => (await import("./editing/editors.ts")).requirements,
    },
  ],
  artifacts: [
    {
      id: "python-metadata",
      // An installer's cache holds what it once unpacked, and nothing imports from there.
      paths: /^(?!.*\/\.cache\/).*(?:\.dist-info\/METADATA|(?:\.egg-info|\/EGG-INFO)\/PKG-INFO|\.egg-info)$/s,
      reader: async () => (await import("./artifacts.ts")).readMetadata,
    },
    {
      id: "python-egg",
      paths: /\/(?:site-packages|dist-packages|eggs)\/[^/]+\.egg$/,
      reader: async () => (await import("./artifacts.ts")).readEgg,
    },
  ],
  installFolders: [
    { name: "site-packages" },
    { name: "__pycache__" },
    { name: "__pypackages__" },
    { name: ".nox" },
    { name: ".tox" },
    // `python -m venv .` makes a project's own folder an environment.
    { holding: ["pyvenv.cfg"], mayBeProject: true },
    { holding: ["conda-meta"], mayBeProject: true },
  ],
};

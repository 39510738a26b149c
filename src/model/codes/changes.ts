export const CHANGES = {
  "age-unknown": [
    "Under an `age` condition, no registry gave the date of a release that the change adds.",
    "Let the scan reach the registry, or add a waiver with the id `age` for the package or its file.",
  ],
  "base-file-unreadable": [
    "The base's copy of a file can't be read, so all in it counts as new.",
    "Nothing: it ends once the mended file is merged.",
  ],
  "base-policy-ignored": [
    "The base's config or VEX file can't be used, so it counts as absent.",
    "Merge a mended copy.",
  ],
  "base-unavailable": ["The base commit can't be read.", "Fetch it, and check the ref and that git is installed."],
  "file-hidden": [
    "The change makes a scanned file's folder look installed or linked.",
    "If that is meant, exclude the folder in a change of its own.",
  ],
  "invalid-report": ["An earlier JSON report is missing or can't be used.", "Make one with `--output json=FILE`."],
  "lockfile-removed": ["The change removes a lockfile and keeps its manifest.", "Restore the lockfile."],
  "newly-private": [
    "The change marks packages as private, which keeps them from online look-ups.",
    "Review that they are your own.",
  ],
  "private-namesake": [
    "A package is unchecked because another project, or the base, ties its name to a private registry.",
    "List it under `public` or `private` in the config, or scan offline.",
  ],
  "private-unchecked": [
    "The change adds a package that nothing in the base makes private, and keeps it from look-ups.",
    "First list it under `private` or `public` in the config, in a change of its own.",
  ],
  "report-of-change": [
    "`fleet` was given the report of a change, whose verdict leaves older findings out.",
    "Give it the report of a full scan.",
  ],
  "report-other-policy": [
    "`fleet` was given a report that was judged under a weaker policy than its own.",
    "Scan that repository again, with the same `--policy` and `--fail-on`.",
  ],
  "report-without-packages": [
    "A report can't answer `--package`, since it lists only the packages that have findings.",
    "Give `--package` to the `fleet` run that scans that repository.",
  ],
  "rule-needs-base": [
    "`--fail-on` names `install-script`, `tampered` or `age`, and the scan has no base to compare with.",
    "Give `--base` to apply them. A scan of the whole project needs nothing.",
  ],
  "unscanned-change": [
    "The change edits a dependency file that is not scanned.",
    "If it is built or shipped, name its folder as a path to scan.",
  ],
} as const;

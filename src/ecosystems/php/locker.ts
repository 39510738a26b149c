import { tableOf } from "../../syntax/document.ts";
import { readJson } from "../../syntax/json.ts";
import { type Locker, namesToMove, onlyFiles } from "../locker.ts";

const FLAGS = [
  "--no-install",
  "--no-scripts",
  "--no-plugins",
  "--no-audit",
  "--no-interaction",
  "--ignore-platform-req=ext-*",
];

export const locker: Locker = {
  reads: /\/composer\.json$/,
  recipe({ lockfile, files, pins }) {
    const text = files.get("composer.json");
    if (text === undefined) return "there is no composer.json beside the lockfile";
    const { config, extra, repositories } = tableOf(readJson(text).value);
    const sources = Array.isArray(repositories) ? repositories : Object.values(tableOf(repositories));
    if (sources.map(tableOf).some(({ type = "composer" }) => type !== "composer" && type !== "package")) {
      return "composer.json names a repository that Composer would read with another program, or from a folder";
    }
    if (tableOf(extra)["merge-plugin"]) return "a plugin decides what the project requires";
    if (Object.keys(tableOf(config)).some((key) => /^(?:home|data-dir|cache-.*dir)$/.test(key))) {
      return "composer.json chooses the folders that Composer writes to";
    }
    const args = pins.flatMap((pin) =>
      pin.isLoose ? [...namesToMove(pin), "--with-all-dependencies"] : [pin.name, `--with=${pin.name}:${pin.to}`],
    );
    return {
      program: "composer",
      variables: { COMPOSER_VENDOR_DIR: "vendor", COMPOSER_BIN_DIR: "vendor/bin", COMPOSER: "composer.json" },
      files: onlyFiles(files, [lockfile, "composer.json"]),
      passes: [{ args: ["update", ...FLAGS, ...args] }],
    };
  },
};

import { inventoryOf } from "../../support/inventory.ts";
import { memoryRegistries } from "../../support/registries.ts";

/**
 * A simple index. `packages` maps a name to its versions, and each to its requirements, or to `{ requires, ...fields }`
 * with the fields of its file. `others` replaces paths.
 */
export function indexOf(packages, others = {}) {
  const served = {};
  for (const [name, releases] of Object.entries(packages)) {
    const files = Object.entries(releases).map(([version, release]) => {
      const {
        requires = [],
        tags = "py3-none-any",
        ...fields
      } = Array.isArray(release) ? { requires: release } : release;
      const filename = `${name.replaceAll("-", "_")}-${version}-${tags}.whl`;
      const headers = [`Name: ${name}`, `Version: ${version}`, ...requires.map((one) => `Requires-Dist: ${one}`)];
      served[`https://registry.example.com/files/${filename}.metadata`] =
        `${headers.join("\n")}\n\nRequires-Dist: prose`;
      return { filename, url: `../files/${filename}#sha256=0a`, "core-metadata": true, ...fields };
    });
    served[`${name}/`] = JSON.stringify({ files });
  }
  return memoryRegistries({ ...served, ...others });
}

export const resolved = (files, packages, others = {}) => inventoryOf(files, { registries: indexOf(packages, others) });

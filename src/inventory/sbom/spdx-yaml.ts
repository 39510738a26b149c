import type { Parsed, SourceFile } from "../../ecosystems/parser.ts";
import { tableOf } from "../../syntax/document.ts";
import { readYaml } from "../../syntax/yaml.ts";
import { fromSbom } from "./components.ts";
import { fromSpdx2 } from "./spdx-json.ts";
import { notAnSbom } from "./unrelated.ts";

export function parse(file: SourceFile): Parsed {
  const { value, lineOf } = readYaml(file.text);
  const document = tableOf(value);
  if (!("spdxVersion" in document)) return notAnSbom(file, "an SPDX document", 'it has no "spdxVersion"');
  return fromSbom(fromSpdx2(document, lineOf));
}

import { isTable, own } from "../../../syntax/document.ts";
import type { Replacement } from "../../../syntax/edits.ts";
import { lineStarts } from "../../../syntax/lines.ts";
import { readYaml } from "../../../syntax/yaml.ts";
import { type KeyedValue, valueAt } from "./keyed-values.ts";

/** As `jsonEdits`. Only the table at the top of a setting's keys, or an entry of it, can be added. */
export function yamlEdits(text: string, settings: readonly KeyedValue[]): (Replacement | undefined)[] {
  const { value: root, lineOf } = readYaml(text);
  const lines = text.split("\n");
  const starts = lineStarts(text);
  const startOf = (line: number): number => starts[line - 1] ?? 0;
  const added = new Set<string>();
  return settings.map(({ keys, value }) => {
    const [top = ""] = keys;
    const key = keys.at(-1) ?? "";
    const holder = valueAt(root, keys.slice(0, -1));
    const entry = `${JSON.stringify(key)}: ${JSON.stringify(value)}\n`;
    if (!isTable(holder)) {
      if (holder !== undefined || keys.length !== 2) return undefined;
      const heading = added.has(top) ? "" : `${/[^\n]$/.test(text) ? "\n" : ""}${top}:\n`;
      added.add(top);
      return { start: text.length, end: text.length, text: `${heading}  ${entry}` };
    }
    const old = own(holder, key);
    const line = lineOf(holder, old === undefined ? Object.keys(holder)[0] : key);
    const content = lines[line - 1] ?? "";
    if (typeof old !== "string") {
      const indent = /^ +(?=[^\s{])/.exec(content)?.[0];
      return indent ? { start: startOf(line), end: startOf(line), text: indent + entry } : undefined;
    }
    const afterKey = content.indexOf(key) + key.length;
    const at = content.indexOf(old, afterKey);
    if (at === -1 || !/^["']?\s*:\s*(?:&\S+\s+)?["']?$/.test(content.slice(afterKey, at))) return undefined;
    const needsQuotes = value.startsWith(">") && !/["']/.test(content.charAt(at - 1));
    const start = startOf(line) + at;
    return { start, end: start + old.length, text: needsQuotes ? JSON.stringify(value) : value };
  });
}

import type { FleetReport, FleetRepository } from "../../model/fleet.ts";
import { plainLine } from "../../model/text.ts";
import { entriesOf, type FleetEntry } from "./entries.ts";
import { shortfallOf } from "./standing.ts";

type Cell = string | number | boolean | null | undefined;

const COLUMNS: Record<string, (repository: FleetRepository, entry: FleetEntry | undefined) => Cell> = {
  repository: ({ name }) => name,
  verdict: ({ verdict }) => verdict,
  commit: ({ commit }) => commit,
  id: (_, entry) => entry?.id,
  status: (_, entry) => entry?.status,
  package: (_, entry) => entry?.package.name,
  version: (_, entry) => entry?.package.version,
  purl: (_, entry) => entry?.package.purl,
  file: (_, entry) => entry?.package.file,
  line: (_, entry) => entry?.package.line,
  title: (_, entry) => entry?.finding?.title,
  evidence: (_, entry) => entry?.evidence,
  cvss: (_, entry) => entry?.finding?.cvss,
  epss: (_, entry) => entry?.finding?.epss,
  fixed_version: (_, entry) => entry?.finding?.fixedVersion,
  waived_until: (_, entry) => (entry?.exemption?.kind === "waiver" ? entry.exemption.expires : null),
  not_seen: shortfallOf,
};

/** RFC 4180, with a row for each finding. A repository with none has one row too, so that it is not taken for missing. */
export function renderFleetCsv({ repositories, query }: FleetReport): string {
  const rows = repositories.flatMap((repository) => {
    const entries = entriesOf(repository, query.ids.length === 0);
    return (entries.length > 0 ? entries : [undefined]).map((entry) =>
      Object.values(COLUMNS)
        .map((valueOf) => cell(valueOf(repository, entry)))
        .join(","),
    );
  });
  return `${[Object.keys(COLUMNS).join(","), ...rows].join("\r\n")}\r\n`;
}

/** A spreadsheet runs a cell that starts like a formula, quoted or not, and some start a new cell at a semicolon. */
function cell(value: Cell): string {
  if (typeof value !== "string") return String(value ?? "");
  const text = plainLine(value).replace(/(?<=^|;)(?=[ "]{0,20}[=+\-@＝＋－＠])/g, "'");
  return /[",;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

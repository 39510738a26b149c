import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { crc32, gzipSync } from "node:zlib";
import { OSV_ECOSYSTEMS } from "../../src/advisories/ecosystems.ts";
import { withRuntime } from "../../src/network/runtime.ts";
import { syncDatabase } from "../../src/operations/sync/sync.ts";
import { zip } from "./archives.ts";
import { folder } from "./folders.ts";
import { isolatedVariables } from "./process.ts";
import { startServer } from "./server.ts";

// Invented advisories and exploit evidence, as a folder, a mirror, an OSV API and a database.

export const CRITICAL_VECTOR = "CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H";

/** An OSV record about one package, affected from the start until `fixed`. */
export function osvRecord(id, name, { ecosystem = "npm", fixed = "", ...fields } = {}) {
  const events = [{ introduced: "0" }, ...(fixed ? [{ fixed }] : [])];
  return {
    id,
    summary: `A flaw in ${name}`,
    details: `All about ${id}.`,
    published: "2030-01-01T00:00:00Z",
    modified: "2030-02-01T00:00:00Z",
    affected: [{ package: { ecosystem, name }, ranges: [{ type: "ECOSYSTEM", events }] }],
    references: [{ type: "ADVISORY", url: `https://example.com/${id}` }],
    ...fields,
  };
}

/** CVE-2030-0001 is on KEV and weaponized, -0002 has a proof of concept, -0003 has neither, -0004 is weaponized. */
export const RECORDS = [
  osvRecord("GHSA-aaaa-aaaa-aaaa", "shell-out", {
    fixed: "1.0.1",
    aliases: ["CVE-2030-0001"],
    severity: [{ type: "CVSS_V3", score: CRITICAL_VECTOR }],
  }),
  osvRecord("GHSA-bbbb-bbbb-bbbb", "@demo/probe", { fixed: "2.0.0", aliases: ["CVE-2030-0002"] }),
  osvRecord("GHSA-cccc-cccc-cccc", "slow-regex", { fixed: "3.1.0", aliases: ["CVE-2030-0003"] }),
  osvRecord("GHSA-dddd-dddd-dddd", "no-cve", { database_specific: { severity: "MODERATE" } }),
  osvRecord("MAL-2030-1", "key-stealer"),
  osvRecord("PYSEC-2030-1", "Pickle_Jar", { ecosystem: "PyPI", fixed: "0.5", aliases: ["CVE-2030-0004"] }),
];

/** A folder laid out like a mirror. In `files`, a path replaces a file, or with `undefined` removes it. */
export function feedsFolder({ records = RECORDS, files = {} } = {}) {
  const about = (ecosystem) => records.filter((r) => r.affected.some((a) => a.package.ecosystem === ecosystem));
  const ecosystems = [...OSV_ECOSYSTEMS.values()].filter((ecosystem) => about(ecosystem).length > 0);
  const archiveOf = (ecosystem) =>
    zip(Object.fromEntries(about(ecosystem).map((r) => [`${r.id}.json`, JSON.stringify(r)])));
  const all = {
    ...evidenceFiles(),
    "osv/ecosystems.txt": `${ecosystems.join("\n")}\n`,
    ...Object.fromEntries(ecosystems.map((ecosystem) => [`osv/${ecosystem}/all.zip`, archiveOf(ecosystem)])),
    ...files,
  };
  return folder(Object.fromEntries(Object.entries(all).filter(([, content]) => content !== undefined)));
}

function evidenceFiles() {
  const listed = {
    cveID: "CVE-2030-0001",
    vendorProject: "Demo",
    product: "shell-out",
    vulnerabilityName: "Demo shell-out Command Injection",
    dateAdded: "2030-03-01",
    shortDescription: "It runs its input.",
    requiredAction: "Update.",
    dueDate: "2030-03-22",
    knownRansomwareCampaignUse: "Known",
  };
  const moduleOf = (type, name, cve) => ({
    fullname: `${type}/demo/${name}`,
    type,
    path: `/modules/${type}/demo/${name}.rb`,
    references: [cve, "URL-https://example.com"],
  });
  const scores = ["CVE-2030-0001,0.94,0.999", "CVE-2030-0002,0.3,0.9", "CVE-2030-0003,5e-05,0.01"];
  return {
    "kev/known_exploited_vulnerabilities.json": JSON.stringify({
      dateReleased: "2030-03-02T10:00:00.1234Z",
      count: 1,
      vulnerabilities: [listed],
    }),
    "epss/epss_scores-current.csv.gz": gzipSync(
      `#model_version:v1,score_date:2030-03-03T00:00:00+0000\ncve,epss,percentile\n${scores.join("\n")}\n`,
    ),
    "metasploit/modules_metadata_base.json": JSON.stringify({
      exploit_shell: moduleOf("exploit", "shell", "CVE-2030-0001"),
      auxiliary_probe: moduleOf("auxiliary", "probe", "CVE-2030-0002"),
      exploit_pickle: moduleOf("exploit", "pickle", "CVE-2030-0004 "),
    }),
    "nuclei/cves.json": `${JSON.stringify({ ID: "CVE-2030-0002", file_path: "http/cves/CVE-2030-0002.yaml" })}\n`,
  };
}

/** Serves a feeds folder, with ETags. `fault(request)` may answer first. */
export async function startMirror({ root = feedsFolder(), fault = (_request) => undefined } = {}) {
  const server = await startServer((request) => {
    const file = join(root, decodeURIComponent(request.path));
    const faulty = fault(request);
    if (faulty || !existsSync(file)) return faulty ?? { status: 404, body: "" };
    const body = readFileSync(file);
    const etag = `"${crc32(body)}"`;
    return request.headers["if-none-match"] === etag ? { status: 304, body: "" } : { body, headers: { etag } };
  });
  return { ...server, env: { EXPLOIT_GATE_FEEDS_URL: server.url } };
}

/** The OSV API, with pages of two. A version matches a record unless it is at or past the record's first fix. */
export async function startOsv({ records = RECORDS, fault = (_request) => undefined } = {}) {
  const keyOf = ({ ecosystem, name }) => `${ecosystem} ${name.toLowerCase().replaceAll("_", "-")}`;
  const isFixed = (version, { ranges }) =>
    ranges[0]?.events.some(({ fixed }) => fixed && version?.localeCompare(fixed, "en", { numeric: true }) >= 0);
  const resultOf = (query) => {
    const hits = records.filter(({ affected }) =>
      affected.some((entry) => keyOf(entry.package) === keyOf(query.package) && !isFixed(query.version, entry)),
    );
    const from = Number(query.page_token ?? 0);
    const vulns = hits.slice(from, from + 2).map(({ id, modified }) => ({ id, modified }));
    return { ...(vulns.length > 0 && { vulns }), ...(from + 2 < hits.length && { next_page_token: `${from + 2}` }) };
  };
  const answer = ({ path, json }) => {
    if (path === "/v1/querybatch") {
      const invalid =
        json.queries.length > 1000 || json.queries.some((query) => query.package.name.includes("invalid"));
      if (invalid) return { status: 400, json: { code: 3, message: "Invalid query." } };
      return { json: { results: json.queries.map(resultOf) } };
    }
    const id = decodeURIComponent(path.replace("/v1/vulns/", ""));
    const record = records.find((each) => each.id === id);
    const aliases = records.filter((each) => each.aliases?.includes(id)).map((each) => each.id);
    const hint = aliases.length > 0 ? `, but the following aliases were: ${aliases.join(" ")}` : "";
    return record ? { json: record } : { status: 404, json: { code: 5, message: `Vulnerability not found${hint}` } };
  };
  const server = await startServer((request) => fault(request) ?? answer(request));
  return { ...server, env: { EXPLOIT_GATE_OSV_URL: server.url } };
}

/** Syncs a database from a feeds folder, and gives its folder. */
export async function syncedDatabase({ db = folder(), from = feedsFolder(), now = new Date(), ...options } = {}) {
  await withRuntime({ env: isolatedVariables(), now: () => now }, (runtime) =>
    syncDatabase(runtime, { folder: db, from, ...options }),
  );
  return db;
}

import { aboutUpload } from "../../advisories/record.ts";
import { versionsIn } from "../../advisories/spans.ts";
import { loadOrdering, nameKey } from "../../ecosystems/package-types.ts";
import { type Advisory, advisoryOf, severityOf } from "../../model/advisory.ts";
import { append } from "../../model/collections.ts";
import { type Evidence, NO_EVIDENCE } from "../../model/evidence.ts";
import type { Release } from "../../model/package.ts";
import { judgeVersion } from "../../versions/ranges.ts";
import type { Answers, LookUps, Matches } from "../source.ts";
import { type BuiltinEntry, ENTRIES, findEntry, LIST_DATE } from "./list.ts";

const AS_OF = `${LIST_DATE}T00:00:00Z`;

const BY_NAME = new Map<string, { entry: BuiltinEntry; type: string; versions: string[] }[]>();
for (const entry of ENTRIES) {
  for (const { type, names, versions } of entry.packages) {
    for (const name of names) append(BY_NAME, nameKey(type, name), { entry, type, versions });
  }
}

/** The list is short, so its silence about a package means nothing: it can fail a scan, and never pass one. */
export function builtinSource(): LookUps {
  return {
    hasRanges: true,
    match,
    evidence: async (cves) => answersAbout(cves, evidenceOf),
    describe: async (cves) => answersAbout(cves, advisoryFrom),
    credit: () => ({
      name: "builtin",
      asOf: AS_OF,
      datasets: [
        {
          name: "Built-in list",
          asOf: AS_OF,
          attribution:
            "Built-in list: facts from the GitHub Advisory Database (CC-BY-4.0), OSV, CISA KEV, Metasploit, Nuclei and incident reports.",
        },
      ],
    }),
  };
}

export function advisoryFrom({ id, aliases = [], title, cvss, malicious = false, sources }: BuiltinEntry): Advisory {
  const score = cvss ?? null;
  return advisoryOf({ id, aliases, title, cvss: score, severity: severityOf(score), malicious, references: sources });
}

async function match(releases: readonly Release[]): Promise<Matches> {
  const advisories = new Map<string, Advisory[]>();
  const unchecked = new Map<string, string>();
  for (const release of releases.filter(({ type, name }) => BY_NAME.has(nameKey(type, name)))) {
    for (const { entry, type, versions } of BY_NAME.get(nameKey(release.type, release.name)) ?? []) {
      if (type !== release.type) continue;
      const affected = versionsIn(versions);
      const judgement = judgeVersion(release.version, affected, await loadOrdering(release.type));
      if (judgement.status === "unordered") unchecked.set(release.purl, "its version can't be ordered");
      if (judgement.status !== "affected") continue;
      append(advisories, release.purl, {
        ...advisoryFrom(entry),
        fixedVersion: judgement.fixedVersion,
        ...aboutUpload(entry.malicious ?? false, affected),
      });
    }
  }
  return { advisories, unchecked, diagnostics: [] };
}

function answersAbout<Answer>(ids: readonly string[], answerOf: (entry: BuiltinEntry) => Answer): Answers<Answer> {
  const answers = new Map<string, Answer>();
  for (const id of ids) {
    const entry = findEntry(id);
    if (entry) answers.set(id, answerOf(entry));
  }
  return { answers, gaps: [] };
}

function evidenceOf({ kevAdded, ransomware, maturity }: BuiltinEntry): Evidence {
  return {
    ...NO_EVIDENCE,
    kev: kevAdded !== undefined,
    exploited: kevAdded !== undefined,
    ransomware: ransomware ?? false,
    maturity: maturity === "weaponized" || maturity === "poc" ? maturity : "none",
    kevListings: kevAdded === undefined ? [] : [{ list: "cisa", added: kevAdded }],
  };
}

import { rmSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import { type Rows, releaseKey } from "../../database/tables.ts";
import type { Advisory } from "../../model/advisory.ts";
import type { Code } from "../../model/code.ts";
import { GateError } from "../../model/errors.ts";
import type { Fact } from "../../model/gap.ts";
import { parsePurl } from "../../model/purl.ts";
import { isSystemType } from "../../model/release.ts";
import { plural } from "../../model/text.ts";
import { timeOf } from "../../model/time.ts";
import { validate } from "../../model/validation.ts";
import { invalidFeed, reading } from "../invalid-feed.ts";
import { downloadProgress, type Synced, type Syncer, type SyncJob } from "../sync-job.ts";
import { clientOf } from "./api/client.ts";
import { ApiError } from "./api/errors.ts";
import type { IndexBackup } from "./api/wire/backups.ts";
import { Text } from "./api/wire/fields.ts";
import { EpssDocument, ExploitDocument } from "./api/wire/indices.ts";
import { NvdCve } from "./api/wire/nvd.ts";
import { INDEXED_TYPES, PurlRow } from "./api/wire/purls.ts";
import { documentsOf } from "./backup-documents.ts";
import { INTELLIGENCE, NVD, VULNCHECK_KEV } from "./credits.ts";
import { detailsOfNvd } from "./mapping/details.ts";
import { evidenceIn } from "./mapping/evidence.ts";
import { advisoriesIn } from "./mapping/rows.ts";

/** Each is both a PURL type and the name of its index. OS packages need version ranges, which backups lack. */
const VULNCHECK_TYPES = [...INDEXED_TYPES].filter((type) => !isSystemType(type));

/** How the API says that it has no such backup for this token. */
const NOT_OFFERED = new Set<Code>(["subscription-required", "not-found", "bad-request"]);
const PROGRESS_EVERY = 50_000;

const PackageDocument = v.pipe(
  v.object({
    ...PurlRow.entries,
    name: Text,
    version: Text,
    purl: v.nullish(v.union([v.array(v.string()), v.string()]), []),
  }),
  // Every field is optional, so a backup of another shape would otherwise read as all clean.
  v.check(({ purl, name }) => purl.length > 0 || Boolean(name), "it names no release"),
);

/** The NVD's indices come as pages. */
const Page = v.union([
  v.pipe(
    v.object({ results: v.array(v.unknown()) }),
    v.transform((page) => page.results),
  ),
  v.pipe(
    v.object({ vulnerabilities: v.pipe(v.array(v.object({ cve: v.looseObject({}) })), v.nonEmpty()) }),
    v.transform((page) => page.vulnerabilities.map(({ cve }) => cve)),
  ),
]);

export const vulncheckSyncer: Syncer = { types: VULNCHECK_TYPES, fill: syncVulnCheck };

async function syncVulnCheck(job: SyncJob): Promise<Synced> {
  const { add } = job;
  const backups = new Backups(job);
  const exploits = await backups.read("exploits", ExploitDocument, (document) => {
    add("attacks", document.id.toUpperCase(), evidenceIn(document));
  });

  const flaws = new Set<string>();
  const ecosystems: { type: string; records: number }[] = [];
  for (const type of VULNCHECK_TYPES.filter((each) => job.ecosystems?.includes(each) ?? true)) {
    let records = 0;
    const work = backups.read(type, PackageDocument, (document) => {
      const advisories = advisoriesIn([{ ...document, purl: "" }]);
      if (advisories.length === 0) return;
      records++;
      for (const key of keysOf(type, document)) {
        for (const advisory of advisories) add(`releases/${type}`, key, compact(advisory));
      }
      for (const { id } of advisories) flaws.add(id);
    });
    if (await (job.ecosystems ? work : ifOffered(work))) ecosystems.push({ type, records });
  }
  if (ecosystems.length === 0) {
    throw new GateError(
      "subscription-required",
      "The token may read no backup of a package index. If the API is `exploit-gate serve`, copy its database file instead.",
    );
  }

  const epss = await ifOffered(
    backups.read("epss", EpssDocument, ({ cve, epss_score: score, epss_percentile: percentile }) => {
      if (typeof score === "number") add("epss", cve.toUpperCase(), [score, percentile ?? null]);
    }),
  );
  const describe = async (cve: NvdCve): Promise<void> => {
    if (flaws.has(cve.id)) add("details", cve.id, await detailsOfNvd(cve));
  };
  const nvd =
    (await ifOffered(backups.read("nist-nvd2", NvdCve, describe))) ??
    (await ifOffered(backups.read("vulncheck-nvd2", NvdCve, describe)));

  const asOf = timeOf(exploits.date_added ?? undefined);
  const lacks: Fact[] = [...(epss ? [] : (["epss"] as const)), ...(nvd ? [] : (["cvss"] as const))];
  const datasets = [INTELLIGENCE, VULNCHECK_KEV].map((dataset) => ({ ...dataset, asOf }));
  return { ecosystems, covers: VULNCHECK_TYPES, lacks, datasets: nvd ? [...datasets, NVD] : datasets };
}

class Backups {
  readonly #job: SyncJob;

  constructor(job: SyncJob) {
    this.#job = job;
  }

  /** The link is asked for just before it is used, since it expires within minutes. */
  async read<Schema extends v.GenericSchema>(
    index: string,
    schema: Schema,
    use: (document: v.InferOutput<Schema>) => void | Promise<void>,
  ): Promise<IndexBackup> {
    const { runtime, scratch } = this.#job;
    const client = clientOf(runtime);
    const backup = await client.backup(index);
    if (!backup.sha256) throw invalidFeed(`The API gave no checksum for the backup of ${index}.`);
    const file = join(scratch, "backup.zip");
    await client.download(backup, file, downloadProgress(runtime.log, `the backup of ${index}`));
    await reading(`The backup of ${index}`, async () => {
      let count = 0;
      for await (const outer of documentsOf(file)) {
        const page = v.safeParse(Page, outer, { abortEarly: true });
        for (const document of page.success ? page.output : [outer]) {
          if (count++ % PROGRESS_EVERY === 0)
            runtime.log.progress(`Indexing ${index}: ${plural(count - 1, "document")}`);
          await use(validate(schema, document, (problem) => invalidFeed(`document ${count}: ${problem}`)));
        }
      }
      if (count === 0) throw invalidFeed("it holds no document");
    });
    rmSync(file);
    return backup;
  }
}

async function ifOffered(work: Promise<IndexBackup>): Promise<IndexBackup | undefined> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof ApiError && NOT_OFFERED.has(error.code)) return undefined;
    throw error;
  }
}

function keysOf(type: string, { purl, name, version }: v.InferOutput<typeof PackageDocument>): Set<string> {
  const releases = [...[purl].flat().map((text) => parsePurl(text)), { name, version }];
  const keys = releases.flatMap((each) =>
    each?.name && each.version ? releaseKey(type, each.name, each.version) : [],
  );
  if (keys.length === 0) throw invalidFeed("a vulnerable release in it has no name and version");
  return new Set(keys);
}

/** There are millions of these rows, and most say no more than an id and a fix. */
function compact(advisory: Advisory): Rows[`releases/${string}`] {
  const { id, fixedVersion, malicious } = advisory;
  return malicious ? advisory : { id, fixedVersion };
}

import { readFileSync } from "node:fs";
import { DISTRIBUTIONS } from "../../advisories/distributions.ts";
import { OSV_ECOSYSTEMS } from "../../advisories/ecosystems.ts";
import { GateError } from "../../model/errors.ts";
import type { Dataset } from "../../model/report.ts";
import { invalidFeed, reading } from "../invalid-feed.ts";
import type { Synced, Syncer, SyncJob } from "../sync-job.ts";
import { feedDataset, osvDataset } from "./credits.ts";
import { attacksByCve } from "./evidence.ts";
import { type FeedFiles, filesInFolder, filesOnNetwork } from "./feed-files.ts";
import { fromEitherUrl, inOsvBucket, type Published } from "./feeds/address.ts";
import { EPSS, scoresIn } from "./feeds/epss.ts";
import { METASPLOIT, NUCLEI } from "./feeds/exploits.ts";
import { contentOf, type Feed } from "./feeds/feed.ts";
import { KEV } from "./feeds/kev.ts";
import { type Imported, importArchive } from "./osv/archive.ts";

/** An ecosystem with fewer records can go months without a change, so its newest doesn't date the copy. */
const BUSY_RECORDS = 250;

export const publicSyncer: Syncer = {
  types: [...OSV_ECOSYSTEMS.keys(), ...DISTRIBUTIONS.map(({ key }) => key)],
  readsFolders: true,
  fill: (job) => syncPublic(job, job.from === undefined ? filesOnNetwork(job) : filesInFolder(job.from)),
};

async function syncPublic(job: SyncJob, files: FeedFiles): Promise<Synced> {
  const startedAt = job.runtime.now().toISOString();
  // The small files come first, so that a failure among them costs no long download.
  const datasets = await importFeeds(job, files);
  const listed = job.ecosystems && !files.isPublisher ? undefined : await listedTypes(files);
  // No sync could add what OSV itself has no archive of, so a scan must not ask for one.
  const covers = (files.isPublisher && listed) || [...OSV_ECOSYSTEMS.keys()];
  const wanted = job.ecosystems ?? listed;
  const synced: (Imported & { type: string })[] = [];
  async function sync(type: string, osvName: string, isRequired: boolean, advice?: string): Promise<void> {
    const archive = inOsvBucket(`${osvName}/all.zip`);
    const file = await files.fetch(archive);
    if (file) synced.push({ type, ...(await reading(files.placeOf(archive), () => importArchive(job, type, file))) });
    else if (isRequired) throw missing(files, archive, advice);
  }
  for (const [type, osvName] of OSV_ECOSYSTEMS) {
    const advice = ` To sync without ${type}, name the others with --ecosystem.`;
    if (wanted?.includes(type) ?? true) await sync(type, osvName, wanted !== undefined, advice);
  }
  // Together the distributions are many times larger than all the rest, so none is downloaded unasked.
  for (const { key, osvName } of DISTRIBUTIONS) {
    const isWanted = job.ecosystems?.includes(key) ?? (job.from !== undefined || job.held.includes(key));
    if (isWanted) await sync(key, osvName, job.ecosystems !== undefined);
  }
  if (synced.length === 0) throw missing(files, inOsvBucket("npm/all.zip"));
  // The publisher's archives are current. A copy is known to be only as new as what it holds.
  const changes = synced.flatMap(({ newest }) => newest || []).sort();
  const asOf = files.isPublisher ? startedAt : changes.at(-1);
  return {
    ecosystems: synced.map(({ type, records, newest, releases }) => ({
      type,
      records,
      ...(releases.length > 0 && { releases }),
      asOf: (!files.isPublisher && records >= BUSY_RECORDS && newest) || asOf,
    })),
    covers,
    lacks: [],
    datasets: [osvDataset(asOf ?? null), ...datasets],
  };
}

async function importFeeds({ add, runtime }: SyncJob, files: FeedFiles): Promise<Dataset[]> {
  const datasets: Dataset[] = [];
  async function read<Content>(feed: Feed<Content>): Promise<Content> {
    const from = async (url: string): Promise<Content> => {
      const published = { ...feed, url };
      const file = await files.fetch(published);
      if (!file) throw missing(files, published);
      runtime.log.progress(`Reading ${feed.name}`);
      return contentOf(feed, readFileSync(file), files.placeOf(published), files.isPublisher);
    };
    const content = await (files.isPublisher ? fromEitherUrl(feed, runtime.environment, from) : from(feed.url));
    datasets.push(feedDataset(feed, content));
    return content;
  }
  const kev = (await read(KEV)).vulnerabilities;
  for (const entry of kev) add("kev", entry.cveID, entry);
  for (const [cve, score] of scoresIn(await read(EPSS), () => true)) add("epss", cve, [score.epss, score.percentile]);
  const exploits = [...(await read(METASPLOIT)), ...(await read(NUCLEI))];
  for (const [cve, evidence] of attacksByCve(kev, exploits)) add("attacks", cve, evidence);
  return datasets;
}

/** Undefined when a mirror has no list, so that each archive must be tried. */
async function listedTypes(files: FeedFiles): Promise<string[] | undefined> {
  const list = inOsvBucket("ecosystems.txt");
  const file = await files.fetch(list);
  if (!file) return undefined;
  const listed = new Set(readFileSync(file, "utf8").split(/\r?\n/));
  const types = [...OSV_ECOSYSTEMS].filter(([, ecosystem]) => listed.has(ecosystem)).map(([type]) => type);
  const isEmpty = types.length === 0 && !DISTRIBUTIONS.some(({ osvName }) => listed.has(osvName));
  if (isEmpty) throw invalidFeed(`${files.placeOf(list)} names no package ecosystem.`);
  return types;
}

function missing(files: FeedFiles, file: Published, advice = ""): GateError {
  return new GateError("feed-missing", `${files.placeOf(file)} was not found.${advice}`);
}

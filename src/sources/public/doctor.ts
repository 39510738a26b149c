import { withDataWarnings } from "../../advisories/freshness.ts";
import { attempt, checkOf, type Outcome } from "../../model/check.ts";
import { GateError, messageOf } from "../../model/errors.ts";
import type { Runtime } from "../../network/runtime.ts";
import type { Diagnosis } from "../provider.ts";
import { feedDataset } from "./credits.ts";
import { loadFeed } from "./feeds/download.ts";
import { EPSS } from "./feeds/epss.ts";
import { METASPLOIT, NUCLEI } from "./feeds/exploits.ts";
import type { Feed } from "./feeds/feed.ts";
import { KEV } from "./feeds/kev.ts";
import { queryOsv } from "./osv/queries.ts";

interface PublicProbe {
  readonly id: string;
  readonly label: string;
  readonly outcome: Outcome;
  /** The default policy can't be decided without it. */
  readonly decisive: boolean;
}

/** Each feed is downloaded and parsed, as a scan would do it. */
export async function examinePublic(runtime: Runtime): Promise<Diagnosis> {
  const probes = await Promise.all([
    probeOsv(runtime),
    probeFeed(runtime, "kev", KEV),
    probeFeed(runtime, "metasploit", METASPLOIT),
    probeFeed(runtime, "nuclei", NUCLEI),
    probeFeed(runtime, "epss", EPSS),
  ]);
  return {
    checks: (needed) =>
      probes.map(({ id, label, outcome, decisive }) => checkOf(id, label, outcome, needed && decisive)),
  };
}

async function probeOsv(runtime: Runtime): Promise<PublicProbe> {
  const [result] = await queryOsv(runtime, [{ package: { ecosystem: "npm", name: "left-pad" }, version: "1.3.0" }]);
  const failure = result?.failure ?? result?.refusal;
  const { origin } = new URL(runtime.environment.osvUrl);
  const outcome = failure ? new GateError("osv-unavailable", messageOf(failure)) : `${origin} answers.`;
  return { id: "osv", label: "OSV", outcome, decisive: true };
}

async function probeFeed<Content>(runtime: Runtime, id: string, feed: Feed<Content>): Promise<PublicProbe> {
  const outcome = await attempt(async () => {
    const content = await loadFeed(runtime, feed);
    const dataset = feedDataset(feed, content);
    const place = runtime.environment.feedsUrl ? new URL(runtime.environment.feedsUrl).origin : "its publisher";
    const dated = dataset.asOf ? `, dated ${dataset.asOf.slice(0, 10)}` : "";
    return withDataWarnings(`Read from ${place}${dated}.`, [dataset], runtime.now());
  });
  const decisive = feed.facts.some((fact) => fact === "exploited" || fact === "weaponized");
  return { id: `feed-${id}`, label: feed.name, outcome, decisive };
}

import { gunzipSync } from "node:zlib";
import * as v from "valibot";
import { MAX_FILE_BYTES } from "../../../model/limits.ts";
import { timeOf } from "../../../model/time.ts";
import { invalidFeed } from "../../invalid-feed.ts";
import type { Feed } from "./feed.ts";

const EpssScores = v.object({ asOf: v.nullable(v.string()), csv: v.string() });

/** The rows stay text, as a scan wants a few of 360,000. */
export type EpssScores = v.InferOutput<typeof EpssScores>;

export interface EpssScore {
  readonly epss: number;
  readonly percentile: number;
}

const HEAD = /^(?:#(.*)\r?\n)?cve,epss,percentile\r?\n/;
const FRACTION = String.raw`(?:0(?:\.\d+)?|1(?:\.0+)?|\d(?:\.\d+)?[eE]-\d+)`;
const BAD_ROW = new RegExp(String.raw`(?:^|\n)(?!CVE-\d{4}-\d{4,},${FRACTION},${FRACTION}\r?(?:\n|$))`);

export const EPSS: Feed<EpssScores> = {
  name: "EPSS",
  url: "https://epss.empiricalsecurity.com/epss_scores-current.csv.gz",
  path: "epss/epss_scores-current.csv.gz",
  attribution: "EPSS by FIRST (first.org/epss).",
  facts: ["epss"],
  schema: EpssScores,
  parse(bytes) {
    const text = new TextDecoder().decode(unzip(bytes));
    const head = HEAD.exec(text);
    if (!head) throw invalidFeed("it lacks the heading cve,epss,percentile");
    const csv = text.slice(head[0].length).trimEnd();
    if (csv === "") throw invalidFeed("it holds no score");
    if (BAD_ROW.test(csv)) throw invalidFeed("a row is not a CVE with two numbers from 0 to 1");
    return { asOf: timeOf(/score_date:([^,]+)/.exec(head[1] ?? "")?.[1]), csv };
  },
  fewest: 200_000,
  countOf({ csv }) {
    let rows = 1;
    for (let at = csv.indexOf("\n"); at >= 0; at = csv.indexOf("\n", at + 1)) rows++;
    return rows;
  },
  dateOf: (scores) => scores.asOf,
};

export function* scoresIn({ csv }: EpssScores, isWanted: (cve: string) => boolean): Generator<[string, EpssScore]> {
  for (let start = 0; start < csv.length; ) {
    const end = csv.indexOf("\n", start) + 1 || csv.length;
    const cve = csv.slice(start, csv.indexOf(",", start));
    if (isWanted(cve)) {
      const [, epss, percentile] = csv.slice(start, end).split(",");
      yield [cve, { epss: Number(epss), percentile: Number(percentile) }];
    }
    start = end;
  }
}

/** A server that labels the file `Content-Encoding: gzip` has had it unzipped on the way. */
function unzip(bytes: Uint8Array): Uint8Array {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  try {
    return gunzipSync(bytes, { maxOutputLength: MAX_FILE_BYTES });
  } catch {
    throw invalidFeed("it is not a whole gzip file");
  }
}

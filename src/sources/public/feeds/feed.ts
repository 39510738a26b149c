import type * as v from "valibot";
import type { Fact } from "../../../model/gap.ts";
import { plural } from "../../../model/text.ts";
import { invalidFeed, reading } from "../../invalid-feed.ts";
import type { Published } from "./address.ts";

/** A public file of exploit evidence. */
export interface Feed<Content> extends Published {
  readonly name: string;
  readonly attribution: string;
  /** What can't be known without it. */
  readonly facts: readonly Fact[];
  /** Of what `parse` returns, which is what the cache holds. */
  readonly schema: v.GenericSchema<unknown, Content>;
  /** Throws `invalid-feed` for a file that is empty, cut short or of the wrong shape. */
  parse(bytes: Uint8Array): Content;
  /** Far fewer entries than the publisher's file has had for years. */
  readonly fewest: number;
  countOf(content: Content): number;
  /** The date that the file gives itself, as an ISO 8601 time. */
  dateOf?(content: Content): string | null;
}

/** Says how a file falls short of the publisher's, if it does. */
export function shortfallOf<Content>(feed: Feed<Content>, content: Content): string | undefined {
  const count = feed.countOf(content);
  if (count >= feed.fewest) return undefined;
  return `holds ${plural(count, "entry", "entries")}, and a whole one has over ${feed.fewest.toLocaleString("en")}`;
}

/** A small file from the publisher is a broken one. A mirror's may have been cut on purpose. */
export function contentOf<Content>(
  feed: Feed<Content>,
  bytes: Uint8Array,
  place: string,
  fromPublisher: boolean,
): Promise<Content> {
  return reading(place, () => {
    const content = feed.parse(bytes);
    const shortfall = fromPublisher && shortfallOf(feed, content);
    if (shortfall) throw invalidFeed(`it ${shortfall}`);
    return content;
  });
}

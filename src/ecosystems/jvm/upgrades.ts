import { crossesMajor } from "../../versions/ordering.ts";
import { type Dependent, type Raised, raiseDependent } from "../dependents.ts";
import type { Move, Revision } from "../editor.ts";

/** Looks within the current major version first. Each attempt is costly, so a release is taken never to go back on a fix. */
export function raiseByBisecting(
  move: Move,
  dependent: Dependent,
  attempt: (version: string) => Promise<Omit<Raised, "version"> | undefined>,
): Promise<Revision | undefined> {
  async function lowestIn(versions: readonly string[]): Promise<Raised | undefined> {
    let best: Raised | undefined;
    for (let [low, high] = [0, versions.length]; low < high; ) {
      const middle = (low + high) >>> 1;
      const version = versions[middle] ?? "";
      const found = await attempt(version);
      if (found) [best, high] = [{ ...found, version }, middle];
      else low = middle + 1;
    }
    return best;
  }
  const isFar = (version: string): boolean => crossesMajor(dependent.version, version);
  return raiseDependent(
    move,
    dependent,
    async (versions) => (await lowestIn(versions.filter((each) => !isFar(each)))) ?? lowestIn(versions.filter(isFar)),
  );
}

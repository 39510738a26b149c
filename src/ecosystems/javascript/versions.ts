import Range from "semver/classes/range.js";
import type { Ordering } from "../../versions/ordering.ts";
import { semver } from "../../versions/semver.ts";
import { admitsPlainly } from "./plain-ranges.ts";

export const npm: Ordering = {
  ...semver,
  usesCarets: true,
  admits(range, version) {
    try {
      return admitsPlainly(range, version) ?? new Range(range).test(version);
    } catch {
      return undefined;
    }
  },
};

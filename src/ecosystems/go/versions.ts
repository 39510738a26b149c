import { type Ordering, untagged } from "../../versions/ordering.ts";
import { semver, taggedLike } from "../../versions/semver.ts";

export const modules: Ordering = {
  ...semver,
  asInOsv: untagged,
  // Advisories leave out a suffix that `go get` insists on.
  spelledLike: (current, fix) =>
    taggedLike(current, fix) + (current.endsWith("+incompatible") && !fix.includes("+") ? "+incompatible" : ""),
};

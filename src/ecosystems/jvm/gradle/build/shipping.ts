import { flattened, type Handle, is, type Spot, type Value } from "../script/values.ts";
import type { GradleProject } from "./model.ts";

/** The trail of what puts files on a runtime classpath, or into the archive that is shipped. */
export const SHIPPING: RegExp =
  /\.(?:setRuntimeClasspath|runtimeClasspath\.from|shadowJar\.setConfigurations|(?:jar|war|boot[JW]ar|shadowJar)\.(?:classpath|from))$/;
const RESOLVED_ANYWAY =
  /(?:[rR]untime(?:Classpath)?|^runtimeElements|^default|^compile|^testCompile|^developmentOnly)$/;

/** The configurations that each handle stands for. */
export const configurationNames: WeakMap<Handle, readonly string[]> = new WeakMap();

/** Each configuration among `values` is a gap, unless it turns out to be on the classpath anyway. */
export function noteShipped(
  project: GradleProject,
  values: readonly Value[],
  spot: Spot,
  configuration?: string,
): void {
  const names = flattened(values).flatMap((value) => (is(value, "handle") && configurationNames.get(value)) || []);
  for (const name of names.filter((each) => !RESOLVED_ANYWAY.test(each)))
    project.gaps.push({ spot, why: "adds a configuration to what runs", configuration, unless: name });
}

// The rules that the published schemas set for the fields that we write. Any other field is refused.
import { SaxesParser } from "saxes";
import * as v from "valibot";

const text = v.string();
const filled = v.pipe(text, v.nonEmpty());
const upTo = (length) => v.optional(v.pipe(text, v.maxLength(length)));
const matching = (pattern) => v.pipe(text, v.regex(pattern));
const distinct = (item) =>
  v.pipe(
    v.array(item),
    v.check((all) => new Set(all.map((one) => JSON.stringify(one))).size === all.length),
  );

const webUrl = matching(/^(https?|ftp):\/\/.+/);
const zoneless = matching(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d$/);
const tool = v.strictObject({ id: filled, name: filled, version: filled, vendor: v.strictObject({ name: filled }) });
const dependency = v.strictObject({
  package: v.strictObject({ name: text }),
  version: text,
  direct: v.optional(v.boolean()),
});

/** GitLab's dependency scanning report, 15.0.7. */
export const GitLabReport = v.strictObject({
  version: matching(/^\d+\.\d+\.\d+$/),
  scan: v.strictObject({
    type: v.literal("dependency_scanning"),
    status: v.picklist(["success", "failure"]),
    analyzer: tool,
    scanner: tool,
    start_time: zoneless,
    end_time: zoneless,
    messages: v.array(v.strictObject({ level: v.picklist(["info", "warn", "fatal"]), value: filled })),
  }),
  vulnerabilities: v.array(
    v.strictObject({
      id: filled,
      name: upTo(255),
      description: upTo(1_048_576),
      severity: v.picklist(["Info", "Unknown", "Low", "Medium", "High", "Critical"]),
      solution: upTo(7000),
      identifiers: v.pipe(
        v.array(v.strictObject({ type: filled, name: filled, value: filled, url: v.optional(webUrl) })),
        v.nonEmpty(),
      ),
      links: v.optional(v.array(v.strictObject({ url: webUrl }))),
      details: v.optional(v.record(text, v.strictObject({ type: v.literal("text"), name: filled, value: text }))),
      location: v.strictObject({ file: filled, dependency }),
    }),
  ),
  dependency_files: v.array(
    v.strictObject({ path: filled, package_manager: filled, dependencies: v.array(dependency) }),
  ),
});

const iri = matching(/^[a-z][a-z\d+.-]*:[^\s<>"{}|\\^`]+$/i);
const subject = {
  vulnerability: v.strictObject({
    "@id": v.optional(iri),
    name: text,
    description: v.optional(text),
    aliases: distinct(text),
  }),
  products: distinct(v.strictObject({ "@id": iri, identifiers: v.strictObject({ purl: text }) })),
  status_notes: v.optional(text),
};
const JUSTIFICATIONS = [
  "component_not_present",
  "vulnerable_code_not_present",
  "vulnerable_code_not_in_execute_path",
  "vulnerable_code_cannot_be_controlled_by_adversary",
  "inline_mitigations_already_exist",
];

/** OpenVEX 0.2.0. */
export const OpenVexDocument = v.strictObject({
  "@context": iri,
  "@id": iri,
  author: text,
  timestamp: v.pipe(text, v.isoTimestamp()),
  version: v.pipe(v.number(), v.integer(), v.minValue(1)),
  tooling: text,
  statements: v.pipe(
    distinct(
      v.variant("status", [
        v.strictObject({ ...subject, status: v.literal("affected"), action_statement: text }),
        v.strictObject({ ...subject, status: v.literal("fixed") }),
        v.strictObject({
          ...subject,
          status: v.literal("not_affected"),
          justification: v.optional(v.picklist(JUSTIFICATIONS)),
          impact_statement: text,
        }),
      ]),
    ),
    v.nonEmpty(),
  ),
});

const OUTCOME = { parent: "testcase", optional: ["message", "type"] };
/** Jenkins' xUnit schema, junit-10.xsd. */
const JUNIT_ELEMENTS = {
  testsuites: { optional: ["name", "time", "tests", "failures", "errors"] },
  testsuite: {
    parent: "testsuites",
    required: ["name", "tests", "failures", "errors"],
    optional: ["skipped", "time", "timestamp"],
  },
  testcase: { parent: "testsuite", required: ["name"], optional: ["classname", "time"] },
  failure: OUTCOME,
  error: OUTCOME,
  skipped: OUTCOME,
  "system-out": { parent: "testcase" },
};

/** What a JUnit document has wrong. It throws on XML that is not well formed. */
export function junitProblems(xml) {
  const [problems, open, parser] = [[], [], new SaxesParser()];
  parser.on("opentag", ({ name, attributes }) => {
    const { parent, required = [], optional = [] } = JUNIT_ELEMENTS[name] ?? { parent: "no element" };
    if (parent !== open.at(-1)) problems.push(`${name} is out of place`);
    const extra = Object.keys(attributes).filter((key) => ![...required, ...optional].includes(key));
    const missing = required.filter((key) => !(key in attributes));
    problems.push(...extra.map((key) => `${name} has ${key}`), ...missing.map((key) => `${name} lacks ${key}`));
    open.push(name);
  });
  parser.on("closetag", () => open.pop());
  parser.write(xml).close();
  return problems;
}

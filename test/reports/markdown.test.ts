import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { describe, expect, test } from "vitest";
import { render } from "../../src/reports/formats.ts";
import { renderMarkdown, renderMarkdownFailure } from "../../src/reports/markdown/report.ts";
import { blockerOf, findingOf, HOSTILE, hostileReport, packageOf, reportOf } from "../support/reports.ts";

const parser = new MarkdownIt({ html: true, linkify: true });
const FILES_URL = "https://example.com/acme/shop/blob/abc";
const markdownOf = (fields, options = {}) => renderMarkdown(reportOf(fields), options);
const unfolded = (markdown) => markdown.replace(/<details>.*?<\/details>/gs, "");
const many = (count, make) =>
  Array.from({ length: count }, (_, index) => make({ package: packageOf(`pâquet-${index}@1.0.0`) }));

describe("what a reader sees", () => {
  test.each([
    [{}, "## ✅ Passed: no blocking findings"],
    [{ findings: [blockerOf({ inBase: false })] }, "## ❌ Blocked: 1 new blocking finding in 1 package"],
    [{ diagnostics: [{ level: "error", code: "timeout", message: "No answer." }] }, "## ⚠️ Incomplete: "],
  ])("the verdict is the first line (%#)", async (fields, start) => {
    expect((await render("markdown", reportOf(fields))).slice(0, start.length)).toBe(start);
  });

  test("a blocked package comes next, with its line, origin, evidence and upgrade", () => {
    const owner = packageOf("acme-log@1.0.0", { relation: "transitive", file: "my (app)/package-lock.json" });
    const findings = [blockerOf({ package: owner, paths: [["pkg:npm/web@2.0.0", owner.purl]] }), findingOf()];
    const markdown = markdownOf({ findings, folder: "apps" }, { filesUrl: FILES_URL });
    expect(markdown.split("\n\n").slice(2, 7)).toEqual([
      "### `acme-log 1.0.0` → `1.2.0`",
      `[\`my (app)/package-lock.json:12\`](${FILES_URL}/apps/my%20%28app%29/package-lock.json#L12) · pulled in by web 2.0.0`,
      expect.stringContaining("Exploited in the wild, on CISA's list since 2021-12-10; Metasploit module; EPSS 94%"),
      "**Fix:** Upgrade acme-log to 1.2.0.",
      "```sh\nnpm install acme-log@1.2.0\n```",
    ]);
    expect(unfolded(markdown)).not.toContain("CVE-2099-1000");
  });

  test("waived, new, existing and fixed findings are folded apart", () => {
    const exemption = { kind: "waiver", reason: "No egress.", file: ".exploit-gate.yml", expires: "2099-03-01" };
    const findings = [
      blockerOf({ id: "CVE-2099-0011", status: "waived", exemption }),
      findingOf({ id: "CVE-2099-0012", inBase: false }),
      findingOf({ id: "CVE-2099-0013", status: "existing", inBase: true }),
      blockerOf({ id: "CVE-2099-0015", status: "existing", inBase: true }),
    ];
    const fixed = [{ id: "CVE-2099-0014", title: null, package: packageOf(), reasons: [] }];
    expect(unfolded(markdownOf({ findings }))).toContain("CVE-2099-0015");
    expect(markdownOf({ findings, fixed }).match(/<details>.*?<\/details>/gs)).toEqual([
      expect.stringMatching(/1 waived finding.*CVE-2099-0011.*until 2099-03-01.*No egress/s),
      expect.stringMatching(/1 new finding that the policy allows.*CVE-2099-0012/s),
      expect.stringMatching(/1 existing finding.*CVE-2099-0013/s),
      expect.stringMatching(/1 finding fixed.*CVE-2099-0014/s),
    ]);
  });

  test("errors, an edit of the policy, and unchecked entries that block are never folded", () => {
    const unchecked = [{ name: "flask", file: "requirements.txt", line: 3, reason: "no exact version" }];
    const diagnostics = [{ level: "error", code: "merge-conflict", message: "It holds a conflict.", file: "a.lock" }];
    const fields = { unchecked, diagnostics, policy: { edited: true, from: "base" } };
    const open = unfolded(markdownOf({ ...fields, summary: { blockingUnchecked: 1 } }));
    expect(open).toMatch(/edits the gate's policy.*once it is merged.*`a.lock`: It holds a conflict.*flask/s);
    const crowd = "abcdef".split("").map((name) => ({ ...unchecked[0], file: `${name}.txt` }));
    expect(unfolded(markdownOf({ unchecked: crowd }))).not.toContain("flask");
    expect(unfolded(markdownOf({ unchecked: [...crowd, { ...unchecked[0], inBase: false }] }))).toContain("flask (new");
  });

  test("a block that no attack explains names its condition", () => {
    const findings = [findingOf({ status: "blocking", reasons: ["cvss>=5"] })];
    expect(markdownOf({ findings })).toContain(
      "(CVSS 5.3 medium)<br>No known exploit; EPSS 0.4%. Blocked by `cvss>=5`",
    );
  });

  test("the waiver keeps its indentation, and needs a change of its own only under the base's policy", () => {
    const findings = [blockerOf()];
    expect(markdownOf({ findings })).toContain("yaml\nwaivers:\n  - id: CVE-2099-0001\n    package: ");
    expect(markdownOf({ findings, policy: { from: "base" } })).toContain("in a change of its own");
    expect(markdownOf({ findings })).not.toContain("in a change of its own");
  });

  test("eight waivers with long names are all there to paste", () => {
    const at = (_, n) => blockerOf({ package: packageOf(`${"long-".repeat(30)}${n}@1.0.0`) });
    expect(markdownOf({ findings: Array.from({ length: 8 }, at) }).match(/- id: /g)).toHaveLength(8);
  });

  test("every blocking finding appears once, however many there are", () => {
    const ofOnePackage = Array.from({ length: 8 }, (_, index) => blockerOf({ id: `CVE-2099-200${index}` }));
    const markdown = markdownOf({ findings: [...ofOnePackage, ...many(15, blockerOf)] });
    expect(markdown.match(/\[CVE-/g)).toHaveLength(23);
    expect(markdown).toMatch(/and 3 more findings, in the table below.*9 more blocking findings/s);
  });
});

describe("the size limit", () => {
  test.each([4000, 20_000, 65_000])("in %i bytes, the least important rows go, and are counted", (maxBytes) => {
    const markdown = markdownOf({ findings: [...many(40, blockerOf), ...many(1500, findingOf)] }, { maxBytes });
    const dropped = [...markdown.matchAll(/size limit: ([\d,]+) (?:block|finding)/g)].map(([, count]) =>
      Number(count.replace(",", "")),
    );
    const [blockers, allowed] = [/\[CVE-2099-0001/g, /\[CVE-2099-1000/g].map((id) => markdown.match(id)?.length ?? 0);
    expect(Buffer.byteLength(markdown)).toBeLessThanOrEqual(maxBytes);
    expect(Buffer.byteLength(markdown)).toBeGreaterThan(maxBytes - 1500);
    expect(blockers + allowed + dropped.reduce((sum, count) => sum + count)).toBe(1540);
    expect(blockers === 40 || allowed === 0).toBe(true);
  });

  test("enormous text does not push the blocker out", () => {
    const markdown = renderMarkdown(hostileReport("<é> ".repeat(100_000)), { maxBytes: 65_000 });
    expect(Buffer.byteLength(markdown)).toBeLessThanOrEqual(65_000);
    expect(unfolded(markdown)).toContain("CVE-2099-0001");
  });
});

describe("outside text", () => {
  const tokensOf = (markdown) => parser.parse(markdown, {}).flatMap((token) => [token, ...(token.children ?? [])]);
  const everything = (text) =>
    renderMarkdown(hostileReport(text), { filesUrl: FILES_URL, category: text }) +
    renderMarkdownFailure({ level: "error", code: "example", message: text, file: text }, {});
  /** The elements of a page, without its words. */
  const skeleton = (markdown) =>
    tokensOf(markdown)
      .filter(({ type }) => !["text", "code_inline"].includes(type))
      .map(({ type, content }) => (type.startsWith("html") ? content : type));
  const HARMLESS = skeleton(everything("harmless"));

  /** What would act: an added element, or words that GitHub links once the Markdown has been read. */
  function liveParts(text) {
    const markdown = everything(text);
    const words = tokensOf(markdown).flatMap(({ type, content }) => (type === "text" ? content : []));
    return [
      ...(skeleton(markdown).join() === HARMLESS.join() ? [] : [markdown]),
      ...words.filter((part) => /@\w|#\d|GH-\d|:\/\/|www\.|:\w+:|\$|\b[\da-f]{40}\b/i.test(part)),
      ...(markdown.match(/##\[|^\s*::|[^\P{Cc}\n]/gmu) ?? []),
    ];
  }

  test.each([
    HOSTILE,
    "@octocat \\@octocat &#64;octocat &commat;octocat @acme/team",
    "#123 acme/shop#1 GH-7 a5c3785ed8d6a35868bc169f07e40e889087fd2e",
    "https://example.com www.example.com example.com a@example.com <https://example.com> //example.com",
    "![x](y) [x](y) [x]: y [^1] <!-- x",
    "`a` ``` b\n```\n<img src=x>",
    "a | b \\| <img> `|` @a|<b>",
    "$x$ :tada: **b** _i_ ~~s~~ __init__ \\",
    "- item",
    "1. item",
    "> quote",
    "</details></sub></table>",
  ])("%j stays text", (text) => {
    expect(liveParts(text)).toEqual([]);
  });

  test("so does any mix of markup", () => {
    const pieces = [
      ..."`\\|<>[]()!*_~&#@$:;.-=+\"' \n\ta1".split(""),
      "```",
      "<b>",
      "www.",
      "http://",
      "x.com",
      "&lt;",
    ];
    const mixes = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 14 }).map((all) => all.join(""));
    fc.assert(
      fc.property(mixes, (text) => {
        fc.pre(text.trim() !== "");
        expect(liveParts(text)).toEqual([]);
      }),
      { numRuns: 300 },
    );
  });

  test("ordinary prose is left readable", () => {
    const title = "Next.js: typing_extensions <=1.2 & others (see @acme/x). Run `npm ls a`.";
    expect(markdownOf({ findings: [blockerOf({ title })] })).toContain(title.replace("@acme/x", "`$&`"));
  });
});

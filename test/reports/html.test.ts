import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { LACKS_BROWSER, useBrowser } from "../support/browser.ts";
import { folder } from "../support/folders.ts";
import { PROJECT_ROOT, runCli } from "../support/process.ts";
import { packageLock } from "../support/projects.ts";
import { changeReport, findingOf, hostileReport, mixedReport, packageOf, reportOf } from "../support/reports.ts";

// The built library, since vitest empties every style sheet that the source imports.
const { render } = await import(join(PROJECT_ROOT, "dist/index.js"));

const manyFindings = (count) =>
  Array.from({ length: count }, (_, n) =>
    findingOf({ id: `CVE-2099-${10_000 + n}`, package: packageOf(`p${n}@1.0.0`), epss: (n + 1) / 10_000 }),
  );

describe.skipIf(LACKS_BROWSER)("in Chromium", () => {
  const { show, newPage } = useBrowser();
  const open = async (report, options) =>
    show(typeof report === "string" ? report : await render("html", report), options);
  const idsOn = (page) => page.locator("tbody:visible summary b").allTextContents();

  test("shows the verdict, the plan, the plot and what was not checked", async () => {
    const page = await open(mixedReport());
    expect(await page.innerText("h1")).toBe(
      "Blocked: 1 blocking finding in 1 package, with 1 of 2 projects checked in full.",
    );
    expect(await page.innerText("#plan")).toMatch(/pulled in by @acme\/web 2\.0\.0[^]*npm install acme-log@1\.2\.0/);
    expect(await page.locator(".plot a").count()).toBe(4);
    expect(await page.locator(".plot .exploited").count()).toBe(2);
    expect(await page.innerText("#unchecked")).toContain("com.example:core (line 30): no exact version");
  });

  test("sorts both ways, with unscored findings lowest", async () => {
    const page = await open(mixedReport());
    const heading = page.getByRole("button", { name: "CVSS" });
    await heading.click();
    await heading.click();
    expect((await idsOn(page)).slice(0, 3)).toEqual(["RUSTSEC-2099-0001", "CVE-2099-1000", "CVE-2099-0003"]);
    expect(await page.innerText("th[aria-sort=ascending]")).toBe("CVSS");
    await page.getByRole("button", { name: "Package" }).click();
    expect((await idsOn(page))[0]).toBe("CVE-2099-1000");
  });

  test("filters by text, status and evidence, and by a mark of the plot", async () => {
    const page = await open(mixedReport());
    await page.getByLabel("Filter by status").selectOption("waived");
    expect(await idsOn(page)).toEqual(["CVE-2099-0002", "CVE-2099-0003"]);
    await page.getByLabel("Filter by evidence").selectOption("exploited");
    expect(await idsOn(page)).toEqual(["CVE-2099-0002"]);
    await page.click('.plot [data-view="flaws=CVE-2099-1000"]');
    expect(await idsOn(page)).toEqual(["CVE-2099-1000"]);
    await page.getByLabel("Filter findings").fill("ghsa-2222 LOG");
    expect(await idsOn(page)).toEqual(["CVE-2099-0001"]);
    expect(await page.innerText("#count")).toBe("Showing 1 of 1 that match, out of 5");
  });

  test("every mark can be hit, and a stack says so and opens its worst finding in view", async () => {
    const findings = manyFindings(600).map((one, n) => ({ ...one, cvss: (n % 101) / 10 }));
    const page = await open(reportOf({ findings }), { viewport: { width: 1280, height: 800 } });
    const covered = await page.evaluate(`[...document.querySelectorAll(".plot a")].filter((mark) => {
      const { x, y, width, height } = mark.getBoundingClientRect();
      return document.elementFromPoint(x + width / 2, y + height / 2).closest("a") !== mark;
    }).length`);
    expect(covered).toBe(0);
    const stack = page.locator(".plot a:has(text)").last();
    const size = Number(await stack.locator("text").textContent());
    await stack.click();
    expect(await idsOn(page)).toHaveLength(size);
    expect(await page.locator(".detail:visible").count()).toBe(1);
    expect((await page.locator(".detail:visible").boundingBox()).y).toBeLessThan(700);
  });

  test("the keyboard reaches the marks, and opens their findings", async () => {
    const page = await open(mixedReport());
    await page.focus("#way-out summary");
    for (const key of ["Tab", "ArrowRight", "Enter"]) await page.keyboard.press(key);
    expect(await page.innerText("tbody:has([open]) :focus")).toContain("CVE-2099-0002");
  });

  test("Back, and the address alone, bring the view back", async () => {
    const page = await open(mixedReport());
    await page.fill("#search", "acme-zip");
    await page.getByRole("button", { name: "Sort by EPSS" }).click();
    await page.click("tbody:visible summary");
    await page.waitForURL(/open=2/);
    await page.getByRole("link", { name: "1 not checked" }).click();
    const shared = page.url();
    const away = new URL("away.html", shared).href;
    for (const comeBack of [() => page.goBack(), () => page.goto(shared)]) {
      await page.goto(away);
      await comeBack();
      expect([await idsOn(page), await page.inputValue("#search")]).toEqual([["CVE-2099-0002"], "acme-zip"]);
      expect([await page.innerText("th[aria-sort]"), await page.locator(".detail:visible").count()]).toEqual([
        "EPSS",
        1,
      ]);
    }
  });

  test("a total filters, Back undoes that, and an empty result can be reset", async () => {
    const page = await open(mixedReport());
    await page.getByRole("link", { name: "2 allowed" }).click();
    expect(await idsOn(page)).toEqual(["CVE-2099-1000", "RUSTSEC-2099-0001"]);
    await page.goBack();
    await expect.poll(() => idsOn(page)).toHaveLength(5);
    await page.fill("#search", "nothing-has-this");
    expect(await page.isVisible("#empty")).toBe(true);
    await page.getByRole("button", { name: "Reset filters" }).click();
    expect([(await idsOn(page)).length, await page.inputValue("#search")]).toEqual([5, ""]);
  });

  test("a rating with no number sorts with its band", async () => {
    const scores = [{ cvss: 8 }, { cvss: null, severity: "critical" }, { cvss: 10 }, { cvss: null, severity: "low" }];
    const page = await open(reportOf({ findings: manyFindings(4).map((one, n) => ({ ...one, ...scores[n] })) }));
    await page.getByRole("button", { name: "Sort by CVSS" }).click();
    expect(await page.locator("td:nth-child(5)").allTextContents()).toEqual(["10.0", "critical", "8.0", "low"]);
  });

  test("search knows parents, releases and evidence, and a whole id means only itself", async () => {
    const page = await open(reportOf({ findings: [...mixedReport().findings, ...manyFindings(1)] }));
    for (const [search, ids] of [
      ["@acme/web", ["CVE-2099-0001"]],
      ["acme-zip@3.0.0", ["CVE-2099-0002"]],
      ["exploited", ["CVE-2099-0001", "CVE-2099-0002"]],
      ["CVE-2099-1000", ["CVE-2099-1000"]],
      ["CVE-2099-100", ["CVE-2099-1000", "CVE-2099-10000"]],
    ]) {
      await page.fill("#search", search);
      expect([search, await idsOn(page)]).toEqual([search, ids]);
    }
  });

  test("prints every row and every fix, and says when a filter is on", async () => {
    const page = await open(reportOf({ findings: manyFindings(130).map((one) => ({ ...one, status: "blocking" })) }));
    await page.emulateMedia({ media: "print" });
    expect([(await idsOn(page)).length, (await page.innerText("#plan")).match(/npm install/g).length]).toEqual([
      130, 130,
    ]);
    await page.goto(`${page.url()}#search=p7@1.0.0`);
    await expect.poll(() => page.innerText("#filtered")).toContain("1 that match, out of 130");
  });

  test("twenty fixes fit the first screen", async () => {
    const findings = manyFindings(20).map((one) => ({ ...one, status: "blocking" }));
    const page = await open(reportOf({ findings }), { viewport: { width: 1280, height: 800 } });
    const { y, height } = await page.locator("#plan summary").nth(19).boundingBox();
    expect(y + height).toBeLessThan(800);
  });

  test("a description is laid out, and brings no image, heading, table or script link", async () => {
    const description =
      "## Impact\n**Bad** `x` ![i](https://example.com/i) [j](javascript:alert(1))\n\n|a|b|\n|:-|-:|\n|1|2|";
    const page = await open(reportOf({ findings: [findingOf({ description })] }));
    await page.click("td summary");
    expect(await page.innerText(".description")).toMatch(/^Impact\s+Bad x/);
    expect(await page.locator(".description :is(img, h2, table, [href^=j])").count()).toBe(0);
    expect(await page.isVisible(".detail .snippet button")).toBe(true);
  });

  test("a change shows its malware, violations, and existing, waived and fixed findings", async () => {
    const page = await open(changeReport());
    expect(await page.innerText("header")).toContain("would block: 1 finding (CVE-2099-0007 in acme-old 1.0.0)");
    expect(await page.innerText("#plan")).toMatch(/malware\s+acme-worm/);
    expect(await page.innerText("#violations")).toMatch(
      /blocking deny[^]*allowed install-script[^]*waived age.*Reviewed/,
    );
    expect(await page.innerText("#fixed")).toContain("CVE-2098-0001");
    await page.getByRole("link", { name: "1 already in the base" }).click();
    expect(await idsOn(page)).toEqual(["CVE-2099-0007"]);
    await page.getByRole("link", { name: "1 waived" }).click();
    expect(await idsOn(page)).toEqual(["CVE-2099-1000"]);
  });

  test("works by keyboard alone", async () => {
    const page = await open(mixedReport());
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await page.keyboard.type("/@acme/web");
    expect(await page.inputValue("#search")).toBe("@acme/web");
    await press("Escape", "Tab", "Tab", "Tab", "Enter");
    expect(await page.innerText("th[aria-sort]")).toBe("Status");
    expect(await page.locator(".detail:visible").count()).toBe(0);
    await press(...Array(7).fill("Tab"), "Enter");
    expect(await page.innerText(".detail:visible")).toContain("@acme/web 2.0.0 > acme-log 1.0.0");
  });

  test("copies a command", async () => {
    const page = await open(mixedReport(), { permissions: ["clipboard-read", "clipboard-write"] });
    await page.locator("#plan").getByRole("button", { name: "Copy" }).click();
    await page.getByRole("button", { name: "Copied" }).waitFor();
    expect(await page.evaluate("navigator.clipboard.readText()")).toBe("npm install acme-log@1.2.0");
  });

  test("lays out one page of 5,000 findings, and sorts and filters them all", async () => {
    const page = await open(reportOf({ findings: manyFindings(5000) }));
    expect(await page.locator("tbody:visible").count()).toBe(100);
    await page.click("th:nth-child(6) button");
    expect((await idsOn(page))[0]).toBe("CVE-2099-14999");
    await page.click("#more");
    expect(await page.innerText("#count")).toBe("Showing 200 of 5,000");
    await page.fill("#search", "p2500");
    expect(await idsOn(page)).toEqual(["CVE-2099-12500"]);
  });

  test("cells line up under their headings, and an open row's details span them all", async () => {
    const page = await open(mixedReport(), { viewport: { width: 1280, height: 800 } });
    await page.click("td summary");
    const edgesOf = (cells) =>
      page.locator(cells).evaluateAll((all) => all.map((one) => one.getBoundingClientRect().x));
    expect(await edgesOf("tbody:last-child tr:first-child td")).toEqual(await edgesOf("th"));
    const [detail, head] = [
      await page.locator(".detail:visible td").boundingBox(),
      await page.locator("thead").boundingBox(),
    ];
    expect(detail.width).toBe(head.width);
  });

  test("shows every finding without its script", async () => {
    const page = await open(reportOf({ findings: manyFindings(120) }), { javaScriptEnabled: false });
    expect(await idsOn(page)).toHaveLength(120);
    expect(await page.isVisible("#filters")).toBe(false);
  });

  test("hostile text stays text, and only web links are links", async () => {
    const report = hostileReport();
    const exploits = [{ source: "x", name: "y", url: "javascript:alert(4)", maturity: "poc" }];
    Object.assign(report.findings[0], { exploits, references: ['https://example.com/"onfocus="alert(5)'] });
    const page = await open(report);
    expect(await page.innerText("#plan h3")).toContain("<script>alert(1)</script>");
    expect(await page.locator("img, [onerror], [onfocus], a:not([href^='https://'], [href^='#'])").count()).toBe(0);
    expect(await page.locator("script").count()).toBe(1);
  });

  test("its policy stops a script that got in anyway", async () => {
    const page = await newPage();
    const html = await render("html", mixedReport());
    await page.setContent(html.replace("<main>", '<main><script>document.title = "ran"</script>'));
    expect(await page.title()).toBe("Blocked · shop · exploit-gate");
    await page.close();
  });

  test.each([
    ["light", "rgb(246, 247, 249)"],
    ["dark", "rgb(15, 18, 23)"],
  ])("follows the %s scheme, and fits a phone", async (colorScheme, background) => {
    const page = await open(mixedReport(), { colorScheme, viewport: { width: 360, height: 700 } });
    await page.click("td summary");
    expect(await page.evaluate("getComputedStyle(document.body).backgroundColor")).toBe(background);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(360);
    expect(await page.evaluate('getComputedStyle(document.querySelector("thead tr"), "::before").content')).toBe(
      '"Sort by"',
    );
  });

  test("an incomplete scan leads with its errors", async () => {
    const page = await open(reportOf({ diagnostics: [{ level: "error", code: "timeout", message: "No answer." }] }));
    expect(await page.innerText("body")).toMatch(/Incomplete: [^]*Why the scan did not finish\s+No answer\./);
  });

  test("the command's page works on a real scan", async () => {
    const cwd = folder({ "package-lock.json": packageLock(["jquery@3.4.1"]) });
    const page = await open((await runCli(["scan", "--source", "builtin", "--format", "html"], { cwd })).stdout);
    await page.fill("#search", "jquery");
    expect(await idsOn(page)).toContain("CVE-2020-11023");
  });
});

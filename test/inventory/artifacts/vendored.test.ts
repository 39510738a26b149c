import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { mavenJar, zip } from "../../support/archives.ts";
import { folder } from "../../support/folders.ts";
import { listed, listedImage } from "../../support/images.ts";

const JQUERY = "/*! jQuery v3.4.1 | a banner */\n";

test.each([
  [JQUERY, "jquery@3.4.1"],
  [`\ufeff/*!\r\n * jQuery JavaScript Library v1.7\r\n */`, "jquery@1.7.0"],
  [Buffer.from(`\ufeff${JQUERY}`, "utf16le"), "jquery@3.4.1"],
  [Buffer.from(`\ufeff${JQUERY}`, "utf16le").swap16(), "jquery@3.4.1"],
  ["/* jQuery 1.2.6 - New Wave */", "jquery@1.2.6"],
  ["/*! jQuery UI 1.8.24 */", "jquery-ui@1.8.24"],
  ["/*! @license DOMPurify 2.0.7 */", "dompurify@2.0.7"],
  ["/** Lo-Dash 2.4.1 */", "lodash@2.4.1"],
  ["/** lodash 3.10.1 */", "lodash@3.10.1"],
  ["// Underscore.js 1.8.3\n", "underscore@1.8.3"],
  ["/*! Vue.js v2.6.10 */", "vue@2.6.10"],
  ["/** TinyMCE version 6.1.0 */", "tinymce@6.1.0"],
  ["/* www.tiny.cloud/\r\n *\r\n * Version: 5.4.1 */", "tinymce@5.4.1"],
  ['a={timestamp:"A1",version:"4.14.0"}', "ckeditor4@4.14.0"],
  ["const pdfjsVersion = '2.5.207';", "pdfjs-dist@2.5.207"],
  ['a={docId:e,apiVersion:"3.11.174"}', "pdfjs-dist@3.11.174"],
  ["/*! jQuery UI - v1.12.1 - 2016 */", "jquery-ui@1.12.1"],
  ["/**\n * @license AngularJS v1.5.8\n */", "angular@1.5.8"],
  ["/**!\n\n @license\n handlebars v4.0.11\n*/", "handlebars@4.0.11"],
  ["/**\n * @license\n * Lodash lodash.com/license | Underscore.js 1.8.3\n */\na.VERSION='4.17.10'", "lodash@4.17.10"],
  ["//! moment.js\n//! version : 2.18.1\n", "moment@2.18.1"],
])("%j is %s", async (text, release) => {
  expect((await listed({ "static/a.js": text })).releases).toEqual([release]);
});

test("a copied library is a direct dependency", async () => {
  expect((await listed({ "jquery.js": JQUERY })).packages).toMatchObject([{ relation: "direct" }]);
});

test("libraries that are joined into one file are each found, at their lines", async () => {
  const { packages } = await listed({ "vendor.js": `/*! Bootstrap v3.3.7 */\n${"x;".repeat(9000)}\n${JQUERY}` });
  expect(packages.map(({ name, line }) => `${name}:${line}`).sort()).toEqual(["bootstrap:1", "jquery:3"]);
});

test("a plugin that names the library, and an ordinary script, are no dependency files", async () => {
  const files = {
    "js/a.js": "/*! jQuery Slider v1.0.0\n * Needs jQuery v1.7.0 */",
    "js/c.js": "/**\n * lodash 4.3.2 (Custom Build)\n * Build: `lodash modularize`\n */",
    "js/b.js": Buffer.from([0, 255, 0]),
  };
  expect(await listed(files)).toMatchObject({ files: [], codes: ["no-dependency-files"] });
});

test.each(["src/ui/dom.js", "dom.mjs", "bower_components/jquery/dist/jquery.js"])(
  "a copy is found at %s",
  async (path) => {
    expect((await listed({ [path]: JQUERY })).releases).toEqual(["jquery@3.4.1"]);
  },
);

test("far down, a banner counts only in a file that is large enough to hold the library", async () => {
  const after = (bytes) => `${"x;".repeat(bytes / 2)}\n${JQUERY}`;
  const { packages } = await listed({ "application-1f.js": after(70_000), "banners.test.js": after(9000) });
  expect(packages.map(({ file }) => file)).toEqual(["application-1f.js"]);
});

test("a link out of the repository is not followed", async () => {
  const root = folder({ "js/own.js": "" });
  symlinkSync(join(folder({ "a.js": JQUERY }), "a.js"), join(root, "js/a.js"));
  expect((await listed(root)).releases).toEqual([]);
});

test("a webjar in a war is the npm package that it holds", async () => {
  const webjar = mavenJar("org.webjars:jquery:3.4.1", { "META-INF/resources/jquery.js": JQUERY });
  const { packages } = await listed({ "a.war": zip({ "lib/w.jar": webjar, "ui/dom.js": JQUERY }) });
  expect(packages.find(({ type }) => type === "npm")).toMatchObject({
    version: "3.4.1",
    locations: ["lib/w.jar!/META-INF/resources/jquery.js", "ui/dom.js"],
  });
});

test("a package in a jar that can't be named is unchecked", async () => {
  const jar = mavenJar("com.example:app:1", { "static/node_modules/a/package.json": '{"name": "a", "vers' });
  const name = "app.jar!/package.json";
  expect((await listed({ "app.jar": jar })).unchecked).toMatchObject([{ file: "app.jar", name }]);
});

test("in an image, a copy inside an installed package is left to that package", async () => {
  const { packages } = await listedImage({ "app/node_modules/a/jquery.js": JQUERY, "app/public/jquery.js": JQUERY });
  expect(packages).toMatchObject([{ locations: ["/app/public/jquery.js"] }]);
});

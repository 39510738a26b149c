import { expect, test } from "vitest";
import { inventoryOf, summarise } from "../../support/inventory.ts";
import { feed, project, props, references, releasesIn, restored } from "./feeds.ts";

const registries = () => feed({ "A@1.0.0": "", "A@2.0.0": "", "B@1.0.0": "", "Microsoft.NET.Test.Sdk@1.0.0": "" });
const read = (files) => inventoryOf(files, { registries: registries() });
const gapsIn = ({ unchecked }) => unchecked.map(({ file, line }) => `${file}:${line}`);
const when = (condition) => `<PackageReference Include="A" Version="1.0" Condition="${condition}" />\n`;

test.each([
  ["'$(targetframework)' == 'NET8.0'", true],
  ["$(TargetFramework) != net8.0", false],
  ["'$(Unset)' == '' and !('$(Flag)' == 'false' or 'a' == 'b')", true],
  ["'a' == 'a' or 'a' == 'b' and 'a' == 'b'", true],
  ["$(Flag)", true],
  ["$(TargetFramework.StartsWith('net4'))", false],
  ["'$(TargetFramework.Replace('net', '').TrimEnd('0').Trim('.'))' &gt;= 8", true],
  ["$([MSBuild]::IsTargetFrameworkCompatible('$(TargetFramework)', 'netstandard2.0'))", true],
  ["$([MSBuild]::VersionLessThan($(TargetFrameworkVersion), '6.0'))", false],
  ["'$(TargetFrameworkIdentifier)' == '.NETCoreApp'", true],
  ["Exists('..\\app\\APP.csproj') and !Exists('/etc') and HasTrailingSlash('$(MSBuildThisFileDirectory)')", true],
  ["'$(MSBuildProjectName)' == 'App'", true],
  ["'$(Configuration)|$(Platform)' == 'Release|AnyCPU'", true],
  ["'$(Configuration)' == 'Other'", false],
  ["'$(OS)' == 'Windows_NT' and '$(Configuration)' == 'Release'", true],
  ["$([MSBuild]::IsOSPlatform('OSX'))", true],
  ["false and $([System.DateTime]::Now.Year) == 1", false],
])("%s holds in some build: %s", async (condition, holds) => {
  const inventory = await read({
    "App/App.csproj": project(when(condition) + references("B@1.0"), "<Flag>true</Flag>"),
  });
  expect([releasesIn(inventory), inventory.unchecked]).toEqual([holds ? "A@1.0.0 B@1.0.0" : "B@1.0.0", []]);
});

test.each([
  ["'$(Configuration)|$(Platform)' == 'Release|x64'", "<Platforms>AnyCPU;x64</Platforms>"],
  ["'$(Platform)' == 'x86'", `<Platform Condition="'$(Platform)' == ''">x86</Platform>`],
  ["'$(Configuration)' == 'Staging'", "<Configurations>Debug; Staging</Configurations>"],
  ["$(RuntimeIdentifier.StartsWith('win'))", "<RuntimeIdentifiers>linux-x64;win-x64</RuntimeIdentifiers>"],
  ["'$(IsPackable)' != 'true'", "<IsTestProject>true</IsTestProject>"],
  ["'$(UsingMicrosoftNETSdkWeb)|$(OutputType)|$(IsPackable)' == 'true|Exe|false'", "", "Microsoft.NET.Sdk.Web"],
])("%s holds only with %j %s", async (condition, properties, sdk = "Microsoft.NET.Sdk") => {
  const [own, plain] = [
    project(when(condition), properties).replace("Microsoft.NET.Sdk", sdk),
    project(when(condition)),
  ];
  const found = await Promise.all([own, plain].map((text) => restored({ "App.csproj": text }, registries())));
  expect(found).toEqual(["A@1.0.0", ""]);
});

test("a project that can be built in too many ways is partial", async () => {
  const many = Array.from({ length: 200 }, (_, index) => `C${index}`).join(";");
  const text = project(when("'$(Configuration)' == 'C199'"), `<Configurations>${many}</Configurations>`);
  expect(gapsIn(await read({ "App.csproj": text }))).toEqual(["App.csproj:1"]);
});

test.each([
  ["a computed condition", when("$([System.DateTime]::Now.Year) == 1"), "A@1.0.0"],
  ["a broken condition", when("('a' == "), "A@1.0.0"],
  ["a computed version", references("A@$([System.IO.File]::ReadAllText('v'))"), ""],
  ["no version", '<PackageReference Include="A" />', ""],
  ["a computed name", '<PackageReference Include="@(Wanted)" Version="1.0" />', ""],
  ["a missing project", '<ProjectReference Include="../../Gone.csproj" />', ""],
  ["a missing import", '</ItemGroup><Import Project="gone.props" /><ItemGroup>', ""],
  ["a target", `</ItemGroup><Target Name="T"><ItemGroup>${references("A@1.0")}</ItemGroup></Target><ItemGroup>`, ""],
])("%s makes the project partial at its line, and the rest is kept", async (_, items, kept) => {
  const inventory = await read({ "App.csproj": project(items + references("B@1.0")) });
  expect([releasesIn(inventory), gapsIn(inventory)]).toEqual([`${kept} B@1.0.0`.trim(), ["App.csproj:4"]]);
  expect(inventory.projects).toMatchObject([{ coverage: "partial" }]);
});

test("properties are set in order, and items see their last values", async () => {
  const inventory = await read({
    "Directory.Build.props": props(references("A@$(V)"), "<V>1.0</V><W>$(V)</W>"),
    "src/Directory.Build.props": `<Project><Import Project="$([MSBuild]::GetPathOfFileAbove('Directory.Build.props', '$(MSBuildThisFileDirectory)../'))" /></Project>`,
    "src/App/App.fsproj": project(references("B@$(W)"), "<V>2.0</V>"),
  });
  expect(inventory.packages).toMatchObject([
    { name: "A", version: "2.0.0", file: "Directory.Build.props", line: 2, versionProperty: "V" },
    { name: "B", version: "1.0.0", file: "src/App/App.fsproj", line: 4 },
  ]);
});

test.each([
  ["a response file", { "Directory.Build.rsp": "# -p:V=1.0\n-m /p:W=0;V=2.0" }, "<V>1.0</V>"],
  [
    "a custom import",
    { "late.xml": props("", "<V>2.0</V>") },
    "<CustomAfterMicrosoftCommonTargets>late.xml</CustomAfterMicrosoftCommonTargets>",
  ],
])("%s has a say", async (_, files, properties) => {
  expect(await restored({ ...files, "App.csproj": project(references("A@$(V)"), properties) }, registries())).toBe(
    "A@2.0.0",
  );
});

test("a response file may set the framework, and make a project one of tests", async () => {
  const response = { "Directory.Build.rsp": "-p:TargetFramework=net8.0;IsTestProject=true" };
  const { packages, projects } = await read({ ...response, "App.csproj": project(references("A@1.0")) });
  expect([packages, projects]).toMatchObject([[{ name: "A", scope: "development" }], [{ coverage: "complete" }]]);
});

test("a referenced project counts under any name", async () => {
  const files = {
    "App.csproj": project('<ProjectReference Include="x.proj" />'),
    "x.proj": project(references("A@1.0")),
  };
  expect(await restored(files, registries())).toBe("A@1.0.0");
});

test("Update and Remove change the items before them", async () => {
  const targets = props('<PackageReference Update="a" Version="2.0" /><PackageReference Remove="B*" />');
  const files = { "Directory.Build.targets": targets, "App.vbproj": project(references("A@1.0 B@1.0")) };
  expect(await restored(files, registries())).toBe("A@2.0.0");
});

test("Choose takes one branch, wildcards import each file, and a file is imported once", async () => {
  const choice = `<Project><Import Project="../App.csproj" /><Choose>
    <When Condition="false"><ItemGroup>${references("A@1.0")}</ItemGroup></When>
    <When Condition="true"><ItemGroup>${references("A@2.0")}</ItemGroup></When>
    <Otherwise><ItemGroup>${references("B@1.0")}</ItemGroup></Otherwise></Choose></Project>`;
  const app = project('</ItemGroup><Import Project="**\\*.props" /><ItemGroup>');
  expect(await restored({ "App.csproj": app, "build/choice.props": choice }, registries())).toBe("A@2.0.0");
});

test("central versions, overrides and global references", async () => {
  const central = references("A@1.0 Unused@1.0", "PackageVersion") + references("B@1.0", "GlobalPackageReference");
  const inventory = await read({
    "Directory.Packages.props": props(central),
    "One/One.csproj": project('<PackageReference Include="A" />'),
    "Two/Two.csproj": project('<PackageReference Include="A" VersionOverride="2.0" />'),
  });
  expect(releasesIn(inventory)).toBe("A@1.0.0 A@2.0.0 B@1.0.0");
});

test("a project of the old style is complete without MSBuild's own files", async () => {
  const inventory = await read({
    "App.csproj": `<Project xmlns="http://schemas.microsoft.com/developer/msbuild/2003">
      <PropertyGroup><TargetFrameworkVersion>v4.7.2</TargetFrameworkVersion></PropertyGroup>
      <ItemGroup><PackageReference Include="A"><Version>1.0</Version></PackageReference></ItemGroup>
      <Import Project="$(MSBuildToolsPath)\\Microsoft.CSharp.targets" /></Project>`,
  });
  expect([releasesIn(inventory), inventory.projects[0].coverage]).toEqual(["A@1.0.0", "complete"]);
});

test.each([
  [references("Microsoft.NET.Test.Sdk@1.0"), "", "development"],
  ["", "<IsTestProject>true</IsTestProject>", "development"],
  [references("Microsoft.NET.Test.Sdk@1.0"), "<IsTestProject>false</IsTestProject>", "production"],
])("a test project is development: %j %j", async (items, properties, scope) => {
  const inventory = await read({ "App.csproj": project(references("A@1.0") + items, properties) });
  expect(summarise(inventory)).toContain(`A@1.0.0 ${scope} direct`);
});

test("a broken import is an error in that file", async () => {
  const { diagnostics } = await read({ "Directory.Build.props": "<Project>\n<a>", "App.csproj": project("") });
  expect(diagnostics).toMatchObject([{ level: "error", file: "Directory.Build.props", line: 2 }]);
});

test("a property that doubles without end is unknown", async () => {
  const inventory = await read({
    "App.csproj": project(references("A@$(V)"), `<V>1</V>${"<V>$(V)$(V)</V>".repeat(99)}`),
  });
  expect(gapsIn(inventory)).toEqual(["App.csproj:4"]);
});

test("each project names the shared files that decide it, and the solution that lists it", async () => {
  const { projects } = await read({
    "All.sln": 'Project("{0}") = "One", "One\\One.csproj", "{1}"',
    "Directory.Build.props": props(references("A@1.0")),
    "One/One.csproj": project(""),
    "Two/Two.csproj": project(""),
  });
  expect(projects).toMatchObject([
    { build: "All.sln", inputs: ["One/One.csproj", "Directory.Build.props"] },
    { build: "Two/Two.csproj", inputs: ["Two/Two.csproj", "Directory.Build.props"] },
  ]);
});

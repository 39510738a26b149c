import { always, type Manager, run, type Steps, type VersionChange } from "../manager.ts";

/** A direct reference wins over any that a dependency makes. */
function addPackage({ name, to }: VersionChange): Steps {
  return run("dotnet add package", name, { option: "--version", value: to });
}

export const nuget: Manager = { ...always(addPackage), relock: ["dotnet restore --force-evaluate"] };

export const nugetConfig: Manager = always(({ name, to }) => ({
  edit: `Update-Package ${name} -Version ${to}`,
  note: "Run this in Visual Studio's Package Manager Console, which also updates the project's references.",
}));

/** `dotnet add package` would put a number in place of a property. */
export const msbuild: Manager = always((change) => {
  const { versionProperty: property, to } = change;
  if (!property) return addPackage(change);
  return { edit: `<${property}>${to}</${property}>`, note: "Change this property where it is set." };
});

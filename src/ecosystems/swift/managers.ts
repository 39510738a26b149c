import { nameOf } from "../../files/paths.ts";
import { always, type Manager, repin, run } from "../manager.ts";

export const swift: Manager = always(({ name, to }) => ({
  ...run("swift package update", nameOf(name).toLowerCase()),
  note: `Package.swift must allow ${to}.`,
}));

export const packageSwift: Manager = repin(
  ({ name, to }) => `.package(url: "https://${name}", exact: "${to}")`,
  "swift package resolve",
);

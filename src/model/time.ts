import { UsageError } from "./errors.ts";

export const DAY_MS = 86_400_000;

const UNIT_MS = new Map([
  ["s", 1000],
  ["m", 60_000],
  ["h", 3_600_000],
  ["d", DAY_MS],
]);

/** Milliseconds, from a duration such as `7d`. */
export function parseDuration(text: string): number {
  const [, amount, unit = ""] = /^(\d+(?:\.\d+)?)([smhd])$/.exec(text.trim()) ?? [];
  const unitMs = UNIT_MS.get(unit);
  if (unitMs === undefined) {
    throw new UsageError("invalid-option", `"${text}" is not a duration. Give a number and s, m, h or d, such as 7d.`);
  }
  return Number(amount) * unitMs;
}

/** `YYYY-MM-DD`, in UTC. */
export function dayOf(time: Date): string {
  return time.toISOString().slice(0, 10);
}

/** False for a day that the calendar lacks, which `Date` would roll over. */
export function isDay(text: string): boolean {
  const time = new Date(`${text}T00:00:00Z`);
  return !Number.isNaN(time.getTime()) && dayOf(time) === text;
}

/** An ISO 8601 time, or null. */
export function timeOf(text: string | undefined): string | null {
  const time = Date.parse(text ?? "");
  return Number.isNaN(time) ? null : new Date(time).toISOString();
}

/** The day that falls `days` after a day or a time. */
export function dayAfter(from: string, days: number): string {
  return dayOf(new Date(Date.parse(from) + days * DAY_MS));
}

export function daysBetween(from: string, to: string): number {
  return (Date.parse(to) - Date.parse(from)) / DAY_MS;
}

/** The day that a timestamp starts with. Null for the year 1, which some publishers write for "unset". */
export function dayIn(time: unknown): string | null {
  return (typeof time === "string" && /^[12]\d{3}-\d\d-\d\d/.exec(time)?.[0]) || null;
}

/** `2026-08-07 at 14:30 UTC`, from an ISO 8601 time in UTC. */
export function minuteIn(time: string): string {
  return `${time.slice(0, 16).replace("T", " at ")} UTC`;
}

// How a `data` prior says what its file means.
import { oneLineJson } from "../../text/json";
import { folded } from "../wording";
import type { LineTest } from "./line-tests";

const rateRoles = ["rate", "failureRate"] as const;
const countRoles = ["successes", "failures", "trials"] as const;
export const outcomeRoles = ["successes", "failures", ...rateRoles] as const;
export type NumberRole = (typeof rateRoles)[number] | (typeof countRoles)[number] | "weight";
export type Role = NumberRole | "arm";

/** The header of each role. A count may instead be a test, and `trials` one number for every line. */
export interface Columns {
  arm?: string;
  rate?: string;
  failureRate?: string;
  successes?: string | LineTest;
  failures?: string | LineTest;
  trials?: string | number | LineTest;
  weight?: string;
}

/** The keys of a prior that decide which arms its file gives. */
export interface DataQuery {
  where?: LineTest;
  columns: Columns;
  totals?: boolean;
  runningTotals?: boolean;
}

/** Writes each key as it stands in a spec: `"columns": { "rate": "ctr" }`, and so on. */
export function writtenKeys(keys: object): string[] {
  return Object.entries(keys).map(([key, value]) => `"${key}": ${oneLineJson(value)}`);
}

/** "Failure rate (%)" and "failure_rate" are both "failurerate". */
export function headerName(cell: string): string {
  return folded(cell).replace(/^#|[([]?(in)?(%|percent|pct)[)\]]?:?$|:$/g, "");
}

export const isRateRole = (role: string): boolean => rateRoles.some((rate) => rate === role);
export const isCountRole = (role: string): boolean => countRoles.some((count) => count === role);
export const isTest = (source: Columns[Role]): source is LineTest => typeof source === "object";
export const hasTests = (columns: Columns): boolean => Object.values(columns).some(isTest);

export function headersIn(source: Columns[Role]): string[] {
  return typeof source === "string" ? [source] : isTest(source) ? Object.keys(source) : [];
}

export function headersOf({ columns, where }: DataQuery): string[] {
  return [...new Set([...Object.values(columns), where].flatMap(headersIn))];
}

/** Tests may share a header with any other key. */
export function repeatsHeader(columns: Columns): boolean {
  const headers = Object.values(columns).filter((source) => typeof source === "string");
  return new Set(headers).size < headers.length;
}

/**
 * The columns to use under a header with these names, or undefined if it lacks any that is needed.
 * To those that the user named, it adds columns called after their roles, as far as they say more.
 */
export function completeColumns(query: DataQuery, names: string[]): Columns | undefined {
  if (!headersOf(query).every((header) => names.includes(headerName(header)))) return;
  const columns = { ...query.columns };
  if (hasTests(columns) && !columns.arm) return;
  const taken = headersOf({ columns }).map(headerName);
  const add = (roles: readonly NumberRole[]): void => {
    for (const role of roles) {
      if (names.includes(headerName(role)) && !taken.includes(headerName(role))) columns[role] ??= role;
    }
  };
  const hasRate = (): boolean => Object.keys(columns).some(isRateRole);
  const counts = (): number => Object.keys(columns).filter(isCountRole).length;

  if (counts() < 2) add(hasRate() ? ["trials"] : countRoles);
  if (isLog(columns)) return columns;
  if (!hasRate() && (counts() < 2 || Object.keys(query.columns).length === 0)) add(rateRoles);
  if (counts() >= 2) return columns;
  if (!hasRate()) return;
  // One of these alone adds nothing to a rate.
  delete columns.successes;
  delete columns.failures;
  return columns;
}

/** Whether each line is one trial of its arm, or with a `weight`, so many trials with one outcome. */
export function isLog(columns: Columns): boolean {
  const keys = Object.keys(columns).filter((key) => key !== "weight");
  return !!columns.arm && !!(columns.successes ?? columns.failures) && keys.length === 2;
}

export const hasTrials = ({ trials, successes, failures }: Columns): boolean => !!(trials ?? successes ?? failures);

// Which column of a `data` prior's file holds what.
import { folded } from "../wording";

const rateRoles = ["rate", "failureRate"] as const;
const countRoles = ["successes", "failures", "trials"] as const;
export type NumberRole = (typeof rateRoles)[number] | (typeof countRoles)[number];
export type Role = NumberRole | "arm";

/** The header of each role. `trials` may instead be one number for every line. */
export type Columns = Partial<Record<Exclude<Role, "trials">, string> & { trials: string | number }>;

/** "Failure rate (%)" and "failure_rate" are both "failurerate". */
export function headerName(cell: string): string {
  return folded(cell).replace(/^#|[([]?(in)?(%|percent|pct)[)\]]?:?$|:$/g, "");
}

export const isRateRole = (role: string): boolean => rateRoles.some((rate) => rate === role);
const isCountRole = (role: string): boolean => countRoles.some((count) => count === role);

/**
 * The columns to use under a header with these names, or undefined if it lacks any that is needed.
 * To those that the user named, it adds columns called after their roles, as far as they say more.
 */
export function completeColumns(named: Columns, names: string[]): Columns | undefined {
  const taken = Object.values(named).flatMap((header) => (typeof header === "string" ? headerName(header) : []));
  if (!taken.every((name) => names.includes(name))) return;
  const columns = { ...named };
  const add = (roles: readonly NumberRole[]): void => {
    for (const role of roles) {
      if (names.includes(headerName(role)) && !taken.includes(headerName(role))) columns[role] ??= role;
    }
  };
  const hasRate = (): boolean => Object.keys(columns).some(isRateRole);
  const counts = (): number => Object.keys(columns).filter(isCountRole).length;

  if (counts() < 2) add(hasRate() ? ["trials"] : countRoles);
  if (!hasRate() && (counts() < 2 || Object.keys(named).length === 0)) add(rateRoles);
  if (counts() >= 2) return columns;
  if (!hasRate()) return columns.arm && (columns.successes || columns.failures) ? columns : undefined;
  // One of these alone adds nothing to a rate.
  delete columns.successes;
  delete columns.failures;
  return columns;
}

/** Whether each line is one trial of its arm. */
export function isLog(columns: Columns): boolean {
  return columns.arm !== undefined && Object.keys(columns).length === 2 && !Object.keys(columns).some(isRateRole);
}

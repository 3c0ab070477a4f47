// Which column of a `data` prior's file holds what.
import { record } from "../shapes/record";
import { number, text } from "../shapes/scalars";
import { refined, type Shape, withHints } from "../shapes/shape";
import { headerName } from "./layout";

const rateRoles = ["rate", "failureRate"] as const;
const countRoles = ["successes", "failures", "trials"] as const;
export type NumberRole = (typeof rateRoles)[number] | (typeof countRoles)[number];
export type Role = NumberRole | "arm";

/** The header of each role. `trials` may instead be one number for every line. */
export type Columns = Partial<Record<Exclude<Role, "trials">, string> & { trials: string | number }>;

export const isRateRole = (role: string): boolean => rateRoles.some((rate) => rate === role);
const isCountRole = (role: string): boolean => countRoles.some((count) => count === role);

const trialsOfAll = number({ whole: true, min: 1 });
const trials: Shape<string | number> = {
  takes: `text, or ${trialsOfAll.takes}`,
  hints: text.hints,
  read: (node, reading) => (node.type === "number" ? trialsOfAll : text).read(node, reading),
};

export const columnKeys = record<Required<Columns>>("the columns", {
  arm: {
    shape: text,
    help: "The header above the names of arms. Lines with the same name are summed, and without `trials`, each is one trial.",
  },
  rate: { shape: text, help: "The header above each arm's success rate." },
  failureRate: { shape: text, help: "The header above each arm's failure rate." },
  successes: { shape: text, help: "The header above the successes. They need not be whole." },
  failures: { shape: text, help: "The header above the failures. They need not be whole." },
  trials: { shape: trials, help: "The header above the counts of trials, or one count for every line." },
});

export const columnsShape = withHints(
  refined({ ...columnKeys, takes: "other names for the headers" }, ({ values, sound }, node, reading) => {
    const headers = Object.values(values);
    if (new Set(headers).size < headers.length) return reading.report(node, "Give each key a header of its own.");
    return sound ? values : undefined;
  }),
  { defaultSnippets: [{ label: "other headers", bodyText: '{ "trials": "${1:sent}", "failures": "${2:lost}" }' }] },
);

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

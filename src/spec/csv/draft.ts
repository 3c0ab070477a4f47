// A prior's keys while New Experiment from CSV settles them, and how it puts them in words.
import { sort } from "d3-array";
import { type Columns, type DataQuery, isRateRole, isTest, outcomeRoles, type Role } from "./columns";
import { type CellValue, describeTest, type LineTest } from "./line-tests";

/** The keys of the prior, as far as they are settled. */
export type Draft = DataQuery & { fit?: "empirical" };

export type DraftKey = Role | "where";

export const keyNames: Record<DraftKey, string> = {
  arm: "Arm",
  successes: "Successes",
  failures: "Failures",
  trials: "Trials",
  rate: "Success rate",
  failureRate: "Failure rate",
  weight: "Weight",
  where: "Only lines where",
};

export const sourceOf = (draft: Draft, key: DraftKey): Columns[Role] =>
  key === "where" ? draft.where : draft.columns[key];

export function testOf(draft: Draft, key: DraftKey): LineTest | undefined {
  const source = sourceOf(draft, key);
  return isTest(source) ? source : undefined;
}

/** A header leaves any key that had it, and a rate and counts of outcomes take each other's place. */
export function withSource(draft: Draft, key: DraftKey, source: Columns[Role]): Draft {
  const where = key === "where" ? (source as LineTest | undefined) : draft.where;
  const isOutcome = (role: string): boolean => outcomeRoles.some((outcome) => outcome === role);
  const yields = (role: string, other: Columns[Role]): boolean =>
    role === key ||
    (typeof source === "string" && source === other) ||
    (source !== undefined && isOutcome(key) && isOutcome(role) && (isRateRole(key) || isRateRole(role)));
  const columns = Object.entries(draft.columns).filter(([role, other]) => !yields(role, other));
  if (key !== "where" && source !== undefined) columns.push([key, source]);
  const order = Object.keys(keyNames);
  return { columns: Object.fromEntries(sort(columns, ([role]) => order.indexOf(role))), ...(where && { where }) };
}

/** A cell becomes a number only where that loses nothing of the text, as it would of 007. */
export const valueOf = (cell: string): CellValue =>
  String(Number(cell)) === cell && Number.isFinite(Number(cell)) ? Number(cell) : cell;

export function describeQuery({ columns, where, totals, runningTotals }: DataQuery): string {
  const parts = Object.entries(columns).map(([role, source]) => `${keyNames[role as Role]}: ${describeSource(source)}`);
  if (where) parts.push(`where ${describeSource(where)}`);
  if (runningTotals !== undefined) parts.push(runningTotals ? "running totals" : "lines summed");
  if (totals !== undefined) parts.push(totals ? "total left out" : "no line is a total");
  return parts.join(" · ");
}

export function describeSource(source: Columns[Role]): string {
  return isTest(source) ? describeTest(source) : String(source);
}

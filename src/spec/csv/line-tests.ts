// A test of a line, as `where` and `columns` take it.
import { joined } from "../wording";
import { isBlank, truthOf } from "./numbers";

export type CellValue = string | number | boolean;

export interface CellRule {
  below?: number;
  atLeast?: number;
  not?: CellTest;
}

export type CellTest = CellValue | CellValue[] | CellRule;

/** What the cell under each header must be. */
export type LineTest = Record<string, CellTest>;

interface TestedCell {
  text: string;
  /** Returns NaN if the cell is no number. */
  number(): number;
}

const isRule = (test: CellTest): test is CellRule => typeof test === "object" && !Array.isArray(test);

/** Letter case does not count, as spreadsheets change it. */
export const comparable = (text: string): string => text.trim().normalize("NFKC").toLowerCase();

export function passes(cell: TestedCell, test: CellTest): boolean {
  if (test === "") return isBlank(cell.text);
  if (typeof test === "string") return comparable(cell.text) === comparable(test);
  if (typeof test === "number") return cell.number() === test;
  if (typeof test === "boolean") return truthOf(cell.text) === test;
  if (Array.isArray(test)) return test.some((value) => passes(cell, value));
  return (
    (test.below === undefined || cell.number() < test.below) &&
    (test.atLeast === undefined || cell.number() >= test.atLeast) &&
    (test.not === undefined || !passes(cell, test.not))
  );
}

export function valuesNamedBy(test: CellTest): CellValue[] {
  if (!isRule(test)) return [test].flat();
  return test.not === undefined ? [] : valuesNamedBy(test.not);
}

export function hasBounds(test: CellTest | undefined): boolean {
  return test !== undefined && isRule(test) && ((test.below ?? test.atLeast) !== undefined || hasBounds(test.not));
}

export const oneOrList = (values: CellValue[]): CellTest => (values.length === 1 ? values[0] : values);

export function partOf(test: LineTest, header: string): CellTest | undefined {
  return Object.hasOwn(test, header) ? test[header] : undefined;
}

/** Adds to what a test says of one header: values join its list, and bounds join its other bounds. */
export function withPart(test: LineTest = {}, header: string, part: CellTest): LineTest {
  return { ...test, [header]: merged(partOf(test, header), part) };
}

function merged(old: CellTest | undefined, part: CellTest): CellTest {
  if (old === undefined) return part;
  if (!isRule(old) && !isRule(part)) return oneOrList([...new Set([old, part].flat())]);
  if (!isRule(old) || !isRule(part)) return part;
  return { ...old, ...part, ...(part.not !== undefined && { not: merged(old.not, part.not) }) };
}

/** Puts a test in words, as in "method is GET and ms is below 300". */
export function describeTest(test: LineTest): string {
  return joined(
    Object.entries(test).map(([header, part]) => `${header} is ${describePart(part)}`),
    "and",
  );
}

export function describePart(test: CellTest): string {
  if (!isRule(test)) return joined([test].flat().map((value) => (value === "" ? "blank" : String(value))));
  const { atLeast, below, not } = test;
  const isCompound = not !== undefined && typeof not === "object" && Object.keys(not).length > 1;
  const rules = [
    atLeast !== undefined && `at least ${atLeast}`,
    below !== undefined && `below ${below}`,
    not !== undefined && (isCompound ? `not (${describePart(not)})` : `not ${describePart(not)}`),
  ];
  return joined(
    rules.filter((rule) => rule !== false),
    "and",
  );
}

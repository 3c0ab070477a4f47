// A `data` prior's file: one measured arm on each line.
import type { DataDescription } from "../../engine/priors/description";
import type { Span } from "../experiment";
import type { Reading } from "../reading";
import { record } from "../shapes/record";
import { text } from "../shapes/scalars";
import { refined, withHints } from "../shapes/shape";
import { tidied } from "../sweep";
import { joined, quoted } from "../wording";
import { isPercentHeader, readNumbers, type WrittenNumber } from "./numbers";
import { columnOf, type Complain, complaintsAbout, headerName, type CsvLine, readTable, type CsvTable } from "./table";

const rateRoles = ["rate", "failureRate"] as const;
const countRoles = ["successes", "failures", "trials"] as const;
type Role = (typeof rateRoles)[number] | (typeof countRoles)[number];
type ByRole<T> = Partial<Record<Role, T>>;
type Arms = Pick<DataDescription, "rates" | "trials">;

const summaryTitle = /^((grand )?totals?|sum|average|mean):?$/i;

export const columnKeys = record<Record<Role, string>>("the columns", {
  rate: { shape: text, help: "The header above each arm's success rate." },
  failureRate: { shape: text, help: "The header above each arm's failure rate." },
  successes: { shape: text, help: "The header above each arm's count of successes." },
  failures: { shape: text, help: "The header above each arm's count of failures." },
  trials: { shape: text, help: "The header above each arm's count of trials." },
});

export const columnsShape = withHints(
  refined({ ...columnKeys, takes: "other names for the headers" }, ({ values, sound }, node, reading) => {
    const headers = Object.values(values);
    if (new Set(headers).size < headers.length) return reading.report(node, "Give each key a header of its own.");
    return sound ? values : undefined;
  }),
  { defaultSnippets: [{ label: "other headers", bodyText: '{ "trials": "${1:sent}", "failures": "${2:lost}" }' }] },
);

/** The description of a `data` prior with these keys. */
export function readData(
  { file = "", columns = {}, fit }: { file?: string; columns?: ByRole<string>; fit?: DataDescription["fit"] },
  span: Span,
  reading: Reading,
): DataDescription | undefined {
  const arms = reading.readFile(file, span, JSON.stringify(columns), (bytes) => {
    const complain = complaintsAbout(file, span, reading);
    const headers = headersToSeek(columns);
    const table = readTable(
      bytes,
      { matches: (names) => suffices(headers, columns, names), advice: adviceOn(columns) },
      complain,
    );
    return table && armsOf(table, headers, complain);
  });
  return arms && { type: "data", fit: fit ?? (arms.trials ? "beta" : "empirical"), ...arms };
}

/** Those that the user named, and the usual ones only as far as those do not suffice. */
function headersToSeek(columns: ByRole<string>): [Role, string][] {
  const named = Object.entries(columns) as [Role, string][];
  const usual =
    named.length === 0 ? [...rateRoles, ...countRoles] : areEnough(named.map(([role]) => role)) ? [] : countRoles;
  const isFree = (role: Role): boolean => named.every((pair) => pair[0] !== role && headerName(pair[1]) !== role);
  return [...named, ...usual.filter(isFree).map((role): [Role, string] => [role, role])];
}

function areEnough(roles: Role[]): boolean {
  return (
    rateRoles.some((role) => roles.includes(role)) || countRoles.filter((role) => roles.includes(role)).length >= 2
  );
}

function suffices(headers: [Role, string][], columns: ByRole<string>, names: string[]): boolean {
  const found = headers.filter(([, header]) => names.includes(headerName(header))).map(([role]) => role);
  return areEnough(found) && Object.keys(columns).every((role) => found.includes(role as Role));
}

function adviceOn(columns: ByRole<string>): string {
  const named = Object.values(columns).map(quoted);
  const needs = "It needs `rate` or `failureRate`, or two of `successes`, `failures` and `trials`";
  return named.length > 0
    ? `${needs}, and \`columns\` asks for ${joined(named, "and")}.`
    : `${needs}. Name other headers with \`columns\`, as in { "failureRate": "loss" } or { "trials": "sent", "failures": "lost" }.`;
}

function armsOf(table: CsvTable, headers: [Role, string][], complain: Complain): Arms | undefined {
  const isCount = (role: Role): boolean => countRoles.some((count) => count === role);
  const present = headers
    .map(([role, header]) => ({ role, index: columnOf(table, header, complain) }))
    .filter(({ index }) => index >= 0);
  const hasCounts = present.filter(({ role }) => isCount(role)).length >= 2;
  const columns = present
    .filter(({ role }) => hasCounts || !isCount(role))
    .map((column) => ({ ...column, bounds: isCount(column.role) ? { whole: true, min: 0 } : { min: 0, max: 1 } }));
  const misnamed = columns.find(({ role, index }) => isCount(role) && isPercentHeader(table.header.cells[index]));
  if (misnamed) {
    const header = quoted(table.header.cells[misnamed.index]);
    return complain(
      table.header.number,
      `${header} holds no counts. Name it as \`rate\` or \`failureRate\` in \`columns\`.`,
    );
  }
  const summary = [table.lines[0], ...table.lines.slice(-3)].find(({ cells }) =>
    summaryTitle.test(cells.find(Boolean)!),
  );
  if (summary) return complain(summary.number, "this looks like a summary of the other lines, not an arm. Remove it.");
  const split = columns.filter(({ role }) => !isCount(role)).flatMap(({ index }) => lineSplitAt(table, index) ?? []);
  if (split.length > 0)
    return complain(split[0].number, "a decimal comma seems to split its rate in two. Write a point, or quote it.");
  const numbers = readNumbers(table, columns, complain);
  if (!numbers) return;
  const total = lineOfTotals(numbers.filter((_, position) => isCount(columns[position].role)));
  if (total !== undefined) {
    const message = "its counts are the sums of all the others. Remove it or, if it is an arm, move it to the middle.";
    return complain(table.lines[total].number, message);
  }
  const arms = table.lines.map(({ number }, line) => {
    const cells: ByRole<WrittenNumber> = {};
    columns.forEach(({ role }, position) => (cells[role] = numbers[position][line]));
    return armOf(cells, (message) => complain(number, message));
  });
  if (!arms.every((arm) => arm !== undefined)) return;
  const rates = arms.map(({ rate }) => rate);
  return hasCounts ? { rates, trials: arms.map(({ trials }) => trials!) } : { rates };
}

/** The 05 of an unquoted 0,05 can spill into a column that is empty, and leave only a spare comma to show it. */
function lineSplitAt({ header, lines, separator }: CsvTable, column: number): CsvLine | undefined {
  if (separator !== ",") return;
  return lines.find(
    ({ cells }) => cells.length > header.cells.length && /^\d+,\d+%?$/.test(`${cells[column]},${cells[column + 1]}`),
  );
}

/** The first or last line, if each of its counts adds up its column. With few lines, chance could do that. */
function lineOfTotals(counts: WrittenNumber[][]): number | undefined {
  const lines = counts[0]?.length ?? 0;
  if (lines < 5) return;
  const sums = counts.map((column) => column.reduce((sum, { value }) => sum + value, 0));
  return [0, lines - 1].find((line) => counts.every((column, position) => 2 * column[line].value === sums[position]));
}

/** Counts say more than a rate, so they are used where a line has both; but all of its cells must agree. */
function armOf(
  cells: ByRole<WrittenNumber>,
  complain: (message: string) => undefined,
): { rate: number; trials?: number } | undefined {
  const { rate, failureRate } = cells;
  const claims = [rate, failureRate && { ...failureRate, value: tidied(1 - failureRate.value) }].filter(
    (claim) => !!claim,
  );
  let trials: number | undefined;
  if (cells.successes || cells.failures) {
    trials = cells.trials?.value ?? cells.successes!.value + cells.failures!.value;
    const successes = cells.successes?.value ?? trials - cells.failures!.value;
    if (trials === 0) return complain("an arm with no trials says nothing. Remove the line.");
    if (successes < 0 || successes > trials) {
      return complain(`there are more ${successes < 0 ? "failures" : "successes"} than the ${trials} trials.`);
    }
    if (cells.failures && successes + cells.failures.value !== trials) {
      return complain(`${successes} successes and ${cells.failures.value} failures do not add up to ${trials} trials.`);
    }
    claims.unshift({ value: successes / trials, rounding: 0 });
  }
  const [first] = claims;
  const other = claims.find(({ value, rounding }) => Math.abs(value - first.value) > rounding + first.rounding + 1e-12);
  if (!other) return { rate: first.value, trials };
  return complain(
    `its columns give success rates of both ${tidied(first.value)} and ${other.value}. Say which to use with \`columns\`.`,
  );
}

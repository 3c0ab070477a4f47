// The successes and trials of each line.
import { counted } from "../../text/numbers";
import { tidied } from "../sweep";
import { joined, quoted } from "../wording";
import { type DataQuery, hasTests, isLog, isTest, type NumberRole, writtenKeys } from "./columns";
import type { Complain, Remedy } from "./complaints";
import type { DataLines } from "./data-lines";
import { oneOrList, withPart } from "./line-tests";
import { inQuotes, type NamedLine, noteOn } from "./notes";
import { exactCell, isBlank, isMissing, type NumberCell, type WrittenNumber } from "./numbers";

/** The cells of one column that may be missing data. */
interface Gaps {
  line: number;
  count: number;
  texts: Set<string>;
}

type LineCells = Partial<Record<NumberRole, WrittenNumber>>;

const [none, once] = [exactCell(0), exactCell(1)];
/** This leaves room for the noise of binary arithmetic. */
const slack = 1e-12;

/**
 * Visits each line that counts, and returns notes, or undefined if any line has a problem.
 * A rate alone is given as the successes, with no trials.
 */
export function countLines(
  lines: DataLines,
  summaries: Set<number>,
  query: DataQuery,
  complain: Complain,
  visit: (place: number, successes: number, trials: number) => void,
): string[] | undefined {
  const { numbers, names, cells, misfits } = lines;
  const { columns } = query;
  const used = Object.entries(cells) as [NumberRole, NumberCell[]][];
  const trialsOfAll = isLog(columns) ? 1 : typeof columns.trials === "number" ? columns.trials : undefined;
  const countsTrials = cells.trials || (cells.successes && cells.failures);
  // One line may be a view and another its purchase, so only an arm's sums can be compared.
  const isSplit = hasTests(columns) && !!cells.trials && !cells.successes !== !cells.failures;
  const outcome = isLog(columns) && cells.failures ? "failures" : "successes";
  const blankIsNone = !cells[outcome]?.some(({ value }, place) => value === 0 && !summaries.has(place));
  const untried: NamedLine[] = [];
  const gaps = new Map<NumberRole | "arm", Gaps>();
  let blanks = 0;
  let sound = true;

  const fault = (line: number, message: string): void => void ((sound = false), complain(line, message));
  const gap = (role: NumberRole | "arm", line: number, text: string): void => {
    if (!gaps.has(role)) gaps.set(role, { line, count: 0, texts: new Set() });
    gaps.get(role)!.count++;
    gaps.get(role)!.texts.add(text);
  };
  numbers.forEach((line, place) => {
    if (summaries.has(place)) return;
    if (misfits.has(line)) return fault(line, misfits.get(line)!);
    const isEmpty = ([, column]: (typeof used)[number]): boolean => isMissing(column[place].text ?? "");
    const hasNoOutcomes = !cells.successes?.[place].value && !cells.failures?.[place].value;
    if (countsTrials && hasNoOutcomes && (cells.trials?.[place].value === 0 || used.every(isEmpty))) {
      return void untried.push({ line, name: names[place] });
    }
    const written: LineCells = {};
    for (const [role, column] of used) {
      const { text, problem } = (written[role] = column[place]);
      if (!problem) continue;
      if (text === undefined || !isMissing(text)) return fault(line, problem());
      if (!isBlank(text) || role !== outcome || !blankIsNone) return gap(role, line, text);
      written[role] = none;
      blanks++;
    }
    const { successes, failures, weight = once } = written;
    if (isTest(columns.successes) && isTest(columns.failures) && successes!.value && failures!.value) {
      return fault(line, "this line passes the tests of both `successes` and `failures`.");
    }
    const trials = written.trials?.value ?? trialsOfAll ?? (successes && exactly(successes.value + failures!.value));
    if ((trials === 0 && hasNoOutcomes) || weight.value === 0) return void untried.push({ line, name: names[place] });
    const count = isSplit ? (successes?.value ?? trials! - failures!.value) : successesOf(written, trials);
    if (typeof count === "string") return fault(line, count);
    if (columns.arm && !names[place]) return gap("arm", line, "");
    visit(place, count * weight.value, (trials ?? 0) * weight.value);
  });
  for (const [role, found] of gaps) complainOfGaps(role, found, role === outcome, query, complain);
  if (!sound || gaps.size > 0) return;
  return [
    ...noteOn(untried, (lines) => `left out ${lines} with no trials`),
    ...(blanks > 0
      ? [`took ${counted(blanks, "blank cell")} under ${inQuotes(String(columns[outcome]))} as none.`]
      : []),
  ];
}

function complainOfGaps(
  role: NumberRole | "arm",
  { line, count, texts }: Gaps,
  isOutcome: boolean,
  { columns, where }: DataQuery,
  complain: Complain,
): void {
  const header = columns[role] as string;
  const [first] = texts;
  const kind = role === "arm" ? "a name" : "a number";
  const what = first
    ? `${quoted(first)} under ${quoted(header)} is not a number`
    : `the cell under ${quoted(header)} is empty`;
  const others =
    count > 1 ? `, and ${counted(count - 1, "more line")} ${count > 2 ? "lack" : "lacks"} ${kind} there` : "";
  const doubt =
    isOutcome && isBlank(first) ? " The column also writes none as 0 or no, so this may be missing data." : "";
  const not = oneOrList([...new Set([...texts].map((text) => (isBlank(text) ? "" : text)))]);
  const remedies: Remedy[] = [{ meaning: "Leave such lines out", keys: { where: withPart(where, header, { not }) } }];
  if (isOutcome && isLog(columns)) {
    remedies.push({ meaning: "Count them as none", keys: { columns: { ...columns, [role]: { [header]: true } } } });
  }
  const ways = remedies.map(({ meaning, keys }) => `${meaning.toLowerCase()} with ${writtenKeys(keys)}`);
  const fill = role === "arm" ? "Name its arm" : "Fill it in";
  complain(line, `${what}${others}.${doubt} ${joined([fill, ...ways], "or")}.`, { remedies });
}

/**
 * A line's successes, or as text, why it has none. Without `trials`, that is its rate.
 * Counts say more than a rate, so they are used where a line has both; but all of its cells must agree.
 */
function successesOf(cells: LineCells, trials: number | undefined): number | string {
  const { rate, failureRate, successes, failures } = cells;
  const claims = [rate, failureRate && { ...failureRate, value: tidied(1 - failureRate.value) }].filter(
    (claim) => !!claim,
  );
  if (trials === undefined) return disagreement(claims) ?? claims[0].value;
  if (!successes && !failures) return disagreement(claims) ?? countBehind(claims[0], trials);

  if (!Number.isInteger(trials)) return `its successes and failures add up to ${trials}, but trials must be whole.`;
  const count = successes?.value ?? (trials === failures!.value ? 0 : exactly(trials - failures!.value, trials));
  if (count < 0 || count > trials) {
    return `there are more ${count < 0 ? "failures" : "successes"} than the ${trials} trials.`;
  }
  if (successes && failures && exactly(count + failures.value, trials) !== trials) {
    return `${count} successes and ${failures.value} failures do not add up to ${trials} trials.`;
  }
  return disagreement([{ value: count / trials, rounding: 0 }, ...claims]) ?? count;
}

/** A sum of counts, without the noise that adding fractions leaves. */
export function exactly(count: number, scale = count): number {
  return Number.isInteger(count) ? count : tidied(count, scale);
}

/** The whole count that gives this rate as it was rounded, if there is one: 0.33 of 3 is 1. */
function countBehind({ value, rounding }: WrittenNumber, trials: number): number {
  const whole = Math.round(value * trials);
  return Math.abs(whole / trials - value) <= rounding + slack ? whole : exactly(value * trials, trials);
}

function disagreement([first, ...others]: WrittenNumber[]): string | undefined {
  const other = others.find(({ value, rounding }) => Math.abs(value - first.value) > rounding + first.rounding + slack);
  if (!other) return;
  return `its columns give success rates of both ${tidied(first.value)} and ${other.value}. Say which to use with \`columns\`.`;
}

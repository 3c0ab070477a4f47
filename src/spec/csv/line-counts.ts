// The successes and trials of each line.
import { counted } from "../../text/numbers";
import { joined, quoted } from "../wording";
import { type DataQuery, hasTests, isLog, isTest, type NumberRole, writtenKeys } from "./columns";
import type { Complain, Remedy } from "./complaints";
import { exactly, type LineCells, successesOf } from "./counts";
import type { DataLines } from "./data-lines";
import { oneOrList, withPart } from "./line-tests";
import { inQuotes, type NamedLine, noteOn } from "./notes";
import { exactCell, isBlank, isMissing, type NumberCell } from "./numbers";

/** The cells of one column that may be missing data. */
interface Gaps {
  line: number;
  count: number;
  texts: Set<string>;
}

const none = exactCell(0);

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
    const { successes, failures } = written;
    if (isTest(columns.successes) && isTest(columns.failures) && successes!.value && failures!.value) {
      return fault(line, "this line passes the tests of both `successes` and `failures`.");
    }
    const trials = written.trials?.value ?? trialsOfAll ?? (successes && exactly(successes.value + failures!.value));
    if (trials === 0 && hasNoOutcomes) return void untried.push({ line, name: names[place] });
    const count = isSplit ? (successes?.value ?? trials! - failures!.value) : successesOf(written, trials);
    if (typeof count === "string") return fault(line, count);
    if (columns.arm && !names[place]) return gap("arm", line, "");
    visit(place, count, trials ?? 0);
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
  const remedies: Remedy[] = [
    {
      meaning: "Leave such lines out",
      keys: {
        where: withPart(where, header, {
          not: oneOrList([...new Set([...texts].map((text) => (isBlank(text) ? "" : text)))]),
        }),
      },
    },
  ];
  if (isOutcome && isLog(columns)) {
    remedies.push({ meaning: "Count them as none", keys: { columns: { ...columns, [role]: { [header]: true } } } });
  }
  const ways = remedies.map(({ meaning, keys }) => `${meaning.toLowerCase()} with ${writtenKeys(keys)}`);
  const fill = role === "arm" ? "Name its arm" : "Fill it in";
  complain(line, `${what}${others}.${doubt} ${joined([fill, ...ways], "or")}.`, { remedies });
}

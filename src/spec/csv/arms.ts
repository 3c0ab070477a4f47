// A `data` prior's file: a line for each measured arm, or a log whose lines are summed by arm.
import { limits, pastLimit } from "../limits";
import { quoted } from "../wording";
import { type Columns, completeColumns, isLog, headerName } from "./columns";
import type { Complain } from "./complaints";
import { exactly, type LineCells, successesOf } from "./counts";
import { type DataLines, readDataLines } from "./data-lines";
import { footersOf } from "./footers";
import { layoutOf } from "./layout";
import { notesOn } from "./notes";
import { askForColumns, complainOfLog, looksLikeLog } from "./proposals";

export interface MeasuredArms {
  /** All different. */
  names: string[];
  rates: number[];
  trials?: number[];
  /** Among rates with no trials, the first line that never failed. */
  perfectLine?: number;
  /** What was left out. */
  notes: string[];
}

/** What it returns is sound only if there was no complaint. */
export function readArms(bytes: Uint8Array, named: Columns, complain: Complain): MeasuredArms | undefined {
  const layout = layoutOf(bytes, (names) => completeColumns(named, names) !== undefined);
  if (!layout) return askForColumns(bytes, named, complain);
  const columns = completeColumns(named, layout.header.cells.map(headerName))!;
  const hasTrials = !!(columns.trials || columns.successes || columns.failures);
  // Before the rest is read, which for a log would be past the limit on arms.
  if (!hasTrials && looksLikeLog(bytes, columns)) return complainOfLog(bytes, columns, complain);
  if (!hasTrials && columns.arm) {
    return complain(
      layout.header.number,
      "rates can be summed by `arm` only with their `trials`: add that to `columns`.",
    );
  }
  const lines = readDataLines(bytes, layout, columns, complain);
  if (!lines) return;

  const footers = footersOf(lines, columns.arm !== undefined);
  const sums = sumByArm(lines, columns, footers, complain);
  if (!sums) return;
  const { arms, untried } = sums;
  if (arms.length === 0) return complain(layout.header.number, "no line below this header is an arm with any trials.");
  if (arms.length > limits.dataArms.most) return complain(undefined, pastLimit(limits.dataArms, "this"));
  const notes = notesOn(lines, footers, untried, !columns.arm);
  const rates = arms.map(({ successes, trials }) => (hasTrials ? successes / trials : successes));
  const names = namesOf(arms);
  if (hasTrials) return { names, rates, trials: arms.map(({ trials }) => trials), notes };
  return { names, rates, perfectLine: arms.find(({ successes }) => successes === 1)?.line, notes };
}

/** The first cell of words on each line if that tells them apart, or else all those cells, or else the lines' numbers. */
function namesOf(arms: Tally[]): string[] {
  const ways = [({ words }: Tally) => words.split("\t", 1)[0], ({ words }: Tally) => words.replaceAll("\t", " ")];
  for (const way of ways) {
    const names = arms.map(way);
    if (names.every(Boolean) && new Set(names).size === names.length) return names;
  }
  return arms.map((arm) => `${ways[1](arm)} line ${arm.line}`.trim());
}

interface Tally {
  words: string;
  /** The first of its lines. */
  line: number;
  successes: number;
  trials: number;
}

/** How exports write a figure that does not exist. */
const nothing = /^([-–—]*|n\/?a|nan|null)$/i;

function sumByArm(
  { numbers, names, cells, misfits }: DataLines,
  columns: Columns,
  footers: Set<number>,
  complain: Complain,
): { arms: Tally[]; untried: number[] } | undefined {
  const arms = new Map<string | number, Tally>();
  const untried: number[] = [];
  const used = Object.entries(cells);
  const trialsOfAll = isLog(columns) ? 1 : typeof columns.trials === "number" ? columns.trials : undefined;
  const countsTrials = cells.trials || (cells.successes && cells.failures);
  let sound = true;

  numbers.forEach((line, place) => {
    if (footers.has(place)) return;
    const fault = (message: string): void => void ((sound = false), complain(line, message));
    if (misfits.has(place)) return fault(misfits.get(place)!);
    const written: LineCells = {};
    let problem: (() => string) | undefined;
    for (const [role, column] of used) {
      written[role as keyof LineCells] = column[place];
      problem ??= column[place].problem;
    }
    const { successes, failures } = written;
    const trials = written.trials?.value ?? trialsOfAll ?? (successes && exactly(successes.value + failures!.value));
    if (countsTrials && !trials && !successes?.value && !failures?.value) {
      if (trials === 0 || used.every(([, column]) => nothing.test(column[place].text))) return void untried.push(place);
    }
    const count = problem?.() ?? successesOf(written, trials);
    if (typeof count === "string") return fault(count);
    if (columns.arm && !names[place]) return fault(`the cell under ${quoted(columns.arm)} is empty. Name its arm.`);
    const key = columns.arm ? names[place] : place;
    if (!arms.has(key)) arms.set(key, { words: names[place], line, successes: 0, trials: 0 });
    const arm = arms.get(key)!;
    arm.successes = exactly(arm.successes + count);
    arm.trials += trials ?? 0;
  });
  return sound ? { arms: [...arms.values()], untried } : undefined;
}

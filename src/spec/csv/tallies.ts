// Gathers the lines of each arm: it sums them, or where they are running totals, takes the last.
import { sum } from "d3-array";
import { limits, pastLimit } from "../limits";
import { quoted } from "../wording";
import { type DataQuery, hasTests } from "./columns";
import type { Complain } from "./complaints";
import type { DataLines } from "./data-lines";
import { countLines, exactly } from "./line-counts";
import type { NamedLine } from "./notes";

interface Counts {
  /** For a rate alone, this is the rate, and there are no trials. */
  successes: number;
  trials: number;
}

/** An arm, known by the first of its lines. */
export interface ArmTally extends NamedLine, Counts {
  place: number;
}

/** How an arm's counts move from each of its lines to the next. */
interface History {
  lines: number;
  latest: Counts;
  greatest: Counts;
  /** The steps at which no count falls and one rises, those of the other way, and the rest. */
  rises: number;
  falls: number;
  mixed: number;
  /** The first line at which its trials rise, and the first at which they fall. */
  firstRise?: number;
  firstFall?: number;
}

const fewestRunningLines = 5;

export function tallyArms(
  lines: DataLines,
  summaries: Set<number>,
  query: DataQuery,
  complain: Complain,
): { arms: ArmTally[]; notes: string[] } | undefined {
  const { names, numbers, cells } = lines;
  const { columns, runningTotals } = query;
  const mayRun = !!columns.arm && !hasTests(columns) && !!(cells.trials ?? (cells.successes && cells.failures));
  if (runningTotals && !mayRun) {
    return complain(undefined, "`runningTotals` needs `columns` to name the `arm`, and the headers of its counts.");
  }
  const tallies = new Map<string | number, ArmTally>();
  const histories = new Map<ArmTally, History>();
  const areCounted = !!(cells.successes ?? cells.failures);
  const notes = countLines(lines, summaries, query, complain, (place, successes, trials) => {
    const key = columns.arm ? names[place] : place;
    let arm = tallies.get(key);
    if (!arm && tallies.size > limits.dataArms.most) return;
    if (!arm) tallies.set(key, (arm = { name: names[place], line: numbers[place], place, successes: 0, trials: 0 }));
    arm.successes = exactly(arm.successes + successes);
    arm.trials += trials;
    if (mayRun) histories.set(arm, extended(histories.get(arm), { successes, trials }, numbers[place], areCounted));
  });
  if (!notes) return;
  if (tallies.size > limits.dataArms.most) return complain(undefined, pastLimit(limits.dataArms, "this"));
  if (runningTotals === undefined && seemToRun([...histories.values()])) return askWhetherRunning(complain);
  if (runningTotals && !takeGreatest(histories, complain)) return;
  const arms = [...tallies.values()];
  const excess = arms.find(({ successes, trials }) => hasTests(columns) && (successes < 0 || successes > trials));
  if (!excess) return { arms, notes };
  const outcomes = excess.successes < 0 ? "failures" : "successes";
  return complain(
    excess.line,
    `the lines of ${quoted(excess.name)} give more ${outcomes} than its ${excess.trials} trials.`,
  );
}

/** Counts that come from rounded rates may wobble, so then only the trials are followed. */
function extended(history: History | undefined, counts: Counts, line: number, areCounted: boolean): History {
  if (!history) return { lines: 1, latest: counts, greatest: counts, rises: 0, falls: 0, mixed: 0 };
  const trials = counts.trials - history.latest.trials;
  const successes = areCounted ? counts.successes - history.latest.successes : 0;
  const rose = successes > 0 || trials > successes;
  const fell = successes < 0 || trials < successes;
  if (rose || fell) history[rose && fell ? "mixed" : rose ? "rises" : "falls"]++;
  if (trials > 0) history.firstRise ??= line;
  if (trials < 0) history.firstFall ??= line;
  if (counts.trials > history.greatest.trials) history.greatest = counts;
  history.latest = counts;
  history.lines++;
  return history;
}

/** An arm that came late, or a counter that was reset, must not make the others be summed in silence. */
function seemToRun(histories: History[]): boolean {
  const total = (key: "lines" | "rises" | "falls" | "mixed", some = histories): number =>
    sum(some, (each) => each[key]);
  const long = histories.filter(({ lines }) => lines >= fewestRunningLines);
  const oneWay = Math.max(total("rises"), total("falls"));
  return (
    histories.some(({ greatest }) => greatest.trials > 1) &&
    total("lines", long) > total("lines") / 2 &&
    oneWay > 0.85 * (total("rises") + total("falls") + total("mixed"))
  );
}

function askWhetherRunning(complain: Complain): undefined {
  const message =
    "the counts of each arm move one way from line to line, as running totals do. If they are, write " +
    '"runningTotals": true, to take the line with the most trials. To sum the lines, write "runningTotals": false.';
  const remedies = [
    { meaning: "They are running totals", keys: { runningTotals: true } },
    { meaning: "Sum the lines", keys: { runningTotals: false } },
  ];
  return complain(undefined, message, { remedies, unfinished: true });
}

function takeGreatest(histories: Map<ArmTally, History>, complain: Complain): boolean {
  // A file may have its newest line first.
  const rise = sum(histories.values(), ({ rises, falls }) => rises - falls) >= 0;
  let sound = true;
  for (const [arm, { greatest, firstRise, firstFall }] of histories) {
    Object.assign(arm, greatest);
    const turn = rise ? firstFall : firstRise;
    if (turn === undefined) continue;
    sound = false;
    const fix = "Keep one run with `where`, or if the lines are out of order, sort them by time.";
    complain(
      turn,
      `the trials of ${quoted(arm.name)} ${rise ? "fall" : "rise"} here, as if its counter was reset. ${fix}`,
    );
  }
  return sound;
}

// Guesses which column names the arms. A guess is only ever proposed, never used unasked.
import { sort } from "d3-array";
import { hasTrials, headersOf } from "./columns";
import type { OutcomeGuess } from "./guess-outcomes";
import type { ColumnProfile } from "./profiles";
import { isContextHeader, isIdHeader, isStatusHeader, rankFor, suggests } from "./vocabulary";

/** The ranks of columns whose headers have no word for an arm. */
const ranks = { words: 100, context: 200, numbers: 300 };
const mostNumberedArms = 12;

function rankAsArm({ header, kind }: ColumnProfile): number {
  if (isContextHeader(header) || isStatusHeader(header)) return ranks.context;
  return Math.min(rankFor("arm", header), kind === "text" ? ranks.words : ranks.numbers);
}

const filledCells = ({ cells }: ColumnProfile): number => cells.filter(Boolean).length;
const recurs = (column: ColumnProfile): boolean => column.distinct.length < filledCells(column);

/** In a log, numbers with few values may be arms, as prices are. */
function mayNameArms(column: ColumnProfile, { where, isLog }: OutcomeGuess): boolean {
  const { header, kind, cells, distinct } = column;
  if (kind === "times" || kind === "codes" || !recurs(column)) return false;
  if (!where && filledCells(column) <= cells.length / 2) return false;
  if (kind === "text" || suggests("arm", header)) return true;
  const isOutcome = suggests("successes", header) || suggests("failures", header);
  return !!isLog && !isOutcome && distinct.length <= Math.min(mostNumberedArms, cells.length / 4);
}

/** The likeliest comes first. Undefined stands for an arm on each line. */
export function guessArms(guess: OutcomeGuess, all: ColumnProfile[]): (string | undefined)[] {
  const free = all.filter(({ header, distinct }) => distinct.length > 1 && !headersOf(guess).includes(header));
  const possible = sort(
    free.filter((column) => mayNameArms(column, guess)),
    rankAsArm,
  );
  const [best] = possible;
  const isLikely = best && rankAsArm(best) <= ranks.words;
  // Plain numbers are the last resort, as many a column of measurements has few values.
  const arms = possible.filter((column) => !isLikely || rankAsArm(column) < ranks.numbers).map(({ header }) => header);
  if (guess.isLog) return arms;

  const hasOwnNames = free.some((column) => !recurs(column) && (column.kind === "text" || isIdHeader(column.header)));
  if (!best || hasOwnNames || !hasTrials(guess.columns)) return [undefined];
  // An export that is split by day or device has several lines for each arm.
  const isSplit =
    free.some(({ kind }) => kind === "times") || (isLikely && best.distinct.length <= best.cells.length / 2);
  return isSplit ? arms : [undefined, ...arms];
}

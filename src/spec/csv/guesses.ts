// Guesses where a file has its outcomes, and which column names its arms. A guess is only proposed, never used unasked.
import { sort } from "d3-array";
import { type Columns, type DataQuery, hasTrials, headersIn, headersOf, type Role } from "./columns";
import { oneOrList } from "./line-tests";
import { type ColumnProfile, holdsCounts, mostly, profileOf } from "./profiles";
import { isContextHeader, isIdHeader, isMessageHeader, isStatusHeader, rankFor, suggests } from "./vocabulary";

/** What a file's outcomes may be. It names no arm. */
export interface OutcomeGuess extends DataQuery {
  /** Whether each line is one trial, so that an arm must be named. */
  isLog?: boolean;
}

/** With more lines than this, a column of 0 and 1 is likelier to hold outcomes than counts. */
const longestTable = 20;
const mostWords = 12;

/** Some tools write 0 for a request that got no answer. */
const goodStatus = { atLeast: 200, below: 400 };

function headedAs(role: Role, columns: ColumnProfile[]): ColumnProfile[] {
  return sort(
    columns.filter(({ header }) => suggests(role, header)),
    ({ header }) => rankFor(role, header),
  );
}

/** "Failed orders" are failures. */
const outcomeRoleOf = (name: string): "successes" | "failures" =>
  suggests("failures", name) ? "failures" : "successes";

function headedAsOutcomes(columns: ColumnProfile[]): ColumnProfile[] {
  const failures = headedAs("failures", columns);
  return [...headedAs("successes", columns).filter((column) => !failures.includes(column)), ...failures];
}

function mayBeTrialsOf(outcome: ColumnProfile, trials: ColumnProfile): boolean {
  if (trials === outcome || trials.kind !== "counts") return false;
  return mostly(outcome.values, (value, line) => !(value > trials.values[line]));
}

export function guessTrials(outcome: ColumnProfile, all: ColumnProfile[]): string | undefined {
  const possible = all.filter((column) => mayBeTrialsOf(outcome, column) && !suggests("failures", column.header));
  return headedAs("trials", possible)[0]?.header;
}

const holdsCategories = ({ kind }: ColumnProfile): boolean => ["text", "flags", "codes", "times"].includes(kind);

/** In a frequency table, lines that are otherwise alike differ in their outcome, and a count says how often each came. */
export function guessWeight({ successes, failures }: Columns, all: ColumnProfile[]): string | undefined {
  const outcome = profileOf(all, headersIn(successes ?? failures)[0]);
  const counts = all.filter(({ kind, header }) => kind === "counts" && !suggests("arm", header));
  const [named] = [...headedAs("weight", counts), ...headedAs("trials", counts)];
  const weight = named ?? counts.at(-1);
  if (!weight || !outcome || !holdsCategories(outcome)) return;
  const lines = outcome.cells.length;
  const keys = all.filter(
    (column) => column !== weight && (holdsCategories(column) || column.distinct.length <= lines / 2),
  );
  const kindsOfLine = (columns: ColumnProfile[]): number =>
    new Set(outcome.cells.map((_, line) => columns.map(({ cells }) => cells[line]).join("\n"))).size;
  // Lines with a count of 0 are often left out, but under a header that says nothing, every line must have its fellow.
  const mostGroups = named ? lines - 1 : lines / 2;
  if (kindsOfLine(keys) === lines && kindsOfLine(keys.filter((key) => key !== outcome)) <= mostGroups)
    return weight.header;
}

/** The likeliest guess comes first. Columns whose headers say nothing are tried only where no others will do. */
export function guessOutcomes(all: ColumnProfile[]): OutcomeGuess[] {
  const isLong = all[0]?.cells.length > longestTable;
  const inOrder = (tables: OutcomeGuess[], logs: OutcomeGuess[]): OutcomeGuess[] =>
    isLong ? [...logs, ...tables] : [...tables, ...logs];
  const [flags, rates] = ["flags", "rates"].map((kind) => all.filter((column) => column.kind === kind));
  const outcomeFlags = headedAsOutcomes(flags);
  const namedFlags = outcomeFlags.map(flagGuess);
  const namedRates = [...new Set([...headedAs("failureRate", rates), ...headedAs("rate", rates)])];
  const ofRate = (rate: ColumnProfile): OutcomeGuess => rateGuess(rate, all);
  const smallCounts = outcomeFlags.filter(({ header }) => !guessWeight({ successes: header }, all));
  const counts = countGuesses(
    all.filter((column) => (column.kind === "flags" ? !isLong && smallCounts.includes(column) : holdsCounts(column))),
    all,
  );
  const ways = [
    counts.length > 0 && isLong ? [...counts, ...namedFlags] : counts,
    metricGuesses(all),
    inOrder(
      [...countGuesses(smallCounts, all), ...namedRates.map(ofRate)],
      [...yesAndNo(flags), ...namedFlags, ...all.flatMap(guessKnownTests)],
    ),
    inOrder([...unnamedCounts(all), ...rates.map(ofRate)], flags.map(flagGuess).reverse()),
    all
      .filter(({ distinct }) => distinct.length === 2)
      .reverse()
      .flatMap(wordGuesses),
  ];
  return ways.find(({ length }) => length > 0) ?? [];
}

/** The tests by which a column of words or codes could give outcomes. */
export function guessTestsOf(column: ColumnProfile): OutcomeGuess[] {
  const known = guessKnownTests(column);
  return known.length > 0 ? known : wordGuesses(column);
}

const outOf = ({ header }: ColumnProfile, trials: string | undefined): OutcomeGuess[] =>
  trials ? [{ columns: { [outcomeRoleOf(header)]: header, trials } }] : [];

function countGuesses(columns: ColumnProfile[], all: ColumnProfile[]): OutcomeGuess[] {
  const outcomes = headedAsOutcomes(columns);
  const withTrials = outcomes.flatMap((outcome) => outOf(outcome, guessTrials(outcome, all)));
  const [successes, failures] = ["successes", "failures"].map((role) =>
    outcomes.find(({ header }) => outcomeRoleOf(header) === role),
  );
  const arePair = successes && failures && (successes.kind !== "flags" || failures.kind !== "flags");
  return withTrials.length === 0 && arePair
    ? [{ columns: { successes: successes.header, failures: failures.header } }]
    : withTrials;
}

/** Guesses any two columns of which one could be the other's trials. */
function unnamedCounts(all: ColumnProfile[]): OutcomeGuess[] {
  const counts = all.filter(({ kind, header }) => kind === "counts" && !suggests("arm", header)).slice(0, mostWords);
  const outcomes = [...new Set([...headedAsOutcomes(all.filter(holdsCounts)), ...counts])];
  return outcomes.flatMap((outcome) => {
    const trials = guessTrials(outcome, all) ?? counts.find((column) => mayBeTrialsOf(outcome, column))?.header;
    return outcome.kind === "flags" ? [] : outOf(outcome, trials);
  });
}

function rateGuess(rate: ColumnProfile, all: ColumnProfile[]): OutcomeGuess {
  const trials = guessTrials(rate, all);
  const role = suggests("failureRate", rate.header) ? "failureRate" : "rate";
  return { columns: { [role]: rate.header, ...(trials && { trials }) } };
}

const logOf = (columns: Columns): OutcomeGuess => ({ columns, isLog: true });
const flagGuess = ({ header }: ColumnProfile): OutcomeGuess => logOf({ [outcomeRoleOf(header)]: header });

/** A survey's line with neither is no trial. */
function yesAndNo(flags: ColumnProfile[]): OutcomeGuess[] {
  const [successes, failures] = [/^yes$/i, /^no$/i].map(
    (word) => flags.find(({ header }) => word.test(header))?.header,
  );
  return successes && failures ? [logOf({ successes, failures })] : [];
}

const hasFewWords = ({ kind, distinct }: ColumnProfile): boolean => kind === "text" && distinct.length <= mostWords;

/** Guesses tests for statuses, for outcomes in words, and for events such as views and purchases. */
export function guessKnownTests(column: ColumnProfile): OutcomeGuess[] {
  const { header, kind, distinct } = column;
  if (kind === "codes") return [logOf({ successes: { [header]: goodStatus } })];
  const namesArms = suggests("arm", header) && !/event/i.test(header);
  if (!hasFewWords(column) || distinct.length < 2 || namesArms || isMessageHeader(header)) return [];
  const words = distinct.filter((word) => word.length > 1 && !word.includes("/"));
  const isDenied = (word: string): boolean => /(^|[\s_-])no[nt]?[\s_-]/i.test(word);
  const bad = words.filter(
    (word) =>
      suggests("failures", word) !== isDenied(word) && (suggests("failures", word) || suggests("successes", word)),
  );
  const good = words.filter((word) => suggests("successes", word) && !bad.includes(word));
  const trial = words.find((word) => suggests("trials", word) && !good.includes(word));
  if (trial && bad.length === 0) {
    return good.map((word) => logOf({ successes: { [header]: word }, trials: { [header]: trial } }));
  }
  const guesses = [
    ...(good.length > 0 ? [logOf({ successes: { [header]: oneOrList(good) } })] : []),
    ...(bad.length > 0 ? [logOf({ failures: { [header]: oneOrList(bad) } })] : []),
  ];
  return guesses.length === 0 && isStatusHeader(header) ? wordGuesses(column) : guesses;
}

function wordGuesses(column: ColumnProfile): OutcomeGuess[] {
  return hasFewWords(column) ? column.distinct.map((word) => logOf({ successes: { [column.header]: word } })) : [];
}

/** Some logs have a line for each measurement, with the metric's name in one column and its value in another. */
function metricGuesses(all: ColumnProfile[]): OutcomeGuess[] {
  const value = all.find(({ header }) => /value$/i.test(header));
  const metric = all.find(({ header, kind }) => kind === "text" && /metric|measure|variable/i.test(header));
  if (!value || !metric) return [];
  const holdsFlags = (name: string): boolean =>
    metric.cells.every((cell, line) => cell !== name || !value.values[line] || value.values[line] === 1);
  return metric.distinct
    .filter((name) => suggests(outcomeRoleOf(name), name) && holdsFlags(name))
    .map((name) => ({ where: { [metric.header]: name }, ...logOf({ [outcomeRoleOf(name)]: value.header }) }));
}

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

/** The likeliest header comes first. Undefined stands for an arm on each line. */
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

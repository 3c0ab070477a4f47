// The ways in which a file could be read. Each has been read through before it is proposed.
import { perObject } from "../../engine/numerics/memoise";
import { likeliest } from "../wording";
import { describeArms } from "./arms";
import { type Attempt, attempting, inFull } from "./attempts";
import { type Columns, type DataQuery, headersIn, headersOf, isTest, outcomeRoles, repeatsHeader } from "./columns";
import { guessArms, guessOutcomes, guessTestsOf, guessTrials, guessWeight, type OutcomeGuess } from "./guesses";
import { likeliestLayout } from "./layout";
import type { LineTest } from "./line-tests";
import { type ColumnProfile, holdsCounts, profileOf, profilesOf } from "./profiles";

const [mostArms, mostOutcomes] = [4, 4];

/**
 * The proposals keep what `written` says of headers that exist or are misspelt, and the likeliest comes first.
 * If none can be read, this is the likeliest alone, with its complaints.
 */
export function proposalsFor(bytes: Uint8Array, written: DataQuery = { columns: {} }): Attempt[] {
  const layout = likeliestLayout(bytes);
  if (!layout) return [];
  const all = profilesOf(bytes);
  const saysEnough = (query: DataQuery): boolean => !repeatsHeader(query.columns) && !!inFull(query, layout);
  const queries = candidates(respelt(written, all), all, saysEnough);
  if (queries.length === 0) return [];
  const attempt = attempting(bytes, layout, queries);
  const attempts = queries.map(attempt);
  const read = attempts.flatMap((each) => withRemedies(each, attempt));
  // A column that only restates the outcome gives arms that always or never succeed.
  const plausible = read.filter(
    ({ arms }) => arms!.rates.length > 1 && arms!.rates.some((rate) => rate > 0 && rate < 1),
  );
  // A count of failures says nothing more than the count of successes beside it.
  const meaningOf = ({ query, arms }: Attempt): string =>
    `${query.columns.arm} ${describeArms(arms!)} ${arms!.rates[0]}`;
  const different = (plausible.length > 0 ? plausible : read).filter(
    (each, index, others) => others.findIndex((other) => meaningOf(other) === meaningOf(each)) === index,
  );
  return different.length > 0 ? different : attempts.slice(0, 1);
}

/** The ways in which a file can be read, when a prior says nothing of it. */
export const readableWays = perObject((bytes: Uint8Array) => proposalsFor(bytes).filter(({ arms }) => arms));

/** The attempt if it was read, or else each that a remedy for its problem makes readable. */
export function withRemedies(first: Attempt, attempt: (query: DataQuery) => Attempt, depth = 3): Attempt[] {
  if (first.arms) return [first];
  const remedies = depth > 0 ? (first.complaints[0].remedies ?? []) : [];
  return remedies.flatMap(({ keys }) => withRemedies(attempt({ ...first.query, ...keys }), attempt, depth - 1));
}

/** Each arm with the likeliest outcome, and then each other outcome with its likeliest arm. */
function candidates(written: DataQuery, all: ColumnProfile[], saysEnough: (query: DataQuery) => boolean): DataQuery[] {
  const { arm, trials } = written.columns;
  const withArms = (guess: OutcomeGuess): DataQuery[] => {
    const weight = guess.isLog && !trials && (written.columns.weight ?? guessWeight(guess.columns, all));
    const columns = { ...guess.columns, ...(trials && { trials }), ...(weight && { weight }) };
    const where = written.where ?? guess.where;
    return (arm ? [arm] : guessArms({ ...guess, columns }, all))
      .map((arm) => ({ ...written, ...(where && { where }), columns: { ...(arm && { arm }), ...columns } }))
      .filter(saysEnough);
  };
  const ways = (guesses: OutcomeGuess[]): DataQuery[][] => guesses.map(withArms).filter(({ length }) => length > 0);
  const guesses = guessOutcomes(all);
  const own = ways(aroundOutcome(written.columns, guesses, all));
  const [first = [], ...others] = own.length > 0 ? own : ways(guesses);
  return [...first.slice(0, mostArms), ...others.slice(0, mostOutcomes - 1).map(([query]) => query)];
}

/** The guesses that keep the outcome that the user named. */
function aroundOutcome(columns: Columns, guesses: OutcomeGuess[], all: ColumnProfile[]): OutcomeGuess[] {
  const role = outcomeRoles.find((role) => columns[role]);
  if (!role) return [];
  const column = profileOf(all, columns[role]);
  if (!column) return [{ columns, isLog: true }];
  if (column.kind === "text" || column.kind === "codes") return guessTestsOf(column);
  const hasOwnFilter = guesses.filter((guess) => guess.where && headersOf(guess).includes(column.header));
  if (hasOwnFilter.length > 0) return hasOwnFilter;
  const trials = guessTrials(column, all);
  const isAlone = Object.keys(columns).every((key) => key === role || key === "arm" || key === "weight");
  const asLog = column.kind === "flags" && isAlone;
  const logRole = role === "rate" || role === "successes" ? "successes" : "failures";
  return [
    ...(asLog ? [{ columns: { [logRole]: column.header }, isLog: true }] : []),
    ...(trials && isAlone && !guessWeight(columns, all) ? [{ columns: { ...columns, trials } }] : []),
    ...(asLog || (isAlone && (holdsCounts(column) || trials)) ? [] : [{ columns }]),
  ];
}

/** Spells each header as the file does, and drops those that are like none of its headers. */
function respelt(written: DataQuery, all: ColumnProfile[]): DataQuery {
  const headers = all.map(({ header }) => header);
  const meant = (header: string): string | undefined => profileOf(all, header)?.header ?? likeliest(header, headers);
  const respeltTest = (test: LineTest): LineTest =>
    Object.fromEntries(Object.entries(test).map(([header, part]) => [meant(header) ?? header, part]));
  const columns = Object.entries(written.columns)
    .filter(([, source]) => headersIn(source).every(meant))
    .map(([role, source]) => [
      role,
      typeof source === "string" ? meant(source) : isTest(source) ? respeltTest(source) : source,
    ]);
  return {
    ...written,
    ...(written.where && { where: respeltTest(written.where) }),
    columns: Object.fromEntries(columns),
  };
}

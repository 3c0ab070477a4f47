// Guesses a file's `columns`. A guess is only ever proposed, never used unasked.
import { least } from "d3-array";
import type { Columns, Role } from "./columns";
import type { CsvSample } from "./layout";
import {
  armCandidates,
  type ColumnProfile,
  holdsCounts,
  holdsNames,
  mayBeTrialsOf,
  profilesOf,
  rankFor,
} from "./profiles";

function likeliestFor(role: Role, columns: ColumnProfile[]): ColumnProfile | undefined {
  return least(
    columns.filter((column) => rankFor(role, column) < Infinity),
    (column) => rankFor(role, column),
  );
}

export function guessColumns(sample: CsvSample): Columns | undefined {
  const all = profilesOf(sample);
  return guessCounts(all, true) ?? guessRates(all) ?? guessLog(all) ?? guessCounts(all, false);
}

export function guessTrials(outcome: ColumnProfile, all: ColumnProfile[]): ColumnProfile | undefined {
  return likeliestFor(
    "trials",
    all.filter((column) => mayBeTrialsOf(outcome, column)),
  );
}

/** By their headers, or else the first two columns of which one could be the other's trials. */
function guessCounts(all: ColumnProfile[], byHeaders: boolean): Columns | undefined {
  const counts = all.filter(holdsCounts);
  const failures = likeliestFor("failures", counts);
  const successes = likeliestFor(
    "successes",
    counts.filter((column) => column !== failures),
  );
  const unknown = byHeaders ? [] : counts;
  for (const outcome of [successes, failures, ...unknown].filter((column) => column !== undefined)) {
    const trials = guessTrials(outcome, all) ?? unknown.find((column) => mayBeTrialsOf(outcome, column));
    if (!trials) continue;
    return {
      ...summedBy(all),
      [outcome === failures ? "failures" : "successes"]: outcome.header,
      trials: trials.header,
    };
  }
  const arePair = successes && failures && (successes.kind !== "outcomes" || failures.kind !== "outcomes");
  return arePair ? { ...summedBy(all), successes: successes.header, failures: failures.header } : undefined;
}

/** An export split by day or device has several lines for each arm, and no column of names that are all different. */
function summedBy(all: ColumnProfile[]): Columns {
  const names = all.filter(holdsNames);
  const arm = likeliestFor("arm", names);
  const recurs = ({ distinct, cells }: ColumnProfile): boolean => distinct <= cells.length / 2;
  return arm && arm.distinct > 1 && names.every(recurs) ? { arm: arm.header } : {};
}

function guessRates(all: ColumnProfile[]): Columns | undefined {
  const rates = all.filter(({ kind }) => kind === "rates");
  const failureRate = likeliestFor("failureRate", rates);
  const column =
    failureRate ?? likeliestFor("rate", rates) ?? (all.filter(holdsCounts).length < 2 ? rates[0] : undefined);
  if (!column) return;
  const trials = guessTrials(column, all);
  return { [failureRate ? "failureRate" : "rate"]: column.header, ...(trials && { trials: trials.header }) };
}

/** `outcome` is the column of 0 and 1, if that is known. */
export function guessLog(all: ColumnProfile[], outcome?: ColumnProfile): Columns | undefined {
  const outcomes = all.filter(({ kind }) => kind === "outcomes");
  const column =
    outcome ?? likeliestFor("successes", outcomes) ?? likeliestFor("failures", outcomes) ?? outcomes.at(-1);
  const arm = armCandidates(all).find(
    (arm) => arm !== column && (arm.kind === "text" || rankFor("arm", arm) < Infinity),
  );
  if (!column || !arm) return;
  return { arm: arm.header, [rankFor("failures", column) < Infinity ? "failures" : "successes"]: column.header };
}

import { fsum, mean } from "d3-array";
import type { DataDescription } from "./description";
import { discreteDistribution } from "./discrete";
import type { PriorFamily } from "./distribution";
import { fittedDistribution } from "./fit/fitted-prior";
import { armsAtTheirRates } from "./fit/measured-arms";
import { recordOf } from "./fit/records";

export const dataFamily: PriorFamily<DataDescription> = {
  type: "data",
  help: "Arms are like those that you measured. A CSV file has a line for each arm, or a log has one for each trial.",
  keys: {
    file: {
      kind: "file",
      extensions: ["csv", "tsv", "txt", "jsonl", "ndjson"],
      example: "links.csv",
      help: "A file of CSV or JSON Lines, with a `rate` or `failureRate` column, or two of `successes`, `failures` and `trials`.",
    },
    columns: {
      kind: "columns",
      help: 'The headers that your file uses, as in `{ "trials": "sent", "failures": "lost" }`, or for a log, `{ "arm": "item", "successes": "tap" }`.',
    },
    // These three, like `file` and `columns`, only say how the file is read, and are no part of the description.
    where: { kind: "columns", help: 'Keeps only the lines that pass this test, as in `{ "method": "GET" }`.' },
    totals: {
      kind: "flag",
      help: "`false` says that no line is a summary, whatever its name. `true` also leaves out a first or last line that is the sum or mean of the others.",
    },
    runningTotals: {
      kind: "flag",
      help: "`true` says that the lines of an `arm` count all its trials so far, and takes the one with the most. `false` sums them.",
    },
    fit: {
      kind: "choice",
      choices: ["empirical", "beta", "mixture"],
      help: "`mixture`, the default for counts, fits one, two or three betas, as the data call for. `beta` fits just one. `empirical`, the default for rates alone, takes each rate as it is.",
    },
  },
  fault({ fit, rates, trials }) {
    if (fit === "empirical") return undefined;
    if (!trials && fit === "mixture") {
      return {
        key: "fit",
        message: 'A mixture is fitted to counts. Name the trials in `columns`, or use `"fit": "beta"`.',
      };
    }
    if (!trials && rates.some((rate) => rate === 0 || rate === 1)) {
      const message = 'A beta cannot be fitted to a rate of exactly 0 or 1. Give counts, or use `"fit": "empirical"`.';
      return { key: "fit", message };
    }
    if (rates.every((rate) => rate === 0) || rates.every((rate) => rate === 1)) {
      const message =
        'Every trial had the same outcome, so no prior can be fitted. Measure for longer, or use `"fit": "empirical"`.';
      return { key: "fit", message };
    }
    if (trials?.every((count) => count === 1)) {
      return {
        key: "fit",
        message: "One trial of each arm does not show how arms differ. Measure each more than once.",
      };
    }
  },
  // A fit gives little weight to an arm of few trials.
  meanSuccess({ fit, rates, trials }) {
    const weightOf = (arm: number): number => (trials && fit !== "empirical" ? trials[arm] / (trials[arm] + 10) : 1);
    return fsum(rates, (rate, arm) => rate * weightOf(arm)) / fsum(rates, (_, arm) => weightOf(arm));
  },
  distribution(description) {
    const { fit, rates } = description;
    const distribution =
      fit === "empirical"
        ? { ...discreteDistribution(rates), measured: armsAtTheirRates(rates) }
        : fittedDistribution(description);
    return { ...distribution, details: { ...totalsOf(description), ...distribution.details } };
  },
};

/** Whether the counts show anything of how arms differ. */
export function canBeFitted(description: DataDescription): boolean {
  return description.rates.length > 1 && !dataFamily.fault!({ ...description, fit: "mixture" });
}

function totalsOf({ rates, trials }: DataDescription): Record<string, number> {
  const ofRates = {
    dataLines: rates.length,
    dataArms: rates.length,
    dataFailureRate: mean(rates, (rate) => 1 - rate)!,
  };
  if (!trials) return ofRates;
  const successes = fsum(rates, (rate, arm) => recordOf(rate, trials[arm]).successes);
  return { ...ofRates, dataSuccesses: Number(successes.toPrecision(15)), dataTrials: fsum(trials) };
}

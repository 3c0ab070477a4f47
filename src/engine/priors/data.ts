import { maxShape } from "../limits";
import { fitBetaToCounts, fitBetaToRates } from "../theory/fit";
import { betaDistribution } from "./beta";
import type { DataDescription } from "./description";
import { discreteDistribution } from "./discrete";
import type { PriorFamily } from "./distribution";

const allAlike =
  "The data's arms differ no more than chance explains, so the fitted prior has them all alike and strategies tie. Measure more arms, or each for longer.";

export const dataFamily: PriorFamily<DataDescription> = {
  type: "data",
  help: "Arms are like those that you measured. A CSV file has a line for each arm, or a log has one for each trial.",
  keys: {
    file: {
      kind: "file",
      extensions: ["csv", "tsv", "txt"],
      example: "links.csv",
      help: "A CSV file with a `rate` or `failureRate` column, or two of `successes`, `failures` and `trials`.",
    },
    columns: {
      kind: "columns",
      help: 'The headers that your file uses, as in `{ "trials": "sent", "failures": "lost" }`, or for a log, `{ "arm": "item", "successes": "tap" }`.',
    },
    fit: {
      kind: "choice",
      choices: ["empirical", "beta", "mixture"],
      help: "`mixture`, the default for counts, fits one, two or three betas, as the data call for. `beta` fits just one. `empirical`, the default for rates alone, takes each rate as it is.",
    },
  },
  fault({ fit, rates, trials }) {
    if (fit === "empirical") return undefined;
    const mend = 'Use `"fit": "empirical"`';
    if (!trials && rates.some((rate) => rate === 0 || rate === 1)) {
      return { key: "fit", message: `A beta cannot be fitted to a rate of exactly 0 or 1. ${mend}, or give counts.` };
    }
    if (rates.every((rate) => rate === 0) || rates.every((rate) => rate === 1)) {
      return { key: "fit", message: `A beta cannot be fitted when every trial had the same outcome. ${mend}.` };
    }
    if (trials?.every((count) => count === 1)) {
      return {
        key: "fit",
        message: "One trial of each arm does not show how arms differ. Measure each more than once.",
      };
    }
  },
  distribution({ fit, rates, trials }) {
    const dataFailureRate = rates.reduce((sum, rate) => sum + (1 - rate), 0) / rates.length;
    const details = { dataLines: rates.length, dataFailureRate };
    if (fit === "empirical") return { ...discreteDistribution(rates), details };
    const { a, b } = trials ? fitBetaToCounts(rates, trials) : fitBetaToRates(rates);
    const note = a + b > 0.99 * maxShape ? allAlike : undefined;
    return { ...betaDistribution(a, b), details: { ...details, fittedA: a, fittedB: b }, note };
  },
};

// Every figure that a row can have. Tables, the filter, charts, the CSV and `published` files all read this list.
import { detailFigures, type DetailKey } from "./details";
import { type FigureDefinition, number, rate, rateDifference, rateEnds, rateInterval } from "./figure";
import { errorBarFromMean } from "./mean-error";
import { quantile } from "./quantiles";
import { gapToBound, rateOf } from "./quantity";

const bestRate = rate(rateOf);

/** The figures that are not details, in the order of the CSV's columns. */
const mainFigures = {
  rate: {
    title: "Rate",
    help: "Exact where there is an exact rate, else simulated",
    ...bestRate,
    errorBar: rateEnds((row) => (row.exact === null ? row.simulated?.interval : null)),
    scope: "row",
    charted: true,
  },
  exact: {
    title: "Exact",
    help: "The true expectation",
    ...rate((row) => row.exact),
    scope: "row",
    tables: "all",
    charted: true,
  },
  simulated: {
    title: "Simulated",
    help: "The mean over replicates",
    ...rate((row) => row.simulated?.mean),
    errorBar: rateEnds((row) => row.simulated?.interval),
    scatter: (row) => row.exactStandardDeviation ?? row.simulated?.standardDeviation ?? null,
    scope: "row",
    tables: "all",
    charted: true,
    printable: true,
  },
  standardError: {
    title: "Standard error",
    help: "Of the simulated mean",
    ...rateDifference((row) => row.simulated?.standardError),
    scope: "row",
  },
  interval: {
    title: "95% interval",
    help: "Of the simulated mean",
    ...rateInterval((row) => row.simulated?.interval),
    scope: "row",
    tables: "all",
  },
  standardDeviation: {
    title: "Standard deviation",
    help: "Of the rate, from one replicate to the next",
    ...rateDifference((row) => row.simulated?.standardDeviation),
    scope: "row",
    charted: true,
  },
  exactStandardDeviation: {
    title: "Exact deviation",
    help: "The true standard deviation of the rate, from one replicate to the next",
    ...rateDifference((row) => row.exactStandardDeviation),
    scope: "row",
    charted: true,
    printable: true,
  },
  quantile5: quantile(0.05),
  quantile25: quantile(0.25),
  quantile50: quantile(0.5),
  quantile75: quantile(0.75),
  quantile95: quantile(0.95),
  quantile99: quantile(0.99),
  replicates: {
    title: "Replicates",
    help: "How many were simulated",
    ...number((row) => row.simulated?.replicates),
    scope: "row",
  },
  fitInterval: {
    title: "Fit interval",
    help: "A 95% interval for the rate, given the error in fitting the prior to the data",
    ...rateInterval((row) => row.fitInterval),
    scope: "row",
    tables: "all",
  },
  estimate: {
    title: "Estimate",
    adjective: "Estimated",
    help: "The paper's formula, which is no expectation",
    ...rate((row) => row.estimate),
    scope: "row",
    tables: "all",
    charted: true,
    printable: true,
  },
  asymptotic: {
    title: "Asymptotic",
    help: "The theorem's closed form",
    ...rate((row) => row.asymptotic),
    scope: "row",
    tables: "detailed",
    charted: true,
  },
  lowerBound: {
    title: "Lower bound",
    help: "No strategy can do better",
    asSuccesses: { title: "Upper bound", help: "No strategy can do better" },
    ...rate((row) => row.lowerBound),
    scope: "setting",
    tables: "all",
  },
  berryBound: {
    title: "Berry's bound",
    help: "Berry's formula, which a strategy can sometimes beat",
    ...rate((row) => row.berryBound),
    scope: "setting",
    tables: "all",
    printable: true,
  },
  regret: {
    title: "Regret",
    help: "Failures beyond those of the best arm: the best there can be, or in a pool its expected best",
    asSuccesses: {
      title: "Regret",
      help: "Successes short of those of the best arm: the best there can be, or in a pool its expected best",
    },
    unit: "failures",
    read: (row) => bestRate.read(row, "regret"),
    scope: "row",
    tables: "detailed",
    charted: true,
  },
  aboveBound: {
    title: "Above bound",
    help: "The excess over the lower bound, as a share of the bound",
    asSuccesses: { title: "Below bound", help: "The shortfall from the upper bound, as a share of the bound" },
    unit: "share",
    read: gapToBound,
    errorBar: errorBarFromMean(gapToBound),
    scope: "row",
    tables: "detailed",
    charted: true,
  },
} satisfies Record<string, Omit<FigureDefinition, "key">>;

export type FigureKey = keyof typeof mainFigures | DetailKey;

export const figures: FigureDefinition[] = [
  ...Object.entries(mainFigures).map(([key, entry]) => ({ key, ...entry })),
  ...detailFigures,
];

export const figureByKey = Object.fromEntries(figures.map((each) => [each.key, each])) as Record<
  FigureKey,
  FigureDefinition
>;

/** Looks up a name that a user wrote, which may be any word. */
export const figureCalled = (name: string): FigureDefinition | undefined =>
  Object.hasOwn(figureByKey, name) ? figureByKey[name as FigureKey] : undefined;

/** What a line of a `published` file may name, besides a parameter of its row. */
export const printableFigures: string[] = figures.filter(({ printable }) => printable).map(({ key }) => key);

/** What a chart offers as its `figure`. */
export const chartedFigures: string[] = figures.filter(({ charted }) => charted).map(({ key }) => key);

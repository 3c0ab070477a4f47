import { version } from "../../package.json";
import { conditionsIn } from "../engine/game/conditions";
import type { Case, Experiment } from "../spec/experiment";
import { checkPrinted } from "./printed-checks";
import type { ExperimentResult, Figures, Results, Row } from "./rows";

export const blankFigures = (): Figures => ({
  parameters: {},
  simulated: null,
  exact: null,
  exactStandardDeviation: null,
  estimate: null,
  asymptotic: null,
  lowerBound: null,
  berryBound: null,
  bestArmRate: null,
  fitInterval: null,
  refits: null,
  details: {},
  notes: [],
  whyNull: {},
  error: null,
  finished: false,
});

export function rowOf({ heading, printed, notes }: Pick<Case, "heading" | "printed" | "notes">, figures: Figures): Row {
  // Spelt out, since spreads and Object.assign cost a large sweep several times the time and memory.
  return {
    prior: heading.prior,
    priorKeys: heading.priorKeys,
    assumedPrior: heading.assumedPrior,
    horizon: heading.horizon,
    arms: heading.arms,
    strategy: heading.strategy,
    series: heading.series,
    family: heading.family,
    written: heading.written,
    hasBoundary: heading.hasBoundary,
    readsPrior: heading.readsPrior,
    parameters: figures.parameters,
    simulated: figures.simulated,
    exact: figures.exact,
    exactStandardDeviation: figures.exactStandardDeviation,
    estimate: figures.estimate,
    asymptotic: figures.asymptotic,
    lowerBound: figures.lowerBound,
    berryBound: figures.berryBound,
    bestArmRate: figures.bestArmRate,
    fitInterval: figures.fitInterval,
    refits: figures.refits,
    details: figures.details,
    notes: notes.length > 0 ? [...notes, ...figures.notes] : figures.notes,
    whyNull: figures.whyNull,
    error: figures.error,
    finished: figures.finished,
    verdicts: figures.finished ? printed.map((figure) => checkPrinted(figure, { ...figures, ...heading })) : [],
    ...conditionsIn(heading),
    ...(heading.sweepsArms && { sweepsArms: true }),
  };
}

export function resultOf(
  { name, definition, seed, measure, charts, table }: Experiment,
  rows: Row[],
): ExperimentResult {
  return { name, definition, seed, measure, charts, ...(table && { table }), rows };
}

/** An experiment's rows before anything is computed. */
export function blankResult(experiment: Experiment): ExperimentResult {
  const blank = blankFigures();
  return resultOf(
    experiment,
    experiment.cases.map((item) => rowOf(item, blank)),
  );
}

export const resultsOf = (experiments: ExperimentResult[]): Results => ({ format: 1, version, experiments });

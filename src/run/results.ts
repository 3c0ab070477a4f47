import { version } from "../../package.json";
import type { Case, Experiment } from "../spec/experiment";
import type { ExperimentResult, Figures, Results, Row } from "./rows";
import { verdictOn } from "./verdicts";

export const blankFigures = (): Figures => ({
  parameters: {},
  simulated: null,
  exact: null,
  estimate: null,
  asymptotic: null,
  lowerBound: null,
  berryBound: null,
  bestArmRate: null,
  details: {},
  notes: [],
  error: null,
  finished: false,
});

export function rowOf({ heading, printed }: Case, figures: Figures): Row {
  const verdicts = figures.finished ? printed.map((figure) => verdictOn(figure, figures)) : [];
  // With spreads, V8 gives each row hidden classes of its own, which adds half to a large sweep's memory.
  return Object.assign({}, heading, figures, { verdicts });
}

/** An experiment's rows before anything is computed. */
export function blankResult({ name, definition, seed, charts, cases }: Experiment): ExperimentResult {
  return { name, definition, seed, charts, rows: cases.map((item) => rowOf(item, blankFigures())) };
}

export const resultsOf = (experiments: ExperimentResult[]): Results => ({ format: 1, version, experiments });

// What some charts need of a row beyond its figures. It is computed on request, as plain data.

/** How the failure rate varies from one replicate to the next. */
export interface Spread {
  kind: "spread";
  replicates: number;
  mean: number;
  /** Bins of equal width, from the least rate seen to the greatest. The shares add up to 1. */
  bins: { from: number; to: number; share: number }[];
  /** The levels are 0.05, 0.25, 0.5, 0.75, 0.95 and 0.99. */
  quantiles: { level: number; rate: number }[];
}

/** Failures so far, at up to about 100 points of the horizon, from trial 0. */
export interface BuildUp {
  kind: "buildUp";
  replicates: number;
  /** `low` and `high` are the 5% and 95% quantiles over replicates. */
  points: { trial: number; mean: number; low: number; high: number }[];
}

/** One replicate: which arm was played when. */
export interface Timeline {
  kind: "timeline";
  /** Spells on one arm at one chance, in order, over trials `from` to `to` inclusive, from 1. Arms count from 0. */
  spells: { arm: number; from: number; to: number; failures: number; successRate: number }[];
  /** How many spells there were. Past 1,000, only the longest are listed. */
  spellCount: number;
}

export interface PriorSketch {
  kind: "prior";
  meanSuccessRate: number;
  /** 100 bins of equal width over the success rates that the prior covers. The shares add up to 1. */
  bins: { from: number; to: number; share: number }[];
  /** For a fitted prior, the arms' measured rates, in wider bins over the same range. The shares add up to 1. */
  measured?: { from: number; to: number; share: number }[];
}

/** The optimal non-recalling policy: at its f-th failure an arm is kept only with this many successes. */
export interface Boundary {
  kind: "boundary";
  curves: { failures: number; points: { trialsLeft: number; successes: number }[] }[];
}

export type ChartData = Spread | BuildUp | Timeline | PriorSketch | Boundary;
export type ChartDataKind = ChartData["kind"];

/** Stands in for chart data that does not apply to the row, or would cost too much. */
export interface NoChartData {
  kind: "none";
  reason: string;
}

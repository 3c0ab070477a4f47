import type { NamedWorld } from "../engine/game/conditions";
import type { Job } from "../engine/game/job";
import type { Limit } from "./limits";
import type { ChartRequest, TableRequest } from "./presentation";

/** A stretch of the spec's text, in UTF-16 code units. */
export interface Span {
  offset: number;
  length: number;
}

export interface TextEdit {
  span: Span;
  text: string;
}

/** A change to the spec that gives what its writer plainly meant. Its edits do not overlap. */
export interface Fix {
  title: string;
  edits: TextEdit[];
}

export interface Problem {
  /** A problem says in plain text what is wrong and how to fix it. A fault in a CSV file names that file and its line. */
  message: string;
  span: Span;
  /** The line and the column are those of the span's start, and count from 1. */
  line: number;
  column: number;
  fix?: Fix;
  /** Where the writer may have meant any of several things, these are the less likely fixes. */
  otherFixes?: Fix[];
  /** Whether nothing is wrong with what is there, and more typing will do. */
  unfinished?: boolean;
}

/** The part of a row that says what it is about, known before anything is computed. It has the conditions written. */
export interface Heading extends NamedWorld {
  /** This is the prior's label, such as "beta(1, 1)". Different priors of one experiment have different labels. */
  prior: string;
  /** The prior's `type` and its scalar keys. */
  priorKeys: Record<string, number | string>;
  assumedPrior: string | null;
  horizon: number;
  arms: number | "data" | null;
  /** The strategy's type. */
  strategy: string;
  /** A series is one line of a chart. It is the same across priors and horizons, and no two rivals share one. */
  series: string;
  /** A family is the series without its swept values, which the rows of one entry of `strategies` share. */
  family: string;
  /** The strategy's parameters as written, with one value of any sweep: 10, "auto", "sqrt(n)". */
  written: Record<string, number | string>;
  /** Whether the strategy has a keep-or-drop boundary to draw. */
  hasBoundary?: true;
  /** Whether the strategy's play depends on the prior that it is told, beyond its `parameters`. */
  readsPrior?: true;
}

export interface PrintedFigure {
  /** A figure is "simulated", "estimate", "berryBound", a parameter's name or a key of a row's `details`. */
  figure: string;
  value: number;
  /** The rounding is half the last digit that was written. */
  rounding: number;
  /** So many replicates lie behind a simulated figure. */
  replicates: number;
}

/** One row to be computed. */
export interface Case {
  job: Job;
  heading: Heading;
  printed: PrintedFigure[];
  /** The notes say how the row's files were read, such as which lines were left out. No figure depends on them. */
  notes: string[];
  /** A `data` prior has a name for each of its arms. */
  armNames?: string[];
  /** The row comes from these entries of `prior` and `strategies`. */
  source: { prior: Span; strategy: Span };
}

/** The outcome whose rate people are shown. Rows always hold failure rates. */
export const measures = ["failures", "successes"] as const;
export type Measure = (typeof measures)[number];

export interface Experiment {
  /** An experiment's name is unique in its file. */
  name: string;
  span: Span;
  /** The experiment's JSON without comments or layout, so that reformatting leaves it the same. */
  definition: string;
  seed: number;
  measure: Measure;
  charts: ChartRequest[];
  table?: TableRequest;
  /** The experiment reads or runs the files at these absolute paths. */
  files: string[];
  /** There are no cases if the experiment has a problem. */
  cases: Case[];
  /** Whether the experiment is free of problems, and so can run. */
  sound: boolean;
}

export interface Spec {
  /** Every experiment that could be made out, even in half-typed text. */
  experiments: Experiment[];
  problems: Problem[];
}

/** How a spec reaches the files that it names. Either function may throw an Error fit to show to the user. */
export interface Files {
  /** The absolute path of a name written in the spec. */
  resolve(name: string): string;
  /** Refuses a file of more than `maxBytes` without reading it, as past `limit`: by default, that on data files. */
  read(path: string, maxBytes: number, limit?: Limit): Uint8Array;
}

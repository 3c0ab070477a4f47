// The charts and the table that an experiment asks for. No figure depends on them.
import type { Expression } from "../engine/expression";

export const chartKinds = [
  "horizon",
  "parameter",
  "ranking",
  "heatMap",
  "spread",
  "buildUp",
  "timeline",
  "prior",
  "boundary",
] as const;
export type ChartKind = (typeof chartKinds)[number];

/** The key of a figure in the catalogue, or the text of an expression. */
export type ChartFigure = string;

export interface ChartFormula {
  text: string;
  expression: Expression;
}

/** This says which axes are logarithmic: none, both, or one. */
export const chartScales = ["linear", "log", "log-x", "log-y"] as const;
export type ChartScale = (typeof chartScales)[number];

export interface ChartRequest {
  name?: string;
  kind?: ChartKind;
  title?: string;
  figure?: ChartFigure;
  /** This is what `figure` says, if that is an expression and no key. */
  expression?: Expression;
  curves?: ChartFormula[];
  /** The keys along the sides of a heat map. */
  x?: string;
  y?: string;
  scale?: ChartScale;
  /** An exported figure has this size, in pixels. */
  width?: number;
  height?: number;
}

export interface ColumnRequest {
  /** A figure's key, a parameter's name, or either after "printed.". */
  figure: string;
  title?: string;
  digits?: number;
  /** Where strategies stand side by side, only this series or family has the column. */
  series?: string;
}

/** "paper" has a line for each setting, with the strategies side by side. "results" has one for each row. */
export const tableLayouts = ["paper", "results"] as const;

/** Whatever is unset fits the rows. */
export interface TableRequest {
  columns?: ColumnRequest[];
  /** The decimal places of rates and regrets. */
  digits?: number;
  layout?: (typeof tableLayouts)[number];
  /** Whether CSV has these columns and digits too, and the quantity that is on show. */
  csv?: boolean;
}

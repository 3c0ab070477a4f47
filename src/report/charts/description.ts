// Charts as plain data. They say what to draw, and nothing of how.
import type { ChartData, ChartDataKind, NoChartData } from "../../engine/rows/chart-data/kinds";
import type { FigureDefinition } from "../../figures/figure";
import type { Row } from "../../run/rows";
import type { ChartRequest, ChartScale } from "../../spec/presentation";
import { groupsOf } from "../lists";
import type { Notation } from "../notation";

/** A place in the palette, or the colour of text; and a place in the list of point shapes and dashes. */
export interface Style {
  colour: number | "ink";
  pattern: number;
}

export interface Point {
  x: number;
  y: number;
  /** The ends of an interval or a spell. */
  xMin?: number;
  xMax?: number;
  yMin?: number;
  yMax?: number;
  /** A heat map's cell has the value that its colour shows, and is outlined if its row leads. */
  value?: number;
  outlined?: boolean;
  /** What a tooltip says. Points without it have none. */
  note?: string;
  /** The row whose figure it is. */
  row?: Row;
  /** A line joins only points of the same stretch, so that it does not bridge those that were taken out. */
  stretch?: number;
}

export interface Mark {
  /** Its name in the legend. A mark without one is not listed there. */
  label?: string;
  /** The label of the line that it goes with. */
  partOf?: string;
  style: Style;
  /** A guide is a line with no point shapes. The points of an area or a band are its outline. */
  shape: "line" | "guide" | "dots" | "spells" | "area" | "band" | "cells";
  points: Point[];
  /** Gives each point its note. There may be thousands, so this waits until a line is thinned or a cell is pointed at. */
  noteOf?(point: Point): string;
  /** The row whose chart data it is drawn from. */
  row?: Row;
}

export interface Axis {
  title: string;
  /** Whether it is logarithmic. Unset, it can never be: the area of a bar, say, would lose its meaning. */
  log?: boolean;
  /** Whether only whole numbers make sense on it. */
  whole?: boolean;
  /** Whether its values are shares, to be written as percentages. */
  percent?: boolean;
  min?: number;
  max?: number;
  /** Names for the positions 0, 1, 2…, from the left or from the top down. */
  categories?: string[];
}

export interface ColourScale extends Axis {
  min: number;
  max: number;
  format(value: number): string;
}

export interface Plot {
  title: string;
  x: Axis;
  y: Axis;
  /** The scale of a heat map's colours, which all the plots of a chart share. */
  colour?: ColourScale;
  marks: Mark[];
}

/** One chart: a plot, or several as small multiples under one legend. */
export interface ChartDescription {
  title: string;
  /** How to read it and what was left out, or why it is empty. */
  remarks: string[];
  plots: Plot[];
  /** The legend also lists the marks that are switched off, so that they can be switched on again. */
  legend: Mark[];
  /** The scales on which it is true, and the one that it was asked for and has. */
  scales: ChartScale[];
  scale: ChartScale | undefined;
}

/** What a kind of chart is drawn from. */
export interface ChartInput {
  request: ChartRequest;
  /** The whole experiment, from which come the axes. */
  all: Row[];
  /** The rows that pass the filter, from which come the plots and the lines. */
  rows: Row[];
  figure: FigureDefinition;
  notation: Notation;
  /** Whether the figure is a success rate, or is worked out from one. */
  inSuccesses: boolean;
  /** The best row of each setting, and a row of each strategy that the verdict names. */
  winners: Set<Row>;
  named: Set<Row>;
  /** The rows that the table marks: the best, and any too close to tell from it. */
  leading: Set<Row>;
  /** A row that the user picked. Charts of a single setting show its setting. */
  focus: Row | undefined;
  styleOf(row: Pick<Row, "series">): Style;
  /** A row's chart data, which is undefined while it is being computed. */
  chartDataOf(row: Row, kind: ChartDataKind): ChartData | NoChartData | undefined;
}

/** A chart before the filter and the scale take points out. Its lines go through all their rows. */
export interface ChartDraft extends Pick<ChartDescription, "title" | "remarks" | "plots"> {
  /** Why one of the `rows` is in no plot, to follow "3 rows". Unset if the chart is not of rows. */
  whyLeftOut?(row: Row): string;
}

export interface KindOfChart {
  /** Its name in a menu. */
  name: string;
  /** Whether it plots the rows' own figures, so that `figure` matters. */
  plotsFigures: boolean;
  /** Whether it shows the setting of the row in focus. */
  followsFocus: boolean;
  applies(rows: Row[]): boolean;
  /** The chart data that it is drawn from. */
  needs?(input: ChartInput): { row: Row; kind: ChartDataKind }[];
  draft(input: ChartInput): ChartDraft;
}

export function noteOn(mark: Mark, point: Point): string | undefined {
  return mark.shape === "cells" ? mark.noteOf!(point) : point.note;
}

export function pointsIn(plots: Plot[]): Point[] {
  return plots.flatMap((plot) => plot.marks).flatMap((mark) => mark.points);
}

export function legendOf(plots: Plot[]): Mark[] {
  const labelled = plots.flatMap((plot) => plot.marks).filter((mark) => mark.label !== undefined);
  // A label that goes by shape alone, in a different colour in each plot, is shown in none of them.
  const entries = groupsOf(labelled, (mark) => mark.label).map(([mark, ...others]): Mark =>
    others.every(({ style }) => style.colour === mark.style.colour)
      ? mark
      : { ...mark, style: { ...mark.style, colour: "ink" } },
  );
  return entries.sort((one, other) => Number(one.style.colour === "ink") - Number(other.style.colour === "ink"));
}

// Which axes are logarithmic, and on which a chart is true. A heat map's one scale is that of its colours.
import { negligible } from "../../figures/quantity";
import type { Row } from "../../run/rows";
import type { ChartScale } from "../../spec/presentation";
import type { Plot, Point } from "./description";

const logAxes: Record<ChartScale, ("x" | "y")[]> = { linear: [], log: ["x", "y"], "log-x": ["x"], "log-y": ["y"] };

/** Whether the axes have a place for a point. A logarithmic one has none for zero or less. */
export function holds({ x, y }: Plot, point: Point): boolean {
  return !Number.isNaN(point.y) && !(x.log && point.x < negligible) && !(y.log && point.y < negligible);
}

/** The scales that lose no row's point. */
export function trueScales(plots: Plot[]): ChartScale[] {
  const colour = plots[0]?.colour;
  if (colour) return colour.log === undefined ? ["linear"] : ["linear", "log"];
  const scales = Object.keys(logAxes) as ChartScale[];
  return scales.filter((scale) => logAxes[scale].every((axis) => mayBeLog(plots, axis, () => true)));
}

/** As much of a wanted scale as is true of the chart. It may lose the points of some rows, but not of `winners`. */
export function nearestScale(plots: Plot[], wanted: ChartScale, winners: Set<Row>): ChartScale {
  if (plots[0]?.colour) return trueScales(plots).includes(wanted) ? wanted : "linear";
  const axes = logAxes[wanted].filter((axis) => mayBeLog(plots, axis, (row) => winners.has(row)));
  return axes.length === 2 ? "log" : axes.length === 1 ? `log-${axes[0]}` : "linear";
}

export function onScale(plot: Plot, scale: ChartScale): Plot {
  if (plot.colour) return { ...plot, colour: { ...plot.colour, log: scale === "log" } };
  const [x, y] = (["x", "y"] as const).map((axis) => ({ ...plot[axis], log: logAxes[scale].includes(axis) }));
  return { ...plot, x, y };
}

function mayBeLog(plots: Plot[], axis: "x" | "y", matters: (row: Row) => boolean): boolean {
  const lost = (point: Point): boolean => point[axis] < negligible && point.row !== undefined && matters(point.row);
  return plots.every((plot) => plot[axis].log !== undefined && !plot.marks.some(({ points }) => points.some(lost)));
}

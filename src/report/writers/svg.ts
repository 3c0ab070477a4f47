import type { ExperimentResult } from "../../run/rows";
import type { NamedChart } from "../charts/catalogue";
import type { ChartDescription } from "../charts/description";
import { drawFigure, stacked, svgDocument } from "../drawing/svg";
import { themes } from "../drawing/theme";
import { provenance, specOf } from "./provenance";

export interface Charted {
  result: Omit<ExperimentResult, "rows">;
  chart: NamedChart;
  figure: ChartDescription;
}

/** Figures for print, dark on white, one below another. */
export function svgReport(charts: Charted[], version: string): string {
  const drawings = charts.map(({ result, chart, figure }) => {
    const title = charts.length > 1 && !chart.title ? `${result.name}: ${figure.title}` : figure.title;
    return drawFigure({ ...figure, title }, themes.light, chart);
  });
  return svgDocument(stacked(drawings), themes.light, {
    title: charts.map(({ result, figure }) => `${result.name}: ${figure.title}`).join("; "),
    description: charts.map(({ result }) => `${provenance(result, version)}: ${specOf(result)}`).join(" "),
    background: "#fff",
  });
}

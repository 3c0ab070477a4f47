import type { NamedChart } from "../charts/catalogue";
import type { ChartDescription } from "../charts/description";
import { drawChart, stacked, svgDocument } from "../drawing/svg";
import { themes } from "../drawing/theme";
import { filterNotice, type ViewedResult } from "../view/view";
import { provenance, specOf } from "./provenance";

export interface DescribedChart {
  viewed: ViewedResult;
  chart: NamedChart;
  description: ChartDescription;
}

/** Charts for print, dark on white, one below another. */
export function svgReport(charts: DescribedChart[], version: string): string {
  const named = ({ viewed, description }: DescribedChart): string => `${viewed.result.name}: ${description.title}`;
  const drawings = charts.map((each) => {
    const { viewed, chart, description } = each;
    const title = charts.length > 1 && !chart.title ? named(each) : description.title;
    const remarks = [filterNotice(viewed), ...description.remarks];
    return drawChart({ title, remarks, plots: description.plots }, themes.light, chart);
  });
  return svgDocument(stacked(drawings), themes.light, {
    title: charts.map(named).join("; "),
    description: charts.map(({ viewed: { result } }) => `${provenance(result, version)}: ${specOf(result)}`).join(" "),
    background: "#fff",
  });
}

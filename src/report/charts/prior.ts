import type { PriorSketch } from "../../engine/chart-data/kinds";
import { formatRate } from "../numbers";
import { closerLook, histogramOutline, upright } from "./closer-look";
import type { Plot } from "./description";

export const priorChart = closerLook({
  kind: "prior",
  name: "Prior",
  title: "Where arms come from",
  among: (rows) => rows.slice(0, 1),
  remark: ([{ chartData }]) => `In ${chartData.bins.length} bins of equal width.`,
  plots: ([{ row, chartData }]) => [priorPlot(chartData, row.prior)],
});

export function priorPlot({ bins, meanSuccessRate }: PriorSketch, title: string): Plot {
  const outline = histogramOutline(bins);
  const mean = upright(meanSuccessRate, outline, `Mean: ${formatRate(meanSuccessRate)}`);
  return {
    title,
    x: { title: "Chance of success", min: bins[0].from, max: bins.at(-1)!.to },
    y: { title: "Share of arms", min: 0 },
    marks: [
      { style: { colour: "ink", pattern: 0 }, shape: "area", points: outline },
      { label: "Mean", style: { colour: "ink", pattern: 1 }, shape: "guide", points: mean },
    ],
  };
}

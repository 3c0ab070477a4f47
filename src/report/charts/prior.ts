import type { PriorSketch } from "../../engine/rows/chart-data/kinds";
import { formatRate } from "../numbers";
import type { Mark, Plot } from "./description";
import { fromChartData } from "./from-chart-data";
import { histogramOutline, upright, type Bin } from "./histogram";

export const priorChart = fromChartData({
  kind: "prior",
  name: "Prior",
  title: "Where arms come from",
  ofPriors: true,
  remark: (answers) =>
    answers.some(({ chartData }) => chartData.measured)
      ? "Measured rates scatter more widely than the chances behind them, which the fit describes."
      : `In ${answers[0].chartData.bins.length} bins of equal width.`,
  plots: ([{ row, chartData }]) => [priorPlot(chartData, row.prior)],
});

/** Shares in bins of different widths cannot be compared, but these can. */
const density = ({ from, to, share }: Bin): number => share / (to - from);

export function priorPlot({ bins, measured, meanSuccessRate }: PriorSketch, title: string): Plot {
  const outline = histogramOutline(bins, measured && density);
  const areas: Mark[] = measured
    ? [
        { label: "Fitted prior", style: { colour: 0, pattern: 0 }, shape: "area", points: outline },
        {
          label: "Measured",
          style: { colour: "ink", pattern: 0 },
          shape: "area",
          points: histogramOutline(measured, density),
        },
      ]
    : [{ style: { colour: "ink", pattern: 0 }, shape: "area", points: outline }];
  const mean = upright(meanSuccessRate, outline, `Mean: ${formatRate(meanSuccessRate)}`);
  return {
    title,
    x: { title: "Chance of success", min: bins[0].from, max: bins.at(-1)!.to },
    y: { title: measured ? "Density of arms" : "Share of arms", min: 0 },
    marks: [...areas, { label: "Mean", style: { colour: "ink", pattern: 1 }, shape: "guide", points: mean }],
  };
}

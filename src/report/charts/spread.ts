import { extent } from "d3-array";
import { figureByKey } from "../../figures/catalogue";
import { wordingOf } from "../../figures/figure";
import { inQuantity } from "../../figures/quantity";
import { capitalised } from "../lists";
import { formatFigure, quantityNames } from "../notation";
import { settingName } from "../rates";
import type { Mark } from "./description";
import { fromChartData, replicatesIn } from "./from-chart-data";
import { histogramOutline, upright } from "./histogram";

/** Levels are of the failure rate, whose long tail is the low end of the success rate. */
const quantileGuides = [
  { level: 0.5, figure: figureByKey.quantile50 },
  { level: 0.95, figure: figureByKey.quantile95 },
  { level: 0.99, figure: figureByKey.quantile99 },
];

export const spreadChart = fromChartData({
  kind: "spread",
  name: "Spread",
  title: ({ notation }) => `Spread of the ${quantityNames[notation.quantity]} over replicates`,
  remark(answers) {
    const areOwn = answers.every(({ row }) => row.simulated?.quantiles);
    return `From ${replicatesIn(answers)}.${areOwn ? " The quantiles are those of the results." : ""}`;
  },
  sharesRange: true,
  plots(answers, { notation, styleOf }, unfiltered) {
    const { quantity } = notation;
    const plots = answers.flatMap(({ row, chartData }) => {
      if (inQuantity(chartData.mean, quantity, row) === null) return [];
      const convert = (rate: number): number => inQuantity(rate, quantity, row)!;
      const outline = histogramOutline(chartData.bins).map(({ x, y }) => ({ x: convert(x), y }));
      const guides = quantileGuides.map(({ level, figure }, pattern): Mark => {
        const label = wordingOf(figure, quantity).title;
        const value =
          figure.read(row, quantity) ?? convert(chartData.quantiles.find((each) => each.level === level)!.rate);
        const points = upright(value, outline, `${label}: ${formatFigure(value, "rate", notation)}`);
        return { label, style: { colour: "ink", pattern }, shape: "guide", points };
      });
      const area: Mark = { style: styleOf(row), shape: "area", points: outline, row };
      return { title: `${row.series}\n${settingName(row)}`, y: { title: "Share", min: 0 }, marks: [area, ...guides] };
    });
    const [min, max] = extent(
      unfiltered.flatMap(({ row, chartData: { bins } }) =>
        [bins[0].from, bins.at(-1)!.to].flatMap((rate) => inQuantity(rate, quantity, row) ?? []),
      ),
    );
    const x = { title: `${capitalised(quantityNames[quantity])} of a replicate`, min, max };
    return plots.map((plot) => ({ ...plot, x }));
  },
});

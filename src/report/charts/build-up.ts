import { inQuantity } from "../../figures/quantity";
import type { Row } from "../../run/rows";
import { capitalised, extent } from "../lists";
import { formatFailures, formatNumber } from "../numbers";
import { settingName } from "../rates";
import type { Mark } from "./description";
import { fromChartData, replicatesIn } from "./from-chart-data";

export const buildUpChart = fromChartData({
  kind: "buildUp",
  name: "Build-up",
  title: ({ notation }) => `${capitalised(notation.quantity)} building up over the trials`,
  remark: (answers) => `Lines are means of ${replicatesIn(answers)}, and bands hold the middle 90%.`,
  sharesRange: true,
  overlaysRows: true,
  plots(answers, { notation: { quantity }, styleOf }, unfiltered) {
    const inQuantityAt = (row: Row, failures: number, trial: number): number => {
      const value = trial === 0 ? 0 : (inQuantity(failures / trial, quantity, { ...row, horizon: trial }) ?? 0);
      return quantity === "regret" ? value : trial * value;
    };
    const marks = answers.flatMap(({ row, chartData: { points } }): Mark[] => {
      if (inQuantity(0, quantity, row) === null) return [];
      const soFar = (failures: number, trial: number): number => inQuantityAt(row, failures, trial);
      const edge = (end: "low" | "high"): Mark["points"] =>
        points.map((point) => ({ x: point.trial, y: soFar(point[end], point.trial) }));
      const means = points.map(({ trial, mean }) => {
        const y = soFar(mean, trial);
        return { x: trial, y, note: `${row.series}: ${formatFailures(y)} ${quantity} by trial ${formatNumber(trial)}` };
      });
      return [
        { partOf: row.series, style: styleOf(row), shape: "band", points: [...edge("low"), ...edge("high").reverse()] },
        { label: row.series, style: styleOf(row), shape: "line", points: means, row },
      ];
    });
    const [{ row }] = answers;
    const x = { title: "Trial", log: false, whole: true, min: 0, max: row.horizon };
    const edges = unfiltered.flatMap(({ row, chartData }) =>
      chartData.points.flatMap(({ trial, low, high }) => [low, high].map((end) => inQuantityAt(row, end, trial))),
    );
    const [min, max] = extent([0, ...edges]);
    return [{ title: settingName(row), x, y: { title: `${capitalised(quantity)} so far`, min, max }, marks }];
  },
});

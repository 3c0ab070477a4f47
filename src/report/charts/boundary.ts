import { counted, grouped } from "../../text/numbers";
import { settingName } from "../rates";
import { fromChartData } from "./from-chart-data";

export const boundaryChart = fromChartData({
  kind: "boundary",
  name: "Keep or drop",
  title: "The optimal non-recalling policy: keep or drop",
  has: (row) => row.hasBoundary === true,
  remark: () => "After a failure, an arm is kept only if its successes reach the line for its number of failures.",
  plots: (answers, { styleOf }) =>
    answers.map(({ row, chartData }) => ({
      title: answers.length > 1 ? `${row.series}\n${settingName(row)}` : settingName(row),
      x: { title: "Trials left", log: false, whole: true, min: 0, max: row.horizon },
      y: { title: "Successes needed", whole: true, min: 0 },
      marks: chartData.curves.map(({ failures, points }, pattern) => {
        const label = counted(failures, "failure");
        return {
          label,
          style: { ...styleOf(row), pattern },
          shape: "line",
          row,
          points: points.map(({ trialsLeft, successes }) => ({
            x: trialsLeft,
            y: successes,
            note: `${label}, ${counted(trialsLeft, "trial")} left: keep from ${grouped(successes)} successes`,
          })),
        };
      }),
    })),
});

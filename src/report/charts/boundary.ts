import { formatCount, formatNumber } from "../numbers";
import { settingName } from "../rates";
import { closerLook } from "./closer-look";

export const boundaryChart = closerLook({
  kind: "boundary",
  name: "Keep or drop",
  title: "The optimal non-recalling policy: keep or drop",
  among: (rows) => rows.filter((row) => row.strategy === "optimal-non-recalling"),
  remark: () => "After a failure, an arm is kept only if its successes reach the line for its number of failures.",
  plots: (seen, styleOf) =>
    seen.map(({ row, chartData }) => ({
      title: seen.length > 1 ? `${row.series}\n${settingName(row)}` : settingName(row),
      x: { title: "Trials left", whole: true, min: 0, max: row.horizon },
      y: { title: "Successes needed", whole: true, min: 0 },
      marks: chartData.curves.map(({ failures, points }, pattern) => {
        const label = formatCount(failures, "failure");
        return {
          label,
          style: { ...styleOf(row), pattern },
          shape: "line",
          points: points.map(({ trialsLeft, successes }) => ({
            x: trialsLeft,
            y: successes,
            note: `${label}, ${formatCount(trialsLeft, "trial")} left: keep from ${formatNumber(successes)} successes`,
          })),
        };
      }),
    })),
});

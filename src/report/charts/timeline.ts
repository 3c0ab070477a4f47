import { extent } from "d3-array";
import { counted, grouped } from "../../text/numbers";
import { settingName } from "../rates";
import { fromChartData } from "./from-chart-data";

export const timelineChart = fromChartData({
  kind: "timeline",
  name: "Timeline",
  title: "The arms of one replicate",
  remark: (answers) =>
    "Each stroke is an unbroken spell on one arm, at the height of that arm's true chance of success." +
    (answers.some(({ chartData }) => chartData.spellCount > chartData.spells.length)
      ? " Only the longest are drawn."
      : ""),
  sharesRange: true,
  plots(answers, { styleOf }, unfiltered) {
    const [min, max] = extent(
      unfiltered.flatMap(({ chartData }) => chartData.spells),
      (spell) => spell.successRate,
    );
    return answers.map(({ row, chartData }) => {
      const points = chartData.spells.map(({ arm, from, to, failures, successRate }) => ({
        x: (from - 1 + to) / 2,
        y: successRate,
        xMin: from - 1,
        xMax: to,
        note: `Arm ${arm + 1}, trials ${grouped(from)} to ${grouped(to)}: ${counted(failures, "failure")}`,
      }));
      return {
        title: `${row.series}\n${settingName(row)}`,
        x: { title: "Trial", whole: true, min: 0, max: row.horizon },
        y: { title: "Success chance", min, max },
        marks: [{ style: styleOf(row), shape: "spells", points, row }],
      };
    });
  },
});

// Charts of what happens within and across replicates.
import { extent } from "../lists";
import { formatCount, formatFailures, formatNumber, formatRate } from "../numbers";
import { settingName } from "../rates";
import { closerLook, histogramOutline, upright } from "./closer-look";
import type { Mark } from "./description";

const quantileGuides = [
  { level: 0.5, label: "Median", pattern: 0 },
  { level: 0.95, label: "95th percentile", pattern: 1 },
  { level: 0.99, label: "99th percentile", pattern: 2 },
];

export const spreadChart = closerLook({
  kind: "spread",
  name: "Spread",
  title: "Spread of the failure rate over replicates",
  remark: (seen) => `From ${replicatesIn(seen)}.`,
  plots(seen, styleOf) {
    const [min, max] = extent(seen.flatMap(({ chartData }) => [chartData.bins[0].from, chartData.bins.at(-1)!.to]));
    return seen.map(({ row, chartData }) => {
      const outline = histogramOutline(chartData.bins);
      const guides = quantileGuides.map(({ level, label, pattern }): Mark => {
        const { rate } = chartData.quantiles.find((quantile) => quantile.level === level)!;
        const points = upright(rate, outline, `${label}: ${formatRate(rate)}`);
        return { label, style: { colour: "ink", pattern }, shape: "guide", points };
      });
      return {
        title: `${row.series}\n${settingName(row)}`,
        x: { title: "Failure rate of a replicate", min, max },
        y: { title: "Share", min: 0 },
        marks: [{ style: styleOf(row), shape: "area", points: outline }, ...guides],
      };
    });
  },
});

export const buildUpChart = closerLook({
  kind: "buildUp",
  name: "Build-up",
  title: "Failures building up over the trials",
  remark: (seen) => `Lines are means of ${replicatesIn(seen)}, and bands hold the middle 90%.`,
  plots: (seen, styleOf) => [
    {
      title: settingName(seen[0].row),
      x: { title: "Trial", whole: true, min: 0, max: seen[0].row.horizon },
      y: { title: "Failures so far", min: 0 },
      marks: seen.flatMap(({ row, chartData: { points } }): Mark[] => {
        const band = [
          ...points.map(({ trial, low }) => ({ x: trial, y: low })),
          ...points.map(({ trial, high }) => ({ x: trial, y: high })).reverse(),
        ];
        const means = points.map(({ trial, mean }) => ({
          x: trial,
          y: mean,
          note: `${row.series}: ${formatFailures(mean)} failures by trial ${formatNumber(trial)}`,
        }));
        return [
          { partOf: row.series, style: styleOf(row), shape: "band", points: band },
          { label: row.series, style: styleOf(row), shape: "line", points: means },
        ];
      }),
    },
  ],
});

export const timelineChart = closerLook({
  kind: "timeline",
  name: "Timeline",
  title: "The arms of one replicate",
  remark: (seen) =>
    "Each stroke is an unbroken spell on one arm, at the height of that arm's true chance of success." +
    (seen.some(({ chartData }) => chartData.spellCount > chartData.spells.length)
      ? " Only the longest are drawn."
      : ""),
  plots(seen, styleOf) {
    const [min, max] = extent(seen.flatMap(({ chartData }) => chartData.spells.map((spell) => spell.successRate)));
    return seen.map(({ row, chartData }) => {
      const points = chartData.spells.map(({ arm, from, to, failures, successRate }) => ({
        x: (from - 1 + to) / 2,
        y: successRate,
        xMin: from - 1,
        xMax: to,
        note: `Arm ${arm + 1}, trials ${formatNumber(from)} to ${formatNumber(to)}: ${formatCount(failures, "failure")}`,
      }));
      return {
        title: `${row.series}\n${settingName(row)}`,
        x: { title: "Trial", whole: true, min: 0, max: row.horizon },
        y: { title: "Success chance", min, max },
        marks: [{ style: styleOf(row), shape: "spells", points }],
      };
    });
  },
});

function replicatesIn(seen: { chartData: { replicates: number } }[]): string {
  const [fewest, most] = extent(seen.map(({ chartData }) => chartData.replicates));
  return `${fewest < most ? `${formatNumber(fewest)} to ` : ""}${formatCount(most, "replicate")}`;
}

import { group } from "d3-array";
import type { Row } from "../../run/rows";
import { bySetting, scaleKey, settingName } from "../rates";
import type { ChartInput, KindOfChart, Mark, Plot } from "./description";
import { axisOf, boundOf, boundStyle, heaped, plottedValue, spanOf } from "./plotted-values";
import { chosenPlots, ofOtherSeries, omitted, outsideOf, settingsInView, worldsIn } from "./selection";

const maxRanks = 20;

export const rankingChart: KindOfChart = {
  name: "Ranking",
  plotsFigures: true,
  followsFocus: true,
  applies: () => true,
  draft(input) {
    const settings = settingsInView(input);
    const shown = chosenPlots(settings, input);
    const compared = group(input.all, scaleKey);
    const why = outsideOf(shown);
    return {
      title: "Strategies ranked",
      remarks: omitted(shown.length, settings.length, worldsIn(input.all)),
      plots: shown.map((rows) => plot(rows, compared.get(scaleKey(rows[0]))!, input)),
      whyLeftOut: (row) => (why(row) === ofOtherSeries ? `outside the best ${maxRanks}` : why(row)),
    };
  },
};

/** The rows of a ranking, best first. A winner has its place even where the figure on show ranks it lower. */
function topRanks(rows: Row[], { figure, notation: { quantity }, inSuccesses, winners, named }: ChartInput): Row[] {
  const sign = inSuccesses ? -1 : 1;
  const order = rows
    .filter((row) => figure.read(row, quantity) !== null)
    .sort((one, other) => sign * (figure.read(one, quantity)! - figure.read(other, quantity)!));
  const series = new Set([...named].map((row) => row.series));
  return order.filter((row, place) => place < maxRanks || winners.has(row) || series.has(row.series));
}

/** `compared` are all the rows of the settings that share its scale. */
function plot(rows: Row[], compared: Row[], input: ChartInput): Plot {
  const order = topRanks(rows, input);
  const dots = order.map((row, y): Mark => {
    const { value, interval, text } = plottedValue(row, input)!;
    const point = { x: value, y, xMin: interval?.[0], xMax: interval?.[1], note: `${row.series}: ${text}`, row };
    return { style: input.styleOf(row), shape: "dots", points: [point] };
  });
  const bound = boundOf(input);
  const found = order.map((row) => plottedValue(row, bound)).find(Boolean);
  const ends = found
    ? [-0.5, order.length - 0.5].map((y) => ({ x: found.value, y, note: `${bound.label}: ${found.text}` }))
    : [];
  const { values, min, max } = spanOf(
    bySetting(compared).flatMap((setting) => topRanks(setting, input)),
    input,
  );
  return {
    title: settingName(rows[0]),
    x: { ...axisOf(input), log: spanOf(compared, input).positive && heaped(values), min, max },
    y: { title: "", categories: order.map((row) => row.series) },
    marks: [...dots, { ...boundStyle, label: bound.label, points: ends }],
  };
}

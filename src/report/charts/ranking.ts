import type { Row } from "../../run/rows";
import { evenlySpaced } from "../lists";
import { settingName } from "../rates";
import type { KindOfChart, Mark, Plot, Subject } from "./description";
import { boundMark, boundReader, figureTitles, heaped, readerOf } from "./readings";
import { maxPlots, omitted, settingsInView } from "./selection";

const maxRanks = 20;

export const rankingChart: KindOfChart = {
  name: "Ranking",
  plotsFigures: true,
  followsFocus: true,
  applies: () => true,
  describe(subject) {
    const settings = settingsInView(subject.rows, subject.focus);
    const plots = evenlySpaced(settings, maxPlots).map((rows) => plot(rows, subject));
    return {
      title: "Strategies ranked",
      remarks: [
        ...omitted(maxRanks, settings.at(0)?.length ?? 0, "series, the best,"),
        ...omitted(plots.length, settings.length, "priors"),
      ],
      plots,
    };
  },
};

function plot(rows: Row[], { figure, styleOf }: Subject): Plot {
  const read = readerOf(figure);
  const order = rows
    .flatMap((row) => {
      const found = read(row);
      return found ? [{ row, ...found }] : [];
    })
    .sort((one, other) => one.value - other.value)
    .slice(0, maxRanks);
  const dots = order.map(({ row, value, interval, text }, y): Mark => ({
    style: styleOf(row),
    shape: "dots",
    points: [{ x: value, y, xMin: interval?.[0], xMax: interval?.[1], note: `${row.series}: ${text}` }],
  }));
  const bound = rows.map(boundReader(figure)).find(Boolean);
  const ends = bound && order.length > 0 ? [-0.5, order.length - 0.5] : [];
  return {
    title: settingName(rows[0]),
    x: { title: figureTitles[figure], log: heaped(order.map(({ value }) => value)) },
    y: { title: "", categories: order.map(({ row }) => row.series) },
    marks: [
      ...dots,
      { ...boundMark, points: ends.map((y) => ({ x: bound!.value, y, note: `Lower bound: ${bound!.text}` })) },
    ],
  };
}

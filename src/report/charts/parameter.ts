import { group } from "d3-array";
import type { Row } from "../../run/rows";
import { distinct, evenlySpaced, extent, groupsOf, inWords } from "../lists";
import { seriesIn } from "../rates";
import type { KindOfChart, Mark, Plot, Subject } from "./description";
import { boundThrough, figureTitles, lineThrough, readerOf } from "./readings";
import { chosenLines, maxPlots, omitted } from "./selection";
import { type SweptKey, sweepsOf } from "./sweeps";

const maxLevelLines = 8;

export const parameterChart: KindOfChart = {
  name: "Against parameter",
  plotsFigures: true,
  followsFocus: false,
  applies: (rows) => sweepsOf(rows).length > 0,
  describe(subject) {
    const sweeps = sweepsOf(subject.rows);
    const lines = new Map(sweeps.map((sweep) => [sweep, chosenLines(sweep.rows, sweep.lineOf)]));
    const all = sweeps.flatMap((sweep) => groupsOf(sweep.rows, sweep.plotOf).map((rows) => ({ sweep, rows })));
    const plots = evenlySpaced(all, maxPlots).map(({ sweep, rows }) => plot(sweep, rows, lines.get(sweep)!, subject));
    const against = inWords(distinct(sweeps.map(({ title }) => title.replace(/^The /, "the "))));
    return {
      title: `${figureTitles[subject.figure]} against ${against || "a parameter"}`,
      remarks: [
        ...(sweeps.length === 0 ? ["Sweep a key of a strategy or a prior to draw this chart."] : []),
        ...omitted(plots.length, all.length, "plots"),
        ...sweeps.flatMap((sweep) => [
          ...omitted(lines.get(sweep)!.size, distinct(sweep.rows.map(sweep.lineOf)).length, "series"),
          ...omitted(maxLevelLines, seriesIn(sweep.level).length, "unswept strategies"),
        ]),
      ],
      plots,
    };
  },
};

function plot(sweep: SweptKey, rows: Row[], shown: Set<string>, { figure, styleOf }: Subject): Plot {
  const read = readerOf(figure);
  const places = distinct(rows.map(sweep.at)).sort((one, other) => one - other);
  const [min, max] = extent(places);
  const title = sweep.plotOf(rows[0]);
  const lines = [...group(rows, sweep.lineOf)]
    .filter(([label]) => shown.has(label))
    .map(([label, own]) => lineThrough(own, read, sweep, { label, style: styleOf(own[0]), shape: "line" }));
  const level = sweep.level
    .filter((row) => sweep.plotOf(row) === title)
    .slice(0, maxLevelLines)
    .map((row): Mark => {
      const found = read(row);
      const points = found ? [min, max].map((x) => ({ x, y: found.value, note: `${row.series}: ${found.text}` })) : [];
      return { label: row.series, style: styleOf(row), shape: "line", points };
    });
  // Values that grow by a factor crowd into the start of a plain axis.
  const log = min > 0 && max >= 30 * min && places[Math.floor((places.length - 1) / 2)] < max / 4;
  return {
    title,
    x: { title: sweep.title, log, whole: places.every(Number.isInteger), min, max },
    y: { title: figureTitles[figure] },
    marks: [...lines, ...level, boundThrough(rows, figure, sweep)],
  };
}

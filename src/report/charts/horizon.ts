import { group } from "d3-array";
import type { Row } from "../../run/rows";
import { evenlySpaced, extent, groupsOf } from "../lists";
import { seriesIn } from "../rates";
import type { KindOfChart, Mark } from "./description";
import { boundThrough, figureTitles, heaped, lineThrough, readerOf } from "./readings";
import { chosenLines, maxPlots, omitted } from "./selection";

const across = { name: "n", at: (row: Row): number => row.horizon };

export const horizonChart: KindOfChart = {
  name: "Against horizon",
  plotsFigures: true,
  followsFocus: false,
  applies: (rows) => rows.some((row) => row.horizon !== rows[0].horizon),
  describe({ rows, figure, styleOf }) {
    const priors = groupsOf(rows, (row) => row.prior);
    const shown = chosenLines(rows, (row) => row.series);
    const linesOf = (own: Row[]): Mark[] =>
      [...group(own, (row) => row.series)]
        .filter(([label]) => shown.has(label))
        .map(([label, line]) =>
          lineThrough(line, readerOf(figure), across, { label, style: styleOf(line[0]), shape: "line" }),
        );
    const plots = evenlySpaced(priors, maxPlots).map((own) => ({
      title: own[0].prior,
      marks: [...linesOf(own), boundThrough(own, figure, across)],
    }));

    const [min, max] = extent(rows.map(across.at));
    const x = { title: "Horizon, n", log: max >= 30 * min, whole: true, min, max };
    const heaps = plots.every(({ marks }) => heaped(marks.flatMap(({ points }) => points.map(({ y }) => y))));
    const y = { title: figureTitles[figure], log: x.log || heaps };
    return {
      title: `${figureTitles[figure]} against horizon`,
      remarks: [
        ...omitted(shown.size, seriesIn(rows).length, "series"),
        ...omitted(plots.length, priors.length, "priors"),
      ],
      plots: plots.map((plot) => ({ ...plot, x, y })),
    };
  },
};

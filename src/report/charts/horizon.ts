import type { Row } from "../../run/rows";
import { evenlySpaced, extent, groupsOf } from "../lists";
import { seriesIn } from "../rates";
import type { KindOfChart } from "./description";
import { boundThrough, figureTitles, lineThrough, readerOf } from "./readings";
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
    const [min, max] = extent(rows.map(across.at));
    const log = max >= 30 * min;
    const plots = evenlySpaced(priors, maxPlots).map((own) => ({
      title: own[0].prior,
      x: { title: "Horizon, n", log, whole: true, min, max },
      // On a plain axis, the best of a large field would all lie in one heap.
      y: { title: figureTitles[figure], log: log || shown.size > 8 },
      marks: [
        ...groupsOf(own, (row) => row.series)
          .filter(([row]) => shown.has(row.series))
          .map((line) =>
            lineThrough(line, readerOf(figure), across, {
              label: line[0].series,
              style: styleOf(line[0]),
              shape: "line",
            }),
          ),
        boundThrough(own, figure, across),
      ],
    }));
    return {
      title: `${figureTitles[figure]} against horizon`,
      remarks: [
        ...omitted(shown.size, seriesIn(rows).length, "series"),
        ...omitted(plots.length, priors.length, "priors"),
      ],
      plots,
    };
  },
};

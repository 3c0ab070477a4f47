import { group } from "d3-array";
import { extent, groupsOf } from "../lists";
import { seriesIn } from "../rates";
import type { KindOfChart } from "./description";
import { type Across, boundThrough, linesThrough } from "./lines";
import { axisTitle, heaped, spanOf } from "./plotted-values";
import { chosenLines, chosenPlots, ofOtherSeries, omitted } from "./selection";

const across: Across = { name: "n", at: (row) => row.horizon, lineOf: (row) => row.series };

export const horizonChart: KindOfChart = {
  name: "Against horizon",
  plotsFigures: true,
  followsFocus: false,
  applies: (rows) => rows.some((row) => row.horizon !== rows[0].horizon),
  draft(input) {
    const { all, rows, notation, styleOf } = input;
    const kept = new Set(rows);
    const byPrior = group(all, (row) => row.prior);
    const priors = groupsOf(rows, (row) => row.prior);
    const shown = chosenPlots(priors, input).map(([row]) => row.prior);
    const lines = chosenLines(rows, across.lineOf, (series) => styleOf({ series }), input);

    const [min, max] = extent(all.map(across.at));
    const x = { title: "Horizon, n", log: max >= 30 * min, whole: true, min, max };
    const spans = new Map([...byPrior].map(([prior, own]) => [prior, spanOf(own, input)]));
    // Failure rates and regrets follow powers of n. Success rates level off.
    const powerLaw = x.log && notation.quantity !== "successes";
    const log = [...spans.values()].every(({ values, positive }) => positive && (powerLaw || heaped(values)));
    const plots = shown.map((prior) => ({
      title: prior,
      x,
      y: { title: axisTitle(input), log, min: spans.get(prior)!.min, max: spans.get(prior)!.max },
      marks: [
        ...linesThrough(byPrior.get(prior)!, across, lines, input),
        boundThrough(byPrior.get(prior)!, across, kept, input),
      ],
    }));
    return {
      title: `${axisTitle(input)} against horizon`,
      remarks: [
        ...omitted(lines.size, seriesIn(rows).length, "series"),
        ...omitted(shown.length, priors.length, "priors"),
      ],
      plots,
      whyLeftOut: (row) => (shown.includes(row.prior) ? ofOtherSeries : "of other priors"),
    };
  },
};

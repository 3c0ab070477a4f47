import { group, rollup } from "d3-array";
import { extent, groupsOf } from "../lists";
import { seriesIn, worldName } from "../rates";
import type { KindOfChart } from "./description";
import { curvesThrough } from "./curves";
import { type Across, boundThrough, linesThrough } from "./lines";
import { axisOf, axisTitle, heaped, spanOf } from "./plotted-values";
import { chosenLines, chosenPlots, ofOtherSeries, omitted, worldsIn } from "./selection";

const across: Across = { name: "n", at: (row) => row.horizon, lineOf: (row) => row.series };

export const horizonChart: KindOfChart = {
  name: "Against horizon",
  plotsFigures: true,
  followsFocus: false,
  applies: (rows) => rows.some((row) => row.horizon !== rows[0].horizon),
  draft(input) {
    const { all, rows, styleOf } = input;
    const kept = new Set(rows);
    const byWorld = group(all, worldName);
    const worlds = groupsOf(rows, worldName);
    const shown = chosenPlots(worlds, input).map(([row]) => worldName(row));
    const lines = chosenLines(rows, across.lineOf, (series) => styleOf({ series }), input);

    const [min, max] = extent(all.map(across.at));
    const x = { title: "Horizon, n", log: max >= 30 * min, whole: true, min, max };
    // Plots that differ only in their conditions are there to be compared, and so have one scale.
    const spans = rollup(
      all,
      (own) => spanOf(own, input),
      (row) => row.prior,
    );
    const spanIn = (world: string): ReturnType<typeof spanOf> => spans.get(byWorld.get(world)![0].prior)!;
    // Failure rates and regrets follow powers of n. Success rates level off, and an expression is often meant to.
    const powerLaw = x.log && !input.inSuccesses && !input.request.expression;
    const log = [...spans.values()].every(({ values, positive }) => positive && (powerLaw || heaped(values)));
    const plots = shown.map((world) => ({
      title: world,
      x,
      y: { ...axisOf(input), log, min: spanIn(world).min, max: spanIn(world).max },
      marks: [
        ...linesThrough(byWorld.get(world)!, across, lines, input),
        boundThrough(byWorld.get(world)!, across, kept, input),
        ...curvesThrough(byWorld.get(world)!, across, input),
      ],
    }));
    return {
      title: `${axisTitle(input)} against horizon`,
      remarks: [
        ...omitted(lines.size, seriesIn(rows).length, "series"),
        ...omitted(shown.length, worlds.length, worldsIn(all)),
      ],
      plots,
      whyLeftOut: (row) => (shown.includes(worldName(row)) ? ofOtherSeries : `of other ${worldsIn(all)}`),
    };
  },
};

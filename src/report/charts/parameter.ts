import { group, rollup } from "d3-array";
import { sweptNumbers } from "../../engine/game/conditions";
import type { Row } from "../../run/rows";
import { distinct, extent, groupsOf, inWords } from "../lists";
import { ranked } from "../rates";
import { curvesThrough } from "./curves";
import type { ChartInput, KindOfChart, Mark, Plot, Style } from "./description";
import { boundThrough, linesThrough } from "./lines";
import { axisOf, axisTitle, boundOf, boundStyle, plottedValue, spanOf } from "./plotted-values";
import { chosenLines, chosenPlots, ofOtherSeries, omitted, someOf } from "./selection";
import { type ChartSweep, sweepsOf } from "./sweeps";

const maxLevelLines = 8;

/** All the rows of one plot. */
interface PlotRows {
  sweep: ChartSweep;
  title: string;
  placed: Row[];
  level: Row[];
  /** The rows of all the plots that differ from it only in their conditions, and so share its scale. */
  compared: Row[];
}

export const parameterChart: KindOfChart = {
  name: "Against parameter",
  plotsFigures: true,
  followsFocus: false,
  applies: (rows) => sweepsOf(rows).length > 0,
  draft(input) {
    const kept = new Set(input.rows);
    const keptOf = (rows: Row[]): Row[] => rows.filter((row) => kept.has(row));
    const sweeps = sweepsOf(input.all);
    const candidates = new Map(sweeps.flatMap(plotsOf).map((plot) => [keptOf([...plot.placed, ...plot.level]), plot]));
    const filled = [...candidates.keys()].filter((rows) => rows.length > 0);
    const shown = chosenPlots(filled, input);
    const lines = new Map(sweeps.map((sweep) => [sweep, linesOf(sweep, keptOf(sweep.rows), input)]));
    const [inAnyPlot, inShownPlot] = [new Set(filled.flat()), new Set(shown.flat())];
    const against = inWords(distinct(sweeps.map(({ title }) => title.replace(/^The /, "the "))));
    return {
      title: `${axisTitle(input)} against ${against || "a parameter"}`,
      remarks: [
        ...(sweeps.length === 0 ? ["Sweep a key of a strategy or a prior, or a condition, to draw this chart."] : []),
        ...omitted(shown.length, filled.length, "plots"),
        ...sweeps.flatMap((sweep) =>
          omitted(lines.get(sweep)!.size, distinct(keptOf(sweep.rows).map(sweep.lineOf)).length, "series"),
        ),
      ],
      plots: shown.map((rows) => candidates.get(rows)!).map((own) => plot(own, lines.get(own.sweep)!, kept, input)),
      whyLeftOut: (row) =>
        inShownPlot.has(row) ? ofOtherSeries : inAnyPlot.has(row) ? "of other plots" : "with no place on this axis",
    };
  },
};

function plotsOf(sweep: ChartSweep): PlotRows[] {
  const level = group(sweep.level, sweep.plotOf);
  const noConditions = Object.fromEntries(sweptNumbers.map(({ key }) => [key, undefined]));
  const scaleOf = (row: Row): string => sweep.plotOf({ ...row, ...noConditions });
  const settings = groupsOf([...sweep.rows, ...sweep.level], sweep.plotOf);
  const compared = rollup(
    settings,
    (alike) => alike.flat(),
    ([row]) => scaleOf(row),
  );
  return [...group(sweep.rows, sweep.plotOf)].map(([title, placed]) => ({
    sweep,
    title,
    placed,
    level: level.get(title) ?? [],
    compared: compared.get(scaleOf(placed[0]))!,
  }));
}

/** A line has the style of its first series, whether or not that passes the filter. */
function linesOf(sweep: ChartSweep, kept: Row[], input: ChartInput): Map<string, Style> {
  const firsts = new Map(groupsOf(sweep.rows, sweep.lineOf).map(([row]) => [sweep.lineOf(row), row]));
  return chosenLines(kept, sweep.lineOf, (label) => input.styleOf(firsts.get(label)!), input);
}

function plot(
  { sweep, title, placed, level, compared }: PlotRows,
  lines: Map<string, Style>,
  kept: Set<Row>,
  input: ChartInput,
): Plot {
  const places = distinct(placed.map(sweep.at)).sort((one, other) => one - other);
  const [min, max] = extent(places);
  const levelPoints = (row: Row, label: string, plotted: Parameters<typeof plottedValue>[1]): Mark["points"] => {
    const found = plottedValue(row, plotted);
    return found ? [min, max].map((x) => ({ x, y: found.value, note: `${label}: ${found.text}`, row })) : [];
  };
  const unswept = level.filter((row) => kept.has(row));
  const best = new Set(ranked(unswept).slice(0, maxLevelLines));
  const levelLines = someOf(unswept, maxLevelLines, (row) => best.has(row)).map((row): Mark => ({
    label: row.series,
    style: input.styleOf(row),
    shape: "line",
    points: levelPoints(row, row.series, input),
  }));
  // The bound does not depend on a strategy's key.
  const bound = boundOf(input);
  const bounded = [...placed, ...level].find((row) => kept.has(row) && row.lowerBound !== null);
  const boundLine: Mark = sweep.ofSetting
    ? boundThrough(placed, sweep, kept, input)
    : { ...boundStyle, label: bound.label, points: bounded ? levelPoints(bounded, bound.label, bound) : [] };

  // Values that grow by a factor crowd into the start of a plain axis.
  const log = min > 0 && max >= 30 * min && places[Math.floor((places.length - 1) / 2)] < max / 4;
  const span = spanOf(compared, input);
  return {
    title,
    x: { title: sweep.title, log, whole: places.every(Number.isInteger), min, max },
    y: { ...axisOf(input), log: false, min: span.min, max: span.max },
    marks: [
      ...linesThrough(placed, sweep, lines, input),
      ...levelLines,
      boundLine,
      ...curvesThrough(placed, sweep, input),
    ],
  };
}

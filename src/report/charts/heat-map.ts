import { group } from "d3-array";
import { conditionsSuffix } from "../../engine/game/conditions";
import { gridKeysOf, sidesOf, type GridKey } from "../../figures/grid-keys";
import { negligible } from "../../figures/quantity";
import type { Row } from "../../run/rows";
import { extent } from "../lists";
import { formatFigure } from "../notation";
import { formatNumber } from "../numbers";
import { cellsOf } from "./cells";
import type { ChartInput, ColourScale, KindOfChart } from "./description";
import { axisOf, axisTitle, heaped } from "./plotted-values";
import { maxPlots, omitted, someOf } from "./selection";

export const heatMapChart: KindOfChart = {
  name: "Heat map",
  plotsFigures: true,
  followsFocus: false,
  applies: (rows) => sidesOf(gridKeysOf(rows)) !== undefined,
  draft(input) {
    const keys = gridKeysOf(input.all);
    const sides = sidesOf(keys, input.request);
    if (!sides) return { title: "Heat map", remarks: ["Sweep two keys to draw this chart."], plots: [] };
    const hasPlace = (row: Row): boolean => sides.every((key) => key.valueOf(row) !== undefined);
    const [strategyOf, settingOf] = namesBeside(sides, keys, input.all);
    const titleOf = (row: Row): string => [strategyOf(row), settingOf(row)].filter(Boolean).join("\n");

    // A strategy that wins or shares a lead, and does not sweep a side, joins each plot of its setting, so that no loser looks best.
    const winning = new Set([...input.named, ...input.leading].map((row) => row.series));
    const joins = (row: Row): boolean =>
      winning.has(row.series) && sides.every((key) => key.subject === "strategy" || key.valueOf(row) !== undefined);
    const placed = input.all.filter(hasPlace);
    const guests = group(
      input.all.filter((row) => !hasPlace(row) && joins(row)),
      settingOf,
    );
    const kept = new Set(input.rows);
    const candidates = [...group(placed, titleOf).values()].map((own) =>
      own.concat(guests.get(settingOf(own[0])) ?? []),
    );
    const filled = candidates.filter((rows) => rows.some((row) => kept.has(row)));
    const holding = (wanted: Set<Row>) => (rows: Row[]) => rows.some((row) => wanted.has(row) && hasPlace(row));
    const shown = someOf(filled, maxPlots, holding(input.named), holding(input.leading));

    const colour = colourScaleOf(candidates.flat(), input);
    const maps = shown.map((rows) => ({ title: titleOf(rows[0]), colour, ...cellsOf(rows, sides, input) }));
    const [inAnyPlot, inShownPlot] = [new Set(filled.flat()), new Set(shown.flat())];
    const by = sides.map(({ name, title }) =>
      name === title || name === "horizon" ? name : title[0].toLowerCase() + title.slice(1),
    );
    const outlined = maps.some(({ marks }) => marks[0].points.some((cell) => cell.outlined && kept.has(cell.row!)));
    return {
      title: `${axisTitle(input)} by ${by.join(" and ")}`,
      remarks: [
        ...(outlined ? ["Outlines mark the best mean rate of a setting, and any too close to tell from it."] : []),
        ...omitted(shown.length, filled.length, "plots"),
      ],
      plots: maps,
      whyLeftOut(row) {
        if (inShownPlot.has(row)) return "for which the grid has no room";
        return inAnyPlot.has(row) ? "of other plots" : "with no place on these axes";
      },
    };
  },
};

/** What a plot's title says of a row's strategy, and of its setting: all that the sides do not. */
function namesBeside(sides: GridKey[], keys: GridKey[], rows: Row[]): ((row: Row) => string)[] {
  const isSide = (name: string): boolean => sides.some((key) => key.name === name);
  const nameOf = (subject: string, whole: (row: Row) => string, type: (row: Row) => string): typeof whole => {
    if (isSide(subject)) return () => "";
    if (!sides.some((key) => key.subject === subject)) return whole;
    const others = keys.filter((key) => key.subject === subject && key.name !== subject && !sides.includes(key));
    const words = (row: Row, { name, valueOf }: GridKey): string | never[] =>
      valueOf(row) === undefined ? [] : `${name.replace("prior.", "")} = ${valueOf(row)}`;
    return (row: Row) => [type(row), ...others.flatMap((key) => words(row, key))].join(", ");
  };
  const families = group(
    rows,
    (row) => row.strategy,
    (row) => row.family,
  );
  const strategyOf = nameOf(
    "strategy",
    (row) => row.series,
    (row) => (families.get(row.strategy)!.size === 1 ? row.family : row.strategy),
  );
  const priorOf = nameOf(
    "prior",
    (row) => row.prior,
    (row) => `${row.priorKeys.type} prior`,
  );
  const asSides = Object.fromEntries(sides.map(({ subject }) => [subject, undefined]));
  const settingOf = (row: Row): string => {
    const horizon = "horizon" in asSides ? "" : `, n = ${formatNumber(row.horizon)}`;
    return `${priorOf(row)}${horizon}${conditionsSuffix({ ...row, ...asSides })}`.replace(/^, /, "");
  };
  return [strategyOf, settingOf];
}

function colourScaleOf(rows: Row[], input: ChartInput): ColourScale {
  const { figure, notation } = input;
  const values = rows.map((row) => figure.read(row, notation.quantity)).filter((value) => value !== null);
  const [min, max] = extent(values);
  const format = (value: number): string => formatFigure(value, figure.unit, notation);
  return { ...axisOf(input), log: min >= negligible ? heaped(values) : undefined, min, max, format };
}

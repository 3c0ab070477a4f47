// Which columns each layout has.
import { group } from "d3-array";
import { figureByKey, type FigureKey, figures } from "../../figures/catalogue";
import type { Figure } from "../../figures/figure";
import type { Row } from "../../run/rows";
import { distinct } from "../lists";
import type { Notation } from "../notation";
import { bySetting, seriesIn } from "../rates";
import { type Column, naming } from "./columns";
import * as fields from "./fields";
import { figureField, filled, type TableField, varies } from "./fields";

/** "paper" has a line for each setting, as has "brief", with only the rates. "results" has one for each row. */
export type Layout = "paper" | "brief" | "results";

export interface LaidOut {
  columns: Column[];
  /** What all lines have in common, and so is said only once. */
  shared: TableField[];
}

const fewSeries = 6;
const maxSeriesAcross = 24;

export function fitsPaperLayout(rows: Row[]): boolean {
  return seriesIn(rows).length <= maxSeriesAcross;
}

/** The paper's layout, unless it would be just a few very long lines. */
export function fittingLayout(rows: Row[]): Layout {
  const [series, settings] = [seriesIn(rows).length, bySetting(rows).length];
  return settings > 1 && series <= Math.min(maxSeriesAcross, Math.max(fewSeries, settings)) ? "paper" : "results";
}

export const layouts: Record<Layout, (rows: Row[], notation: Notation) => LaidOut> = {
  paper(rows, notation) {
    const ofRow = tabled(
      notation,
      ["m_n", "meanM", "estimate"],
      ({ scope, tables }) => scope === "row" && tables === "all",
    );
    const ofSeries = [...group(rows, (row) => row.series)].flatMap(([series, own]) => {
      const parameters = distinct(own.flatMap((row) => Object.keys(row.parameters))).map(fields.parameter);
      const all = filled([...parameters, ...ofRow], own);
      // A strategy with no rate yet, or none at all, still gets a column for one.
      if (!all.some(({ unit }) => unit === "rate")) all.push(figureField(figureByKey.simulated, notation));
      return all.map((field) => ({ ...field, series }));
    });
    const columns = [...naming(fields.settingOf(rows)), ...filled(ofSetting(notation), rows), ...ofSeries];
    return { columns, shared: [] };
  },

  brief(rows, notation) {
    const [rate, bound] = [figureByKey.rate, figureByKey.lowerBound].map((each) => figureField(each, notation));
    const rates = seriesIn(rows).map((series) => ({ ...rate, series }));
    return { columns: [...naming(fields.settingOf(rows)), ...rates, ...filled([bound], rows)], shared: [] };
  },

  results(rows, notation) {
    const setting = fields.settingOf(rows);
    const varying = setting.filter((field) => varies(field, rows));
    const main: FigureKey[] = ["exact", "simulated", "interval", "fitInterval", "aboveBound", "regret"];
    const ofRow = tabled(
      notation,
      [...main, "meanM", "afterLearning"],
      ({ scope, key }) => scope === "row" && key !== "m_n",
    );
    const bounds = filled(ofSetting(notation), rows);
    return {
      columns: [
        ...naming([...varying, fields.series]),
        ...filled(ofRow.toSpliced(main.length, 0, fields.parameters), rows),
        ...(varying.length > 0 ? bounds : []),
      ],
      shared: [...setting.filter((field) => !varying.includes(field)), ...(varying.length > 0 ? [] : bounds)],
    };
  },
};

/** For a panel: a prior or a condition that all lines share is said once, and an interval becomes a margin beside its mean. */
export function narrowed({ columns, shared }: LaidOut, rows: Row[], notation: Notation): LaidOut {
  const same = fields.settingOf(rows).filter((field) => field !== fields.horizon && !varies(field, rows));
  return {
    columns: columns
      .filter(({ names, key }) => !(names && same.some((field) => field.key === key)))
      .map((column) => (column.key === "interval" && column.unit ? { ...column, ...fields.margin(notation) } : column)),
    shared: [...shared, ...same],
  };
}

function ofSetting(notation: Notation): TableField[] {
  return tabled(notation, ["c_n", "berryBound"], ({ scope }) => scope !== "row");
}

/** The catalogue's figures for tables: the `first` ones, then the rest in its order. */
function tabled(notation: Notation, first: FigureKey[], belongs: (figure: Figure) => boolean): TableField[] {
  const all = distinct([...first.map((key) => figureByKey[key]), ...figures]);
  return all.filter((each) => each.tables && belongs(each)).map((each) => figureField(each, notation));
}

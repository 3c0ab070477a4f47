// Where each layout puts its columns.
import { group } from "d3-array";
import type { Row } from "../../run/rows";
import type { TableRequest } from "../../spec/presentation";
import { distinct } from "../lists";
import type { Notation } from "../notation";
import { bySetting, seriesIn } from "../rates";
import { type Column, naming } from "./columns";
import * as fields from "./fields";
import { filled, type TableField, varies } from "./fields";

/** "brief" is the paper's layout with only the rates. */
export type Layout = NonNullable<TableRequest["layout"]> | "brief";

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

/** `rows` are those on show, of `all`. */
export function layOut(layout: Layout, wanted: TableField[], rows: Row[], all = rows): LaidOut {
  const names = wanted.filter(fields.namesLines);
  // A chosen figure that no row has stays, so that its dashes can say why.
  const lacking = wanted.filter((field) => field.request && !field.isParameter && filled([field], all).length === 0);
  const shownOf = (some: TableField[], own: Row[]): TableField[] =>
    some.filter((field) => lacking.includes(field) || filled([field], own).length > 0);
  const setting = fields.settingFields(rows).map((field) => names.find(({ key }) => key === field.key) ?? field);
  const others = wanted.filter((field) => !names.includes(field));
  if (layout !== "results") return { columns: [...naming(setting), ...sideBySide(others, rows, shownOf)], shared: [] };

  const varying = setting.filter((field) => field.request || varies(field, rows));
  const shown = shownOf(others, rows);
  const same = shown.filter(({ scope, request }) => scope !== "row" && !request && varying.length === 0);
  const series = names.find(({ key }) => key === fields.series.key) ?? fields.series;
  return {
    columns: [...naming([...varying, series]), ...shown.filter((field) => !same.includes(field))],
    shared: [...setting.filter((field) => !varying.includes(field)), ...same],
  };
}

/** The strategies stand together, where the first of their figures is listed. */
function sideBySide(
  wanted: TableField[],
  rows: Row[],
  shownOf: (some: TableField[], own: Row[]) => TableField[],
): Column[] {
  const ofRow = wanted.filter(({ scope }) => scope === "row");
  const ofSeries = [...group(rows, (row) => row.series)].flatMap(([series, own]) => {
    const parameters = distinct(own.flatMap((row) => fields.tellingParameters(row).map(([key]) => key))).map(
      fields.parameter,
    );
    const mine = ofRow
      .filter(({ request }) => [undefined, series, own[0].family].includes(request?.series))
      .flatMap((field) => (field.key === fields.parameters.key && !field.isParameter ? parameters : field));
    const shown = shownOf(mine, own);
    // A strategy with no rate yet, or none at all, still gets a column for one.
    const rates = mine.filter(({ unit }) => unit === "rate");
    const standIn =
      rates.find(({ key }) => key === "simulated") ?? rates.at(0) ?? (shown.length > 0 ? undefined : mine.at(0));
    const kept = rates.some((field) => shown.includes(field))
      ? shown
      : mine.filter((field) => field === standIn || shown.includes(field));
    return kept.map((field) => ({ ...field, series }));
  });
  const ofSetting = (some: TableField[]): TableField[] =>
    shownOf(
      some.filter(({ scope }) => scope !== "row"),
      rows,
    );
  const start = ofRow.length > 0 ? wanted.indexOf(ofRow[0]) : 0;
  return [...ofSetting(wanted.slice(0, start)), ...ofSeries, ...ofSetting(wanted.slice(start))];
}

/** Narrows a table for the panel: what all lines share is said once, and an interval becomes a margin beside its mean. */
export function narrowed({ columns, shared }: LaidOut, rows: Row[], notation: Notation): LaidOut {
  const same = fields.settingFields(rows).filter((field) => field !== fields.horizon && !varies(field, rows));
  const becomesMargin = ({ key, unit, request }: Column): boolean => key === "interval" && !!unit && !request;
  return {
    columns: columns
      .filter(({ names, key }) => !(names && same.some((field) => field.key === key)))
      .map((column) => (becomesMargin(column) ? { ...column, ...fields.margin(notation) } : column)),
    shared: [...shared, ...same],
  };
}

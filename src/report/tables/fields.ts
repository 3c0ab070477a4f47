// The things about a row that a table can show: its names, its parameters, and the catalogue's figures.
import { sweptNumbers } from "../../engine/game/conditions";
import { figureByKey, figures } from "../../figures/catalogue";
import { type FigureDefinition, rateDifference, wordingOf } from "../../figures/figure";
import type { Row } from "../../run/rows";
import type { ColumnRequest } from "../../spec/presentation";
import { formatFigure, type Notation } from "../notation";
import { formatMargin, formatNumber } from "../numbers";

export interface TableField<Item = Row> {
  /** Its name in a file of printed figures, and in a filter. */
  key: string;
  title: string;
  help: string;
  /** Names are text, and are set flush left. A symbol's title is mathematics, such as c_n. */
  kind: "name" | "symbol" | "number";
  scope: FigureDefinition["scope"];
  /** Only a figure from the catalogue has a unit. */
  unit?: FigureDefinition["unit"];
  /** A parameter's key is the user's word, and may be that of a figure too. */
  isParameter?: boolean;
  /** How a spec or a reader asked for it. The usual columns have no request. */
  request?: ColumnRequest;
  /** What it sorts by. Null where the row has none. */
  value(row: Item): number | string | null;
  /** The text of its cell. Ask only for a row that has a value. */
  text(row: Item): string;
}

type Value = number | string | null | undefined;

export function plainField(about: Omit<TableField, "value" | "text">, value: (row: Row) => Value): TableField {
  const written = (each: Value): string => (typeof each === "number" ? formatNumber(each) : each!);
  return { ...about, value: (row) => value(row) ?? null, text: (row) => written(value(row)) };
}

export const prior = plainField(
  { key: "prior", title: "Prior", help: "Where arms come from", kind: "name", scope: "prior" },
  (row) => row.prior,
);

export const horizon = plainField(
  { key: "n", title: "n", help: "The horizon: the number of trials", kind: "symbol", scope: "setting" },
  (row) => row.horizon,
);

export const conditions = sweptNumbers.map(({ read, ...about }) =>
  plainField({ ...about, kind: "number", scope: "setting" }, read),
);

/** What tells one setting of these rows from another. */
export function settingFields(rows: Row[]): TableField[] {
  return [prior, horizon, ...filled(conditions, rows.slice(0, 1))];
}

export const series = plainField(
  { key: "series", title: "Strategy", help: "The strategy, or its label", kind: "name", scope: "row" },
  (row) => row.series,
);

export function namesLines({ key, isParameter }: TableField): boolean {
  return !isParameter && [prior, horizon, ...conditions, series].some((field) => field.key === key);
}

/** Whether a title is a letter, with or without a subscript. */
export const isSymbol = (title: string): boolean => /^[a-z](_[a-z\d])?$/i.test(title);

export function parameter(key: string): TableField {
  const help = `The value of ${key} that was used`;
  return plainField(
    { key, title: key, help, kind: key.length === 1 ? "symbol" : "number", scope: "row", isParameter: true },
    (row) => (Object.hasOwn(row.parameters, key) ? row.parameters[key] : null),
  );
}

/** A row's parameters, without a `subsample` that leaves no arm out. After a warm start all arms play, whatever it is. */
export function tellingParameters(row: Row): [key: string, value: number | string][] {
  const pool = row.arms === "data" ? row.details.dataArms : row.arms;
  return Object.entries(row.parameters).filter(
    ([key, value]) => key !== "subsample" || row.strategy === "module" || !(row.warmStart || value === pool),
  );
}

/** All of a row's parameters in one cell, and m_n, which stands behind one. */
export const parameters: TableField = {
  key: "parameters",
  title: "Parameters",
  help: "The values that were used",
  kind: "name",
  scope: "row",
  value: (row) => tellingParameters(row).at(0)?.[1] ?? null,
  text: (row) =>
    [...tellingParameters(row), ["m_n", row.details.m_n] as const]
      .flatMap(([key, value]) => (value === undefined || value === null ? [] : { key, value }))
      .map(({ key, value }) => `${key} = ${typeof value === "number" ? formatNumber(value) : value}`)
      .join(", "),
};

export function figureField(figure: FigureDefinition, notation: Notation): TableField {
  const { key, unit, scope } = figure;
  const { quantity } = notation;
  const { title, help } = wordingOf(figure, quantity);
  const format = (value: number): string => formatFigure(value, unit, notation);
  return {
    key,
    unit,
    scope,
    title: key === "rate" && quantity === "regret" ? figureByKey.regret.title : title,
    help,
    kind: isSymbol(title) ? "symbol" : "number",
    value: (row) => figure.read(row, quantity),
    text(row) {
      const ends = figure.ends?.(row, quantity)?.map(format);
      return ends ? ends.join(ends[0].startsWith("-") ? " to " : "–") : format(figure.read(row, quantity)!);
    },
  };
}

/** The simulated mean's interval, where width is scarce. */
export function margin(notation: Notation): TableField {
  const simulated = figureField(figureByKey.simulated, notation);
  const { read } = rateDifference(
    ({ simulated: own }) => own && Math.max(own.mean - own.interval[0], own.interval[1] - own.mean),
  );
  return {
    ...simulated,
    key: "margin",
    title: "95%",
    help: "How far the simulated mean's 95% interval reaches, on its longer side",
    value: (row) => (simulated.value(row) === null ? null : read(row, notation.quantity)),
    text: (row) => `±${formatMargin(read(row, notation.quantity)!, simulated.text(row))}`,
  };
}

/** The catalogue's figures that have a column in some layout. */
export function tabledFields(notation: Notation): TableField[] {
  return figures.filter(({ tables }) => tables).map((each) => figureField(each, notation));
}

/** Every field except those of single parameters, whose keys are the user's. */
export function allFields(notation: Notation): TableField[] {
  return [
    prior,
    horizon,
    ...conditions,
    series,
    parameters,
    margin(notation),
    ...figures.map((each) => figureField(each, notation)),
  ];
}

export function varies(field: TableField, rows: Row[]): boolean {
  return rows.some((row) => field.value(row) !== field.value(rows[0]));
}

/** The fields that some row has a value for. */
export function filled(some: TableField[], rows: Row[]): TableField[] {
  return some.filter((field) => rows.some((row) => field.value(row) !== null));
}

// What a table is to show: the chosen columns or else the usual ones, and the figures that its filter and sort name.
import { activeIn } from "../../engine/game/conditions";
import { figureByKey, figureCalled, figures, type FigureKey } from "../../figures/catalogue";
import type { FigureDefinition } from "../../figures/figure";
import type { Row } from "../../run/rows";
import { checkedFigures } from "../findings/printed";
import { distinct } from "../lists";
import type { Notation } from "../notation";
import { tableRequest, type ViewedResult } from "../view/view";
import { chosenField } from "./chosen-fields";
import * as fields from "./fields";
import { figureField, type TableField } from "./fields";
import type { Layout } from "./layouts";

export function wantedFields(viewed: ViewedResult, layout: Layout): TableField[] {
  const { tableNotation: notation, view, filteredBy } = viewed;
  const { columns } = tableRequest(viewed);
  const chosen = layout === "brief" ? undefined : columns?.map((request) => chosenField(request, notation));
  const listed = chosen
    ? layout === "results"
      ? forAllSeries(chosen, notation)
      : chosen
    : usualFields(layout, notation).filter(bearsOn(viewed.result.rows));
  const has = (...keys: string[]): boolean => listed.some(({ key, isParameter }) => !isParameter && keys.includes(key));
  const named = distinct([...filteredBy, ...(view.sort && !view.sort.isParameter ? [view.sort.key] : [])])
    .filter((key) => figureCalled(key) && !has(key))
    // The rate only repeats one of these.
    .filter((key) => !(key === "rate" && has("exact", "simulated")));
  return [...listed, ...named.map((figure) => chosenField({ figure }, notation))];
}

/** Berry's bound is a formula for endless arms whose outcomes come at once. In any other game it shows only if printed. */
function bearsOn(rows: Row[]): (field: TableField) => boolean {
  if (rows.every((row) => row.arms === null && activeIn(row).length === 0)) return () => true;
  const isPrinted = (key: string): boolean => checkedFigures(rows).some(({ check }) => check.figure === key);
  return ({ key }) => !["c_n", "berryBound"].includes(key) || isPrinted(key);
}

/** With a line for each strategy, a figure that was chosen for some has one column, under its own title. */
function forAllSeries(chosen: TableField[], notation: Notation): TableField[] {
  return chosen.flatMap((field) => {
    const { figure, series, digits } = field.request!;
    if (series === undefined) return field;
    const alike = chosen.filter((other) => other.request!.figure === figure);
    const isFirst = alike[0] === field && alike.every((other) => other.request!.series !== undefined);
    return isFirst ? chosenField({ figure, digits }, notation) : [];
  });
}

/** What a layout shows where no columns are chosen, as far as the rows have it. */
export function usualFields(layout: Layout, notation: Notation): TableField[] {
  if (layout === "brief") return [figureByKey.rate, figureByKey.lowerBound].map((each) => figureField(each, notation));
  const bounds = tabled(notation, ["c_n", "berryBound"], ({ scope }) => scope !== "row");
  if (layout === "paper") {
    const belongs = ({ scope, tables }: FigureDefinition): boolean => scope === "row" && tables === "all";
    return [...bounds, fields.parameters, ...tabled(notation, ["m_n", "meanM", "estimate"], belongs)];
  }
  const main: FigureKey[] = ["exact", "simulated", "interval", "fitInterval", "aboveBound", "regret"];
  const belongs = ({ scope, key }: FigureDefinition): boolean => scope === "row" && key !== "m_n";
  const ofRow = tabled(notation, [...main, "meanM", "afterLearning"], belongs);
  return [...ofRow.toSpliced(main.length, 0, fields.parameters), ...bounds];
}

/** The catalogue's figures for tables: the `first` ones, then the rest in its order. */
function tabled(notation: Notation, first: FigureKey[], belongs: (figure: FigureDefinition) => boolean): TableField[] {
  const all = distinct([...first.map((key) => figureByKey[key]), ...figures]);
  return all.filter((each) => each.tables && belongs(each)).map((each) => figureField(each, notation));
}

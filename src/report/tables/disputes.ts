// Where a table marks the printed figures that disagree with ours. Each has one mark, whatever the layout.
import { group } from "d3-array";
import type { Row } from "../../run/rows";
import { type CheckedFigure, checkedFigures, isOfSetting } from "../findings/printed";
import { settingKey } from "../rates";
import type { Column } from "./columns";
import * as fields from "./fields";

export interface Dispute extends CheckedFigure {
  column: Column;
}

export function disagreements(rows: Row[]): CheckedFigure[] {
  return checkedFigures(rows).filter(({ check }) => check.agrees === false);
}

/** By the row whose line has the mark. A figure of a whole setting stays marked while any of its rows is shown. */
export function placeDisputes(all: CheckedFigure[], shown: Row[], columns: Column[]): Map<Row, Dispute[]> {
  if (all.length === 0) return new Map();
  const [isShown, bySetting] = [new Set(shown), group(shown, settingKey)];
  const placed = all.flatMap((each) => {
    const host = isShown.has(each.row) ? each.row : isOfSetting(each) && bySetting.get(settingKey(each.row))?.[0];
    return host ? { ...each, host, column: columnFor(each, columns) } : [];
  });
  return group(placed, ({ host }) => host);
}

/** The figure's own column. Failing that, the strategy's rate, or the name of the line. */
function columnFor(disputed: CheckedFigure, columns: Column[]): Column {
  const { row, check } = disputed;
  const isParameter = Object.hasOwn(row.parameters, check.figure);
  const own = columns.filter(({ series }) => series === undefined || (series === row.series && !isOfSetting(disputed)));
  const amongParameters = isParameter || check.figure === "m_n";
  return (
    own.find((column) => column.key === check.figure && !column.names && isParameter === Boolean(column.isParameter)) ??
    own.find(({ key }) => amongParameters && key === fields.parameters.key) ??
    own.find(({ series, unit }) => series !== undefined && unit === "rate") ??
    columns.findLast(({ names }) => names)!
  );
}

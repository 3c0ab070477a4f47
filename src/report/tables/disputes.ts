// Where a table marks the printed figures that disagree with ours. Each has one mark, whatever the layout.
import { group } from "d3-array";
import type { Row } from "../../run/rows";
import { type CheckedFigure, checkedFigures, isOfSetting } from "../findings/printed";
import { settingKey } from "../rates";
import { printedPrefix } from "./chosen-fields";
import type { Column } from "./columns";
import * as fields from "./fields";

export interface Dispute extends CheckedFigure {
  column: Column;
}

export function disagreements(rows: Row[]): CheckedFigure[] {
  return checkedFigures(rows).filter(({ check }) => check.agrees === false);
}

/**
 * By the row whose line has the mark. A figure of a whole setting stays marked while any of its rows is shown.
 * Where columns are chosen, one that was left out takes its marks with it.
 */
export function placeDisputes(
  all: CheckedFigure[],
  shown: Row[],
  columns: Column[],
  areChosen: boolean,
): Map<Row, Dispute[]> {
  if (all.length === 0) return new Map();
  const [isShown, bySetting] = [new Set(shown), group(shown, settingKey)];
  const placed = all.flatMap((each) => {
    const host = isShown.has(each.row) ? each.row : isOfSetting(each) && bySetting.get(settingKey(each.row))?.[0];
    const column = columnFor(each, columns, areChosen);
    return host && column ? { ...each, host, column } : [];
  });
  return group(placed, ({ host }) => host);
}

/** The figure's own column. Failing that, the strategy's rate, or the name of the line. */
function columnFor(disputed: CheckedFigure, columns: Column[], areChosen: boolean): Column | undefined {
  const { row, check } = disputed;
  const isParameter = Object.hasOwn(row.parameters, check.figure);
  const own = columns.filter(({ series }) => series === undefined || (series === row.series && !isOfSetting(disputed)));
  const amongParameters = isParameter || check.figure === "m_n";
  const showing =
    own.find(({ key }) => key === printedPrefix + check.figure) ??
    own.find((column) => column.key === check.figure && !column.names && isParameter === Boolean(column.isParameter)) ??
    own.find(({ key }) => amongParameters && key === fields.parameters.key);
  if (showing) return showing;
  // A printed simulation is judged against the exact rate.
  if (areChosen)
    return own.find(({ key, unit }) => unit && check.figure === "simulated" && ["rate", "exact"].includes(key));
  return (
    own.find(({ series, unit }) => series !== undefined && unit === "rate") ?? columns.findLast(({ names }) => names)
  );
}

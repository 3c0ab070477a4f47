import type { Row } from "../../run/rows";
import type { Notation } from "../notation";
import { bySetting } from "../rates";
import { type Column, type ColumnId, rowAt } from "../tables/columns";
import { fieldNamed } from "../tables/chosen-fields";
import { parameter } from "../tables/fields";

/** It names a column by what that holds, so that it outlasts a change of layout or of quantity. */
export interface Sort extends ColumnId {
  descending: boolean;
}

export function sortColumn({ key, series, isParameter }: Sort, notation: Notation): Column {
  return { ...(isParameter ? parameter(key) : fieldNamed(key, notation)), series };
}

export function sortedRows(viewed: { rows: Row[]; notation: Notation; view: { sort?: Sort } }): Row[] {
  const { rows, notation, view } = viewed;
  const column = view.sort && sortColumn(view.sort, notation);
  if (!column) return rows;
  // A column that has one cell for each setting moves whole settings.
  const lines = column.series === undefined && column.scope === "row" ? rows.map((row) => [row]) : bySetting(rows);
  const valueOf = (line: Row[]): number | string | null => {
    const row = rowAt(line, column);
    return row ? column.value(row) : null;
  };
  return sortedBy(lines, valueOf, view.sort!.descending).flat();
}

/** Empty cells go last either way. Numbers within names count as numbers. */
export function sortedBy<Line>(
  lines: Line[],
  valueOf: (line: Line) => number | string | null,
  descending: boolean,
): Line[] {
  const { compare } = new Intl.Collator("en", { numeric: true });
  const valued = lines.map((line) => ({ line, value: valueOf(line) }));
  valued.sort(({ value: one }, { value: other }) => {
    if (one === null || other === null) return Number(one === null) - Number(other === null);
    const order = typeof one === "number" && typeof other === "number" ? one - other : compare(`${one}`, `${other}`);
    return descending ? -order : order;
  });
  return valued.map(({ line }) => line);
}

// The active cell of a table, and how keys and findings move it.
import type { Finding } from "../src/report/findings/findings";
import { type Column, sameColumn } from "../src/report/tables/columns";
import type { Table } from "../src/report/tables/table";

export interface CellPosition {
  line: number;
  column: number;
}

/** The number of the line of titles. */
export const titles = -1;

/** Undefined for a key that moves nothing. `last` is the bottom right cell, and `page` a number of lines. */
export function movedByKey(
  from: CellPosition,
  event: KeyboardEvent,
  last: CellPosition,
  page: number,
): CellPosition | undefined {
  const whole = event.ctrlKey || event.metaKey ? Infinity : 0;
  const moves: Record<string, [lines: number, columns: number]> = {
    ArrowUp: [-1, 0],
    ArrowDown: [1, 0],
    ArrowLeft: [0, -1],
    ArrowRight: [0, 1],
    PageUp: [-page, 0],
    PageDown: [page, 0],
    Home: [-whole, -Infinity],
    End: [whole, Infinity],
  };
  if (!(event.key in moves)) return undefined;
  const [down, across] = moves[event.key];
  return {
    line: Math.max(titles, Math.min(last.line, from.line + down)),
    column: Math.max(0, Math.min(last.column, from.column + across)),
  };
}

/** The cell with a finding's mark, or else the first of its row's. Undefined if that is in another part of the table. */
export function cellOf({ row, check }: Finding, table: Table, columns: Column[]): CellPosition | undefined {
  const marked = table.disputes.get(row!)?.find((dispute) => dispute.check === check)?.column;
  const line = table.lines.findIndex((rows) => rows.includes(row!));
  const column = columns.findIndex((each) =>
    marked ? sameColumn(each, marked) : each.key === "series" || each.series === row!.series,
  );
  return line >= 0 && column >= 0 ? { line, column } : undefined;
}

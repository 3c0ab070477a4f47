import type { Row } from "../../run/rows";
import type { TableField } from "./fields";

export interface Column<Item = Row> extends TableField<Item> {
  /** In the paper's layout, the series that it stands under. */
  series?: string;
  /** Whether it says which line this is. These come first, and each part of a split table repeats them. */
  names?: boolean;
}

/** All that a writer needs of a column besides its cells, whether they are of rows or of arms. */
export type ColumnHead = Omit<Column, "value" | "text">;

/** What tells a column from the others, whatever its title is at the moment. */
export type ColumnId = Pick<Column, "key" | "series" | "isParameter">;

/** The rows whose figures stand on one line. */
export type TableLine = Row[];

export function sameColumn(one: ColumnId, other: ColumnId): boolean {
  return one.key === other.key && one.series === other.series && !one.isParameter === !other.isParameter;
}

export function naming(some: TableField[]): Column[] {
  return some.map((field) => ({ ...field, names: true }));
}

/** The row that a cell is about, if the line has one. */
export function rowAt(line: TableLine, column: Column): Row | undefined {
  if (column.series !== undefined) return line.find((row) => row.series === column.series);
  return line.find((row) => column.value(row) !== null) ?? line[0];
}

/** Runs of neighbouring columns under the same series, or under none. */
export function columnGroups<Each extends ColumnHead>(columns: Each[]): Each[][] {
  const groups: Each[][] = [];
  for (const column of columns) {
    const last = groups.at(-1);
    if (last && last[0].series === column.series) last.push(column);
    else groups.push([column]);
  }
  return groups;
}

export function columnName({ series, title }: Pick<Column, "series" | "title">): string {
  return series === undefined ? title : `${series}: ${title}`;
}

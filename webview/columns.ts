import type { Theme } from "../src/report/drawing/theme";
import { evenlySpaced } from "../src/report/lists";
import { cellAt, type Column, type Table } from "../src/report/tables/table";

export interface PlacedColumn extends Column {
  /** In pixels, as is `pinnedAt`. */
  width: number;
  /** Where it stays while the other columns scroll past. */
  pinnedAt: number | undefined;
  /** Whether its title has a line for each word, since no series is named above it. */
  stacked: boolean;
}

const ruler = new OffscreenCanvas(1, 1).getContext("2d")!;
const padding = 18;
const maxNameWidth = 260;

/** Widths come from lines throughout the table, so that they hold still as it scrolls. */
export function placeColumns(table: Table, theme: Theme, totalWidth: number): PlacedColumn[] {
  const widest = (texts: string[], weight: number): number => {
    ruler.font = `${weight} ${theme.fontSize}px ${theme.fontFamily}`;
    return Math.max(...texts.map((text) => ruler.measureText(text).width));
  };
  const grouped = table.columns.some(({ series }) => series !== undefined);
  const stacked = ({ series, title }: Column): boolean => grouped && series === undefined && title.includes(" ");
  const sample = evenlySpaced(table.lines, 97);
  const widths = table.columns.map((column) => {
    const title = widest(stacked(column) ? column.title.split(" ") : [column.title], 600);
    const cells = widest(
      sample.map((line) => cellAt(table, line, column).text),
      400,
    );
    const width = padding + Math.ceil(Math.max(title, cells));
    return column.kind === "name" ? Math.min(width, maxNameWidth, 0.6 * totalWidth) : width;
  });
  const before = (index: number): number => widths.slice(0, index).reduce((sum, width) => sum + width, 0);
  const pins = before(table.columns.filter((column) => column.names).length) <= totalWidth / 2;
  return table.columns.map((column, index) => ({
    ...column,
    width: widths[index],
    stacked: stacked(column),
    pinnedAt: pins && column.names ? before(index) : undefined,
  }));
}

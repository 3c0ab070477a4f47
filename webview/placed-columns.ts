// The widths of a table's columns. Its names stay pinned at any width, and always leave room for figures.
import type { Theme } from "../src/report/drawing/theme";
import { shortenToFit } from "../src/report/escape";
import { evenlySpaced } from "../src/report/lists";
import type { Column, ColumnHead } from "../src/report/tables/columns";
import type { Row } from "../src/run/rows";

export interface PlacedHead extends ColumnHead {
  /** In pixels, as is `pinnedAt`. */
  width: number;
  /** Where it stays while the other columns scroll past. */
  pinnedAt: number | undefined;
  /** Whether its title has a line for each word, since no series is named above it. */
  stacked: boolean;
}

export type PlacedColumn<Item = Row> = NamingColumn<Item> & PlacedHead;

interface NamingColumn<Item> extends Column<Item> {
  /** Where names would not fit side by side, they share one column, on two lines. This gives the second. */
  secondLine?(row: Item): string;
}

const ruler = new OffscreenCanvas(1, 1).getContext("2d")!;
const padding = 18;
const maxNameWidth = 260;
/** The names of a line may take at most this share of the table's width, side by side. */
const shareForNames = 0.62;
/** What a name always leaves: a rate and a scroll bar. */
const roomForFigures = 90;

function widthOf(text: string, theme: Theme, weight = 400): number {
  ruler.font = `${weight} ${theme.fontSize}px ${theme.fontFamily}`;
  return ruler.measureText(text).width;
}

/** A long name loses its middle, since the names of a sweep differ at their ends. */
export function cutToFit(name: string, { width }: PlacedHead, theme: Theme): string {
  return shortenToFit(name, (shorter) => widthOf(shorter, theme) <= width - padding);
}

/** Widths come from lines throughout the table, so that they hold still as it scrolls. `textsAt` gives a cell's lines of text. */
export function placeColumns<Item, Line>(
  table: { columns: Column<Item>[]; lines: Line[] },
  textsAt: (line: Line, column: NamingColumn<Item>) => string[],
  theme: Theme,
  totalWidth: number,
): PlacedColumn<Item>[] {
  const grouped = table.columns.some(({ series }) => series !== undefined);
  const sample = evenlySpaced(table.lines, 97);
  const measured = (column: NamingColumn<Item>): PlacedColumn<Item> => {
    const stacked = grouped && column.series === undefined && !column.names && column.title.includes(" ");
    const titles = (stacked ? column.title.split(" ") : [column.title]).map((word) => widthOf(word, theme, 600));
    const texts = sample.flatMap((line) => textsAt(line, column));
    const width = padding + Math.ceil(Math.max(...titles, ...texts.map((text) => widthOf(text, theme))));
    const most = column.kind === "name" ? Math.floor(Math.min(maxNameWidth, totalWidth - roomForFigures)) : Infinity;
    return { ...column, stacked, width: Math.min(width, most), pinnedAt: undefined };
  };
  const total = (columns: PlacedHead[]): number => columns.reduce((sum, { width }) => sum + width, 0);

  const apart = table.columns.filter((column) => column.names).map(measured);
  const names = apart.length === 1 || total(apart) <= shareForNames * totalWidth ? apart : [measured(together(apart))];
  return [
    ...names.map((column, place) => ({ ...column, pinnedAt: total(names.slice(0, place)) })),
    ...table.columns.filter((column) => !column.names).map(measured),
  ];
}

/** It sorts, and is marked, as the last of them. The strategy, or else the prior, has the first line. */
function together<Item>(names: Column<Item>[]): NamingColumn<Item> {
  const first = names.findLast(({ kind }) => kind === "name") ?? names[0];
  const others = names.filter((column) => column !== first);
  const phrase = ({ kind, title, text }: Column<Item>, row: Item): string =>
    (kind === "name" ? "" : `${title} = `) + text(row);
  return {
    ...names.at(-1)!,
    kind: "name",
    title: first === names.at(-1) ? first.title : names.map(({ title }) => title).join(", "),
    text: first.text,
    secondLine: (row) => others.map((column) => phrase(column, row)).join(", "),
  };
}

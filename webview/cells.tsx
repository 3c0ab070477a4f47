import type { VNode } from "preact";
import type { ChartInput } from "../src/report/charts/description";
import type { Theme } from "../src/report/drawing/theme";
import { shorten } from "../src/report/escape";
import { againstPrinted } from "../src/report/findings/printed";
import { rowName } from "../src/report/rates";
import { columnName } from "../src/report/tables/columns";
import type { Cell } from "../src/report/tables/table";
import type { Row } from "../src/run/rows";
import { Swatch } from "./canvases";
import { cutToFit, type PlacedColumn, type PlacedHead } from "./placed-columns";
import type { View } from "./view";

export interface CellPlace<Each extends PlacedHead = PlacedHead> {
  column: Each;
  id: string | undefined;
  startsGroup: boolean;
  lastPinned: boolean;
  onClick(): void;
}

export function pinning({ pinnedAt }: PlacedHead): { style?: Record<string, string> } {
  return pinnedAt === undefined ? {} : { style: { position: "sticky", left: `${pinnedAt}px`, zIndex: "1" } };
}

function attributes(
  { column, id, startsGroup, lastPinned, onClick }: CellPlace,
  states: Record<string, unknown> = {},
): object {
  const classes = Object.entries({ [column.kind]: true, active: id, startsGroup, lastPinned, ...states }).filter(
    ([, applies]) => applies,
  );
  // A long name is cut short. A long number widens its column.
  const widths = { minWidth: `${column.width}px`, maxWidth: column.kind === "name" ? `${column.width}px` : "none" };
  return {
    id,
    onClick,
    class: classes.map(([name]) => name).join(" "),
    style: { ...widths, ...pinning(column).style },
  };
}

export function SeriesCell(properties: {
  series: string | undefined;
  span: number;
  styleOf: ChartInput["styleOf"];
  theme: Theme;
}): VNode {
  const { series, span, styleOf, theme } = properties;
  if (series === undefined) return <td role="none" class="startsGroup" colSpan={span} />;
  return (
    <th role="columnheader" class="series startsGroup" colSpan={span} title={series}>
      <span>
        <Swatch mark={{ shape: "line", style: styleOf({ series }) }} theme={theme} />
        {shorten(series, 60)}
      </span>
    </th>
  );
}

export function TitleCell({ sort, ...place }: CellPlace & { sort: View["sort"] }): VNode {
  const { column } = place;
  const [symbol, subscript] = column.title.split("_");
  return (
    <th
      {...attributes(place)}
      role="columnheader"
      title={column.help}
      aria-label={columnName(column)}
      aria-sort={sort && (sort.descending ? "descending" : "ascending")}
    >
      {column.kind === "symbol" ? (
        <i>
          {symbol}
          {subscript && <sub>{subscript}</sub>}
        </i>
      ) : (
        <span class={column.stacked ? "stacked" : undefined}>{column.title}</span>
      )}
    </th>
  );
}

export function PlainCell({ text, theme, ...place }: CellPlace & { text: string; theme: Theme }): VNode {
  const { column } = place;
  const isName = column.kind === "name";
  return (
    <td {...attributes(place)} role={column.names ? "rowheader" : "gridcell"} title={isName ? text : undefined}>
      {isName ? cutToFit(text, column, theme) : text}
    </td>
  );
}

export function BodyCell(
  properties: CellPlace<PlacedColumn> & { cell: Cell; previous: Map<string, Row>; theme: Theme },
): VNode {
  const { cell, previous, theme, ...place } = properties;
  const { column } = place;
  const { text, row, leads, disputes, whyEmpty } = cell;
  const filled = text !== "" && column.value(row) !== null;
  const before = previous.get(rowName(row));
  const was = filled && before && column.value(before) !== null ? column.text(before) : text;
  const second = column.secondLine?.(row);
  const remarks = [
    column.kind === "name" && filled && text,
    second,
    leads && "The best rate, or too close to tell from it.",
    was !== text && `Was ${was}.`,
    ...disputes.map(againstPrinted),
    whyEmpty,
  ];
  return (
    <td
      {...attributes(place, {
        leads,
        changed: was !== text,
        disputed: disputes.length > 0,
        empty: !filled,
        failed: !filled && row.error,
      })}
      role={column.names ? "rowheader" : "gridcell"}
      title={remarks.filter(Boolean).join("\n") || undefined}
      data-marks={"†".repeat(disputes.length) || undefined}
    >
      {column.kind === "name" ? cutToFit(text, column, theme) : text}
      {second && <div class="secondLine">{cutToFit(second, column, theme)}</div>}
    </td>
  );
}

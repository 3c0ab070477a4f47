import type { VNode } from "preact";
import { shorten } from "../src/report/escape";
import { againstPrinted } from "../src/report/findings";
import { rowName } from "../src/report/rates";
import { type Cell, columnName } from "../src/report/tables/table";
import type { Row } from "../src/run/rows";
import { Swatch } from "./canvases";
import type { PlacedColumn } from "./columns";
import type { SectionProperties } from "./section";
import type { View } from "./view";

export interface CellPlace {
  column: PlacedColumn;
  id: string | undefined;
  startsGroup: boolean;
  lastPinned: boolean;
  onClick(): void;
}

export function pinning({ pinnedAt }: PlacedColumn): { style?: Record<string, string> } {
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

export function SeriesCell(
  properties: Pick<SectionProperties, "styleOf" | "theme"> & { series: string | undefined; span: number },
): VNode {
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

export function BodyCell({ cell, previous, ...place }: CellPlace & { cell: Cell; previous: Map<string, Row> }): VNode {
  const { column } = place;
  const { text, row, leads, dispute } = cell;
  const filled = text !== "" && column.value(row) !== null;
  const before = previous.get(rowName(row));
  const was = filled && before && column.value(before) !== null ? column.text(before) : text;
  const remarks = [
    column.kind === "name" && text,
    leads && "The least rate, or too close to tell from it.",
    was !== text && `Was ${was}.`,
    dispute && againstPrinted(dispute, row),
    !filled && (row.error ?? row.notes.join(" ")),
  ];
  return (
    <td
      {...attributes(place, {
        leads,
        changed: was !== text,
        disputed: dispute,
        empty: !filled,
        failed: !filled && row.error,
      })}
      role={column.names ? "rowheader" : "gridcell"}
      title={remarks.filter(Boolean).join("\n") || undefined}
    >
      {text}
    </td>
  );
}

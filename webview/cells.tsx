import type { VNode } from "preact";
import { againstPrinted } from "../src/report/findings";
import { rowName } from "../src/report/rates";
import { type Cell, columnName } from "../src/report/tables/table";
import type { Row } from "../src/run/rows";
import type { PlacedColumn } from "./columns";
import type { View } from "./view";

export interface CellPlace {
  column: PlacedColumn;
  id: string | undefined;
  startsGroup: boolean;
  onClick(): void;
}

export function pinning({ pinnedAt }: PlacedColumn): { style?: Record<string, string> } {
  return pinnedAt === undefined ? {} : { style: { position: "sticky", left: `${pinnedAt}px`, zIndex: "1" } };
}

function attributes({ column, id, startsGroup, onClick }: CellPlace, states: Record<string, unknown> = {}): object {
  const classes = Object.entries({ [column.kind]: true, startsGroup, ...states }).filter(([, applies]) => applies);
  // A long name is cut short. A long number widens its column.
  const widths = { minWidth: `${column.width}px`, maxWidth: column.kind === "name" ? `${column.width}px` : "none" };
  return {
    id,
    onClick,
    class: classes.map(([name]) => name).join(" "),
    style: { ...widths, ...pinning(column).style },
  };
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
          <sub>{subscript}</sub>
        </i>
      ) : (
        column.title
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
    dispute && againstPrinted(dispute),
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

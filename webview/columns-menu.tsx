import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Notation } from "../src/report/notation";
import type { Layout } from "../src/report/tables/layouts";
import type { Table } from "../src/report/tables/table";
import { availableColumns, columnsOnShow, menuField, withoutFigure } from "../src/report/tables/choices";
import { tableRequest } from "../src/report/view/view";
import type { ColumnRequest } from "../src/spec/presentation";
import { oneLineJson } from "../src/text/json";
import type { SectionProperties } from "./section";
import { Button, Checkbox, Select } from "./toolkit";
import type { View } from "./view";

const usualDigits = [0, 1, 2, 3, 4, 5, 6, 8];

/** Which columns the table and its exports have, in which order, and to how many digits. */
export function ColumnsMenu(properties: SectionProperties & { table: Table; layout: Layout }): VNode {
  const { viewed, view, change, table, layout } = properties;
  const { result, notation } = viewed;
  const { digits } = tableRequest(viewed);
  const columns = columnsOnShow(viewed, table, layout);
  const available = useMemo(() => availableColumns(result, notation), [result, notation]);
  // "Rates only" would hide them.
  const setColumns = (chosen: ColumnRequest[], more?: View): void =>
    change({ columns: chosen, layout: layout === "brief" ? "paper" : view.layout, ...more });

  const toggle = (figure: string, shown: boolean): void => {
    if (shown) return setColumns([...columns, { figure }]);
    const others = withoutFigure(columns, figure);
    // A column that is sorted by would stay.
    const losesSort = columns.some((column) => column.figure === view.sort?.key && !others.includes(column));
    setColumns(others, losesSort ? { sort: undefined } : {});
  };

  const places = [...new Set([...usualDigits, digits ?? 0])].map((count): [string, string] => [
    `${count}`,
    `${count} ${count === 1 ? "place" : "places"}`,
  ]);
  const written = columns.map((column) => (Object.keys(column).length === 1 ? column.figure : column));
  const inSpec = `"table": ${oneLineJson({ columns: written, digits, layout: layout === "brief" ? "paper" : layout })},`;
  const [copied, setCopied] = useState("");
  return (
    <div class="columnsMenu" role="group" aria-label="Columns">
      <div class="choices">
        {available.map(({ request, title, help }) => (
          <Checkbox
            key={request!.figure}
            label={title}
            title={help}
            checked={columns.some(({ figure }) => figure === request!.figure)}
            onChange={(shown) => toggle(request!.figure, shown)}
          />
        ))}
      </div>
      <ColumnOrder {...{ columns, notation, setColumns }} />
      <div class="bar">
        <Select
          label="Digits"
          value={`${digits ?? "fitting"}`}
          options={result.table?.digits === undefined ? [["fitting", "Digits to fit"], ...places] : places}
          onChange={(count) => change({ digits: count === "fitting" ? undefined : Number(count) })}
        />
        <Button
          title="Go back to the spec's table, or else the usual one"
          onClick={() => change({ columns: undefined, digits: undefined, csv: undefined })}
        >
          Reset
        </Button>
        <Button
          title="Copy this choice, to paste into the experiment"
          onClick={() => void navigator.clipboard.writeText(inSpec).then(() => setCopied(inSpec))}
        >
          Copy for Spec
        </Button>
        <span class="quiet" aria-live="polite">
          {copied === inSpec && "Copied."}
        </span>
      </div>
    </div>
  );
}

function ColumnOrder(properties: {
  columns: ColumnRequest[];
  notation: Notation;
  setColumns(columns: ColumnRequest[]): void;
}): VNode {
  const { columns, notation, setColumns } = properties;
  // An element loses the focus when it is moved.
  const moved = useRef<HTMLElement>(undefined);
  useLayoutEffect(() => {
    moved.current?.focus();
    moved.current = undefined;
  });
  const mover = (from: number, to: number, label: string, arrow: string): VNode => {
    const canMove = to >= 0 && to < columns.length;
    const move = ({ currentTarget }: { currentTarget: HTMLElement }): void => {
      if (!canMove) return;
      moved.current = currentTarget;
      setColumns(columns.with(from, columns[to]).with(to, columns[from]));
    };
    return (
      <button aria-label={label} title={label} aria-disabled={!canMove} onClick={move}>
        {arrow}
      </button>
    );
  };

  return (
    <ol class="bar" aria-label="Order">
      {columns.map((column, place) => {
        const { title } = menuField(column, notation);
        return (
          <li key={JSON.stringify(column)}>
            {mover(place, place - 1, `Move ${title} left`, "‹")}
            {title}
            {mover(place, place + 1, `Move ${title} right`, "›")}
          </li>
        );
      })}
    </ol>
  );
}

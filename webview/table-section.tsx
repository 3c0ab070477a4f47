import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { figureByKey } from "../src/figures/catalogue";
import { wordingOf } from "../src/figures/figure";
import { stylesOf } from "../src/report/charts/styles";
import type { Finding } from "../src/report/findings/findings";
import { rowName } from "../src/report/rates";
import { type Column, columnName, sameColumn } from "../src/report/tables/columns";
import { fitsPaperLayout, fittingLayout, type Layout } from "../src/report/tables/layouts";
import { disputeKey, splitSheet } from "../src/report/tables/sheet";
import { cellAt, layoutOf, type Table, tableOf } from "../src/report/tables/table";
import { sortColumn } from "../src/report/view/sort";
import { rowCount, tableRequest, type ViewedResult } from "../src/report/view/view";
import { BodyCell, SeriesCell } from "./cells";
import { ColumnsMenu } from "./columns-menu";
import { Grid } from "./grid";
import { cellOf } from "./grid-cursor";
import { lineHeights, shortTable } from "./lines-in-sight";
import { placeColumns, type PlacedColumn } from "./placed-columns";
import type { SectionProperties } from "./section";
import { Button, Checkbox, Select } from "./toolkit";

const layouts: [Layout, string][] = [
  ["paper", "Paper's layout"],
  ["brief", "Rates only"],
  ["results", "Row per result"],
];

/** In pixels, about what the paper's layout needs for its bounds and one strategy. */
const widthOfAStrategy = 480;

export function TableSection(properties: SectionProperties & { sought: Finding | undefined }): VNode {
  const { host, shown, viewed, view, change, theme, room, sought } = properties;
  const { result, rows, notation } = viewed;
  const paperFits = useMemo(() => fitsPaperLayout(rows), [rows]);
  const fitting = useMemo(() => fittingLayout(result.rows), [result]);
  const styleOf = useMemo(() => stylesOf(result.rows), [result]);
  const narrow = room.width < widthOfAStrategy;
  const [choosing, setChoosing] = useState(false);
  const usual = narrow && fitting === "paper" && !tableRequest(viewed).columns ? "brief" : fitting;
  const layout = useMemo(() => layoutOf(viewed, usual), [rows, usual, view.layout]);
  const table = useMemo(() => tableOf(viewed, layout, true), [rows, notation, layout, view.sort]);
  const parts = useMemo(() => {
    const columns = placeColumns(
      table,
      (line, column) => [cellAt(table, line, column).text, column.secondLine?.(line[0]) ?? ""],
      theme,
      room.width,
    );
    const wraps = layout === "paper" && !narrow && table.lines.length <= shortTable;
    const [first, ...others] = wraps ? splitSheet(columns, room.width, 0) : [columns];
    // A part with nothing but bounds would push the rates out of sight.
    return first.some(({ series }) => series !== undefined) ? [first, ...others] : [...others, first];
  }, [table, theme, room.width]);
  const focus = useMemo(() => view.focus && rows.find((row) => rowName(row) === view.focus), [rows, view.focus]);

  // Only a new request moves the cursor, and a new table does not.
  const soughtCells = useMemo(() => parts.map((columns) => sought && cellOf(sought, table, columns)), [sought]);

  const pick = (line: number, column: Column): void => {
    const { row } = cellAt(table, table.lines[line], column);
    change({ focus: rowName(row) });
    const ofSetting = column.key === "prior" || (layout !== "results" && column.series === undefined);
    host.reveal(row, ofSetting ? "prior" : "strategy");
  };
  return (
    <section aria-label="Table">
      <div class="bar">
        {paperFits && (
          <Select label="Layout" value={layout} options={layouts} onChange={(layout) => change({ layout })} />
        )}
        <Button expanded={choosing} onClick={() => setChoosing(!choosing)}>
          Columns
        </Button>
        <Checkbox
          label="Regret"
          title={wordingOf(figureByKey.regret, result.measure).help}
          checked={notation.quantity === "regret"}
          onChange={(regret) => change({ regret })}
        />
        <Button
          title={focus ? `Copy the code that plays ${rowName(focus)}` : "Pick a row first"}
          disabled={!focus}
          onClick={() => focus && host.copyAsCode(focus)}
        >
          Copy Row as Code
        </Button>
        <p class="caption quiet">{captionOf(table, viewed)}</p>
      </div>
      {choosing && <ColumnsMenu {...properties} {...{ table, layout }} />}
      {rows.length > 0 &&
        parts.map((columns, part) => (
          <Grid<PlacedColumn>
            {...{ view, change, theme, room, columns, pick }}
            whole={shown.whole}
            lineCount={table.lines.length}
            lineHeight={lineHeights[columns[0].secondLine ? "double" : "single"]}
            cellAt={(line, place) => (
              <BodyCell
                {...place}
                cell={cellAt(table, table.lines[line], place.column)}
                previous={shown.previous}
                theme={theme}
              />
            )}
            groupCell={(series, span) => <SeriesCell {...{ series, span, styleOf, theme }} />}
            isSelected={(line) => !!focus && table.lines[line].includes(focus)}
            sought={soughtCells[part]}
            label={parts.length > 1 ? `Results, part ${part + 1}` : "Results"}
          />
        ))}
    </section>
  );
}

function captionOf(table: Table, viewed: ViewedResult): string {
  const { rows, view, notation } = viewed;
  if (rows.length === 0) return "";
  const sorted = view.sort && sortColumn(view.sort, notation);
  const unseenSort = sorted && !table.columns.some((column) => sameColumn(column, sorted));
  return [
    `${table.caption} ${rowCount(viewed)}${unseenSort ? `, sorted by ${columnName(sorted)}` : ""}.`,
    ...(table.disputes.size > 0 ? [`† marks ${disputeKey}.`] : []),
  ].join(" ");
}

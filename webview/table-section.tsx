import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { leadingRows } from "../src/report/contest";
import { formatCount, formatNumber } from "../src/report/numbers";
import { rowName } from "../src/report/rates";
import type { Quantity } from "../src/report/tables/fields";
import { sortLines } from "../src/report/tables/query";
import { splitSheet } from "../src/report/tables/sheet";
import { slimmed } from "../src/report/tables/slim";
import {
  type Column,
  columnName,
  fitsPaperLayout,
  fittingLayout,
  type Layout,
  tableOf,
} from "../src/report/tables/table";
import type { Row } from "../src/run/rows";
import { placeColumns } from "./columns";
import { Grid } from "./grid";
import { shortTable } from "./lines-in-sight";
import type { SectionProperties } from "./section";
import { Checkbox, Select, TextField } from "./toolkit";
import type { View } from "./view";

const layouts: [Layout, string][] = [
  ["paper", "Paper's layout"],
  ["brief", "Rates only"],
  ["results", "Row per result"],
];

/** In pixels, about what the paper's layout needs for its bounds and one strategy. */
const widthOfAStrategy = 480;

export function TableSection(properties: SectionProperties & { quantity: Quantity }): VNode {
  const { host, shown, view, change, rows, quantity, theme, room } = properties;
  const all = shown.result.rows;
  const paperFits = useMemo(() => fitsPaperLayout(rows), [rows]);
  const fitting = useMemo(() => fittingLayout(all), [all]);
  const narrow = room.width < widthOfAStrategy;
  const layout = paperFits ? (view.layout ?? (narrow && fitting === "paper" ? "brief" : fitting)) : "results";
  // A row does not become the best because its betters are filtered out.
  const leaders = useMemo(() => leadingRows(all), [all]);
  const table = useMemo(() => {
    const full = tableOf(rows, layout, quantity, leaders);
    const unsorted = layout === "results" ? full : slimmed(full, quantity);
    const column = unsorted.columns.find((each) => columnName(each) === view.sort?.column);
    return column ? { ...unsorted, lines: sortLines(unsorted.lines, column, view.sort!.descending) } : unsorted;
  }, [rows, layout, quantity, view.sort]);
  const parts = useMemo(() => {
    const columns = placeColumns(table, theme, room.width);
    const wraps = layout === "paper" && !narrow && table.lines.length <= shortTable;
    const [first, ...others] = wraps ? splitSheet(columns, room.width, 0) : [columns];
    // A part with nothing but bounds would push the rates out of sight.
    return first.some(({ series }) => series !== undefined) ? [first, ...others] : [...others, first];
  }, [table, theme, room.width]);

  const fromTheTop = (changes: View): void => change({ ...changes, scroll: { top: 0, left: view.scroll?.left ?? 0 } });
  const sortBy = (chosen: Column): void => {
    const column = columnName(chosen);
    const again = view.sort?.column === column;
    fromTheTop({ sort: again && view.sort!.descending ? undefined : { column, descending: again } });
  };
  const pick = (row: Row, column: Column): void => {
    change({ focus: rowName(row) });
    const ofSetting = column.key === "prior" || (layout !== "results" && column.series === undefined);
    host.reveal(row, ofSetting ? "prior" : "strategy");
  };
  const count = `${rows.length < all.length ? `${formatNumber(rows.length)} of ` : ""}${formatCount(all.length, "row")}`;
  return (
    <section aria-label="Table">
      <div class="bar">
        <div class="grows">
          <TextField
            label="Filter"
            placeholder="Filter: m-run n>=500"
            value={view.filter ?? ""}
            onInput={(filter) => fromTheTop({ filter })}
          />
        </div>
        {paperFits && (
          <Select label="Layout" value={layout} options={layouts} onChange={(layout) => change({ layout })} />
        )}
        <Checkbox
          label="Regret"
          title="Show failures beyond those of the best arm there can be"
          checked={quantity === "regret"}
          onChange={(regret) => change({ figure: regret ? "regret" : "rate" })}
        />
      </div>
      <p class="caption quiet">{rows.length > 0 ? `${table.caption} ${count}.` : "No row matches the filter."}</p>
      {rows.length > 0 && parts.map((columns) => <Grid {...properties} {...{ table, columns, sortBy, pick }} />)}
    </section>
  );
}

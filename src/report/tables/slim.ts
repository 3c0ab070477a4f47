// The paper's layout for a panel, where width is scarce.
import type { Row } from "../../run/rows";
import { formatMargin } from "../numbers";
import * as fields from "./fields";
import { type Column, type Table, varies } from "./table";

/** A prior that all lines share moves to the caption, and each interval becomes a margin beside its mean. */
export function slimmed(table: Table, quantity: fields.Quantity): Table {
  const rows = table.lines.flat();
  const onePrior = rows.length > 0 && !varies(fields.prior, rows);
  const columns = table.columns
    .filter(({ names, key }) => !(onePrior && names && key === fields.prior.key))
    .map((column) => (column.key === "interval" && !column.isParameter ? asMargin(column, quantity) : column));
  const caption = onePrior ? `${table.caption.slice(0, -1)}; prior ${rows[0].prior}.` : table.caption;
  return { ...table, columns, caption };
}

function asMargin(column: Column, quantity: fields.Quantity): Column {
  const { simulated } = fields.figureFields(quantity);
  const margin = (row: Row): number | null => {
    if (column.value(row) === null) return null;
    const { mean, interval } = row.simulated!;
    return Math.max(mean - interval[0], interval[1] - mean) * (quantity === "regret" ? row.horizon : 1);
  };
  return {
    ...column,
    title: "95%",
    help: "How far the simulated mean's 95% interval reaches, on its longer side",
    value: margin,
    text: (row) => `±${formatMargin(margin(row)!, simulated.text(row))}`,
  };
}

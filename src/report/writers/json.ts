import type { Results } from "../../run/rows";
import { slicesOf } from "../lists";
import { sortedRows } from "../view/sort";
import { isFiltered, type ViewedResult } from "../view/view";
import { rowsInPiece } from "./pieces";

/** A line at the depth of an experiment's keys. No text can hold one, as its line breaks are escaped. */
const newLine = "\n      ";
const rowsOpen = `${newLine}"rows": [`;

/** What `JSON.stringify` gives with an indent of 2. */
export function* jsonReport(experiments: ViewedResult[], results: Results): Generator<string> {
  const withoutRows = experiments.map((viewed) => ({
    ...viewed.result,
    rows: [],
    filter: isFiltered(viewed) ? viewed.view.filter : undefined,
  }));
  const [opening, ...afterRows] = JSON.stringify({ ...results, experiments: withoutRows }, null, 2).split(rowsOpen);
  yield opening;
  for (const [index, viewed] of experiments.entries()) {
    yield rowsOpen;
    let comma = "";
    for (const rows of slicesOf(sortedRows(viewed), rowsInPiece)) {
      yield comma + JSON.stringify(rows, null, 2).slice(1, -2).replaceAll("\n", newLine);
      comma = ",";
    }
    yield (comma && newLine) + afterRows[index];
  }
  yield "\n";
}

import type { Row } from "../../run/rows";
import { groupsOf } from "../lists";
import { seriesIn } from "../rates";
import type { ChartInput } from "./description";
import { sweepsOf } from "./sweeps";

/** The first series of each entry of `strategies`, and then of each line of a sweep, get the first colours. */
export function stylesOf(rows: Row[]): ChartInput["styleOf"] {
  const groups = [
    ...groupsOf(rows, (row) => row.family),
    ...sweepsOf(rows).flatMap((sweep) => groupsOf(sweep.rows, sweep.lineOf)),
  ];
  const order = seriesIn([...groups.map(([row]) => row), ...rows]);
  const places = new Map(order.map((series, place) => [series, place]));
  return ({ series }) => ({ colour: places.get(series)!, pattern: places.get(series)! });
}

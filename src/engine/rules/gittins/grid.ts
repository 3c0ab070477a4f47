// The records on which an index is worked out. They are all there are up to 16 pulls, and thin out from there.
import { once } from "../../numerics/memoise";

/** The records of one number of pulls. */
export interface GridRow {
  pulls: number;
  /** The pulls from the row before, and to the next. */
  stepIn: number;
  stepOut: number;
  /** Rising from 0 to `pulls`. */
  failures(): number[];
}

const growth = 1 / 8;
/** In deviations of one step's failures. Three neighbours can then match that step's mean and variance. */
const spacing = 1.4;

export const gridRows: GridRow[] = [];
for (let pulls = 0, stepIn = 1; pulls < 1e11; pulls += stepIn) {
  gridRows.push(gridRow(pulls, stepIn));
  stepIn = gridRows[gridRows.length - 1].stepOut;
}

function gridRow(pulls: number, stepIn: number): GridRow {
  const failures = once(() => {
    const counts = [0];
    for (let count = 0; count < pulls; counts.push(count)) {
      const variance = stepIn * (count / pulls) * (1 - count / pulls) * (1 + growth);
      count = Math.min(pulls, count + Math.max(1, Math.round(spacing * Math.sqrt(variance))));
    }
    return counts;
  });
  return { pulls, stepIn, stepOut: Math.max(1, Math.floor(growth * pulls)), failures };
}

const rowPulls = gridRows.map(({ pulls }) => pulls);

/** The last row with at most these pulls. */
export const rowAt = (pulls: number): number => placeAt(rowPulls, pulls);

/** The last place of a rising list that holds at most this count, or 0. */
export function placeAt(counts: number[], count: number): number {
  let place = 0;
  for (let span = counts.length; span > 1; span -= span >> 1) {
    if (counts[place + (span >> 1)] <= count) place += span >> 1;
  }
  return place;
}

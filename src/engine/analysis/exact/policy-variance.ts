import type { BandRow, BandTable } from "../../priors/chance-table";

/** O(t, s, f) of `optimal.ts`, given W(t, 0, 0). Below its row's band, the arm is dropped. */
export function optionAt(row: BandRow, s: number, t: number, fresh: number): number {
  return s < row.low ? fresh - t * row.chances[s] : row.values[s];
}

/**
 * Follows the induction of `optimal.ts` with the variance of the failures. Like the mean, it is stored less what it
 * would be if the arm were never dropped. With q′ for the failure chance after a success, and δ for how much more the
 * option O is after a failure than after a success, that excess is
 *
 *     U(t, s, f) = (1 − q)·U(t − 1, s + 1, f) + q·U(t − 1, s, f + 1) + (1 − q)·δ·(q·(2 + δ) + 2(t − 1)(q − q′))
 */
export class PolicyVariance {
  /** Of a fresh start, with the trials that have been finished. */
  fresh = 0;
  /** By failures. Each is 0 above its row's entry in `highs`, which the option may not reach. */
  private readonly excesses: Float64Array[];
  private readonly highs: number[];

  constructor(private readonly table: BandTable) {
    this.excesses = table.rows.map(() => new Float64Array(0));
    this.highs = table.rows.map(() => -1);
  }

  /** Takes a row from t − 1 to t trials before its options are, which go from `low` to `start`. `before` is W(t − 1, 0, 0). */
  step(t: number, f: number, low: number, start: number, top: number, before: number): void {
    const [row, next] = [this.table.rows[f], this.table.rows[f + 1]];
    if (!next || t === 1) return;
    let high = Math.min(top, Math.max(start, this.highs[f], this.highs[f + 1]));
    this.table.reach(high + 2, f);
    const [own, above] = [this.excessesOf(f), this.excessesOf(f + 1)];
    for (let s = low; s <= high; s++) {
      const q = row.chances[s];
      const change = optionAt(next, s, t - 1, before) - optionAt(row, s + 1, t - 1, before);
      const added = change * (q * (2 + change) + 2 * (t - 1) * (q - row.chances[s + 1]));
      own[s] = (1 - q) * (this.excessAt(row, own, s + 1, t - 1) + added) + q * this.excessAt(next, above, s, t - 1);
    }
    while (high >= low && Math.abs(own[high]) < 1e-11 * t) own[high--] = 0;
    this.highs[f] = high;
  }

  finish(t: number): void {
    const [row] = this.table.rows;
    this.fresh = neverDropped(t, row, 0) + this.excessesOf(0)[0];
  }

  private excessAt(row: BandRow, excesses: Float64Array, s: number, t: number): number {
    return s < row.low ? this.fresh - neverDropped(t, row, s) : excesses[s];
  }

  private excessesOf(failures: number): Float64Array {
    const { length } = this.table.rows[failures].chances;
    if (this.excesses[failures].length < length) {
      const wider = new Float64Array(length);
      wider.set(this.excesses[failures]);
      this.excesses[failures] = wider;
    }
    return this.excesses[failures];
  }
}

/** The variance of an arm's failures in t more pulls. That of its failure chance is (1 − q)(q − q′). */
function neverDropped(t: number, { chances }: BandRow, s: number): number {
  return t * (1 - chances[s]) * (chances[s] + (t - 1) * (chances[s] - chances[s + 1]));
}

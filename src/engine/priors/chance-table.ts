import { TooCostly, type Budget } from "../budget";
import { firstWhere } from "../numerics/search";
import type { Posterior } from "./posterior";

/** Posterior failure chances by failures and then successes, for records of up to `pulls` pulls. */
export function chanceTable(posterior: Posterior, pulls: number, mostFailures: number): Float64Array[] {
  const rows = new Array<Float64Array>(mostFailures + 1);
  for (let f = mostFailures; f >= 0; f--) {
    const row = (rows[f] = new Float64Array(pulls - f + 1));
    const above = rows[f + 1];
    for (let s = pulls - f; s >= 0; s--) {
      row[s] =
        above && s + f < pulls ? posterior.failureChance(s, f, row[s + 1], above[s]) : posterior.failureChance(s, f);
    }
  }
  return rows;
}

/** For one count of failures, by successes: the posterior failure chances, and an induction's values, at first 0. */
export class BandRow {
  chances = new Float64Array(0);
  values = new Float64Array(0);
  /** The successes between which the induction is at work. */
  low = 0;
  high = -1;
}

/** 800 MB. */
const mostRecords = 5e7;

/** The same chances for an induction over a band of records. Each row goes only as far as its band has been. */
export class BandTable {
  readonly rows: BandRow[];
  private records = 0;

  constructor(
    private readonly posterior: Posterior,
    private readonly pulls: number,
    mostFailures: number,
    private readonly budget: Budget,
  ) {
    this.rows = Array.from({ length: mostFailures + 1 }, () => new BandRow());
  }

  /** Makes this row and all later ones hold these successes, as far as the pulls allow. It may replace their arrays. */
  reach(successes: number, failures: number): void {
    if (this.rows[failures].chances.length <= Math.min(successes, this.pulls - failures)) {
      this.widen(failures, Math.ceil(1.5 ** Math.ceil(Math.log(successes + 64) / Math.log(1.5))));
    }
  }

  /** A row's chances come cheaply from those of the next, so the last is widened first. */
  private widen(failures: number, width: number): void {
    const { rows, posterior, pulls } = this;
    const widthOf = (f: number): number => Math.min(width, pulls - f + 1);
    const wideEnough = firstWhere(failures, rows.length - 1, (f) => rows[f].chances.length >= widthOf(f));
    for (let f = wideEnough - 1; f >= failures; f--) {
      const row = rows[f];
      const above = rows[f + 1]?.chances;
      const [chances, values] = [new Float64Array(widthOf(f)), new Float64Array(widthOf(f))];
      const added = chances.length - row.chances.length;
      this.budget.spend(10 * added + (above ? 1 : added) * posterior.cost);
      if ((this.records += added) > mostRecords) throw new TooCostly();
      chances.set(row.chances);
      values.set(row.values);
      for (let s = chances.length - 1; s >= row.chances.length; s--) {
        chances[s] =
          above && s + 1 < chances.length
            ? posterior.failureChance(s, f, chances[s + 1], above[s])
            : posterior.failureChance(s, f);
      }
      row.chances = chances;
      row.values = values;
    }
  }
}

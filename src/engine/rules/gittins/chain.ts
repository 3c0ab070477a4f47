import { clamp } from "../../numerics/rounding";
import { gridRows, placeAt } from "./grid";

/** The posterior failure chance of an arm with this record. */
export type ChanceOf = (successes: number, failures: number) => number;

/** An arm's record as a Markov chain on the grid, made as far as it is visited. */
export class RecordChain {
  private readonly rows = new Array<Map<number, ChainState> | undefined>(gridRows.length);

  constructor(readonly chanceOf: ChanceOf) {}

  at(row: number, place: number): ChainState {
    const states = (this.rows[row] ??= new Map<number, ChainState>());
    let state = states.get(place);
    if (!state) states.set(place, (state = new ChainState(this, row, place)));
    return state;
  }
}

export class ChainState {
  readonly pulls: number;
  /** The pulls to the next row. */
  readonly step: number;
  /** The mean and the standard deviation of the arm's failure chance. */
  readonly chance: number = NaN;
  readonly deviation: number = NaN;

  // Where it can be a step later, from the fewest failures to the most, and how likely each is. Set by `expand`.
  // Searches spend their time fetching these, so they are not in lists.
  low: ChainState | undefined;
  middle: ChainState | undefined;
  high: ChainState | undefined;
  lowShare = NaN;
  middleShare = NaN;
  highShare = NaN;

  /** Its Gittins indices by level, as far as a table has asked for them. */
  indices: number[] | undefined;

  // What the last search for a stopping rule found here.
  search = 0;
  cost = NaN;
  length = NaN;

  constructor(
    private readonly chain: RecordChain,
    private readonly row: number,
    private readonly place: number,
  ) {
    const pulls = (this.pulls = gridRows[row].pulls);
    this.step = gridRows[row].stepOut;
    const failures = gridRows[row].failures()[place];
    const chance = (this.chance = chain.chanceOf(pulls - failures, failures));
    // E[q²] is E[q] times its value after one more failure.
    this.deviation = Math.sqrt(Math.max(0, chance * (chain.chanceOf(pulls - failures, failures + 1) - chance)));
  }

  expand(): void {
    const { chain, row, place, step, chance, deviation } = this;
    if (step === 1) {
      [this.low, this.middle] = [chain.at(row + 1, place), chain.at(row + 1, place + 1)];
      [this.lowShare, this.middleShare] = [1 - chance, chance];
      return;
    }
    const failures = gridRows[row].failures()[place];
    const counts = gridRows[row + 1].failures();
    const mean = failures + step * chance;
    const variance = step * chance * (1 - chance) + step * (step - 1) * deviation ** 2;
    const middle = nearestPlace(counts, clamp(mean, failures + 1, failures + step - 1));
    const places = [middle - 1, middle, middle + 1];
    const next = places.map((place) => chain.at(row + 1, place));
    [this.low, this.middle, this.high] = next;
    [this.lowShare, this.middleShare, this.highShare] = keepingMean(
      withVariance(
        places.map((place) => counts[place] - mean),
        variance,
      ),
      next.map((state) => state.chance - chance),
    );
  }
}

function nearestPlace(counts: number[], failures: number): number {
  const below = placeAt(counts, failures);
  return clamp(2 * failures > counts[below] + counts[below + 1] ? below + 1 : below, 1, counts.length - 2);
}

/** Shares of three offsets that give them a mean of 0 and this variance, as far as shares can. */
function withVariance([low, middle, high]: number[], variance: number): number[] {
  const ofLow = Math.max(0, (variance + middle * high) / ((middle - low) * (high - low)));
  const ofHigh = Math.max(0, (variance + middle * low) / ((high - middle) * (high - low)));
  const total = Math.max(1, ofLow + ofHigh);
  return [ofLow / total, 1 - (ofLow + ofHigh) / total, ofHigh / total];
}

/** Moves shares to one end until the changes average 0, as those of a posterior mean must. */
function keepingMean(shares: number[], changes: number[]): number[] {
  const drift = shares[0] * changes[0] + shares[1] * changes[1] + shares[2] * changes[2];
  const end = drift > 0 ? 0 : 2;
  const moved = drift * changes[end] < 0 ? drift / (drift - changes[end]) : 0;
  return shares.map((share, place) => (1 - moved) * share + (place === end ? moved : 0));
}

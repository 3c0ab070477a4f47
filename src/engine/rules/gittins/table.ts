import { RecordChain, type ChainState, type ChanceOf } from "./chain";
import { gridRows, placeAt, rowAt } from "./grid";
import { solveIndex } from "./solve";

/** Trials left are rounded to a power of √2, and a level is that power. */
export const levelOf = (trialsLeft: number): number => Math.round(2 * Math.log2(trialsLeft));
const trialsAt = (level: number): number => Math.round(2 ** (level / 2));
/** The most trials left that have a lower level. */
export const trialsBelow = (level: number): number => Math.floor(2 ** ((level - 0.5) / 2));

const slotBits = 16;

/** One prior's indices, of any record at any level. Each is worked out when first asked for. */
export class IndexTable {
  private readonly chain: RecordChain;
  /** Recent answers, as a level, a record and its index in each slot. */
  private readonly slots = new Float64Array(4 << slotBits).fill(-1);

  constructor(readonly chanceOf: ChanceOf) {
    this.chain = new RecordChain(chanceOf);
  }

  index(level: number, successes: number, failures: number): number {
    const { slots } = this;
    // Counts are fractional where outcomes are awaited.
    const hash =
      Math.imul(successes * 64, 0x9e3779b1) + Math.imul(failures * 64, 0x85ebca6b) + Math.imul(level, 0xc2b2ae35);
    const slot = 4 * (hash >>> (32 - slotBits));
    if (slots[slot] !== level || slots[slot + 1] !== successes || slots[slot + 2] !== failures) {
      slots[slot + 3] = this.betweenRows(level, successes, failures);
      slots[slot] = level;
      slots[slot + 1] = successes;
      slots[slot + 2] = failures;
    }
    return slots[slot + 3];
  }

  /** Along a line of whole failures to a step, so that a rare outcome's count is not blurred with its neighbours. */
  private betweenRows(level: number, successes: number, failures: number): number {
    const pulls = successes + failures;
    const row = rowAt(pulls);
    const { pulls: from, stepOut } = gridRows[row];
    if (pulls === from) return this.inRow(level, row, failures);
    const share = (pulls - from) / stepOut;
    const rise = Math.round((stepOut * failures) / pulls);
    const before = this.inRow(level, row, failures - share * rise);
    return before + share * (this.inRow(level, row + 1, failures + (1 - share) * rise) - before);
  }

  private inRow(level: number, row: number, failures: number): number {
    const counts = gridRows[row].failures();
    const place = placeAt(counts, failures);
    const below = this.onGrid(level, this.chain.at(row, place));
    if (failures <= counts[place] || place === counts.length - 1) return below;
    const share = (failures - counts[place]) / (counts[place + 1] - counts[place]);
    return below + share * (this.onGrid(level, this.chain.at(row, place + 1)) - below);
  }

  /** An index falls as the trials grow, so a level starts from the answer of a rounder one below: 47 from 46, 44, 40, 32… */
  private onGrid(level: number, state: ChainState): number {
    const indices = (state.indices ??= [state.chance]);
    const rounder = level - Math.min(8, level & -level);
    return (indices[level] ??= solveIndex(state, trialsAt(level), this.onGrid(rounder, state)));
  }
}

import type { Random } from "./generator";

/** Draws an index with given weights, by inversion. A guide settles most draws from a few random bits. */
export class Table {
  /** The chance of each index or a later one, then 0. */
  private readonly tails: Float64Array;
  /** The index at the start of each of the equal cells of the unit interval. */
  private readonly guide: Int32Array;
  private readonly cells: number;
  private readonly shift: number;

  constructor(weights: ArrayLike<number>, guideBits = 12) {
    const tails = (this.tails = new Float64Array(weights.length + 1));
    for (let i = weights.length - 1; i >= 0; i--) tails[i] = tails[i + 1] + weights[i];
    for (let i = weights.length - 1; i >= 0; i--) tails[i] /= tails[0];

    this.cells = 1 << guideBits;
    this.shift = 32 - guideBits;
    this.guide = new Int32Array(this.cells + 1);
    for (let cell = 0, index = weights.length - 1; cell <= this.cells; cell++) {
      while (index > 0 && tails[index] <= cell / this.cells) index--;
      this.guide[cell] = index;
    }
  }

  draw(random: Random): number {
    const cell = random.word() >>> this.shift;
    const index = this.guide[cell];
    return index === this.guide[cell + 1] ? index : this.search(cell, (cell + random.uniform()) / this.cells);
  }

  /** A draw, given that it is no less than `least`. */
  drawFrom(random: Random, least: number): number {
    const level = random.uniform() * this.tails[least];
    return this.search((level * this.cells) | 0, level);
  }

  private search(cell: number, level: number): number {
    let low = this.guide[cell + 1];
    let high = this.guide[cell];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.tails[middle] > level) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}

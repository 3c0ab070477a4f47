import type { Random } from "./generator";

/** Fresh memory is much of what a small table costs. */
const sharedStacks = new Int32Array(4096);

/**
 * Draws an index with given weights, by Walker's alias method. Each cell holds a share of its own index, and the rest
 * is its alias's. One word picks the cell and, all but always, the side.
 */
export class AliasTable {
  private readonly bits: number;
  private readonly mask: number;
  /** Each cell's own share, in units of the bits that are left in the word, and then its alias. */
  private readonly cells: Int32Array;
  private readonly shares: Float64Array;

  constructor(weights: ArrayLike<number>) {
    this.bits = Math.max(2, 32 - Math.clz32(weights.length - 1));
    const size = 1 << this.bits;
    this.mask = size - 1;
    const cells = (this.cells = new Int32Array(2 * size));
    const shares = (this.shares = new Float64Array(size));
    let total = 0;
    for (let i = 0; i < weights.length; i++) total += weights[i];
    for (let i = 0; i < weights.length; i++) shares[i] = (weights[i] / total) * size;

    // Two stacks, which grow towards each other: cells with less than a whole share, and the rest.
    const stacks = size <= sharedStacks.length ? sharedStacks : new Int32Array(size);
    let light = 0;
    let heavy = size;
    for (let i = 0; i < size; i++) stacks[shares[i] < 1 ? light++ : --heavy] = cells[2 * i + 1] = i;
    while (light > 0 && heavy < size) {
      const taker = stacks[--light];
      const giver = (cells[2 * taker + 1] = stacks[heavy]);
      shares[giver] -= 1 - shares[taker];
      if (shares[giver] < 1) stacks[light++] = stacks[heavy++];
    }
    const unit = 2 ** (32 - this.bits);
    for (let i = 0; i < size; i++) cells[2 * i] = shares[i] = Math.min(1, shares[i]) * unit;
  }

  draw(random: Random): number {
    const word = random.word();
    const cell = word & this.mask;
    const alias = this.cells[2 * cell + 1];
    const excess = ((word >>> this.bits) - this.cells[2 * cell]) | 0;
    // The side is picked without a branch, which would often be mispredicted.
    return excess === 0 ? this.breakTie(random, cell) : alias ^ ((alias ^ cell) & (excess >> 31));
  }

  private breakTie(random: Random, cell: number): number {
    return random.uniform() < this.shares[cell] % 1 ? cell : this.cells[2 * cell + 1];
  }
}

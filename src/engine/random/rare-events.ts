import type { Random } from "./generator";

/** Independent events, each with a chance that can be changed. Finding those that happen costs little for the rest. */
export class RareEvents {
  /** A binary tree from place 1, with the events as its leaves. Each node holds the chance that none under it happens. */
  private readonly none: Float64Array;
  /** More than the events that it has room for. */
  readonly leaves: number;

  constructor(count: number) {
    this.leaves = 1 << (32 - Math.clz32(count));
    this.none = new Float64Array(2 * this.leaves).fill(1);
  }

  isCertain(event: number): boolean {
    return this.none[this.leaves + event] === 0;
  }

  setChance(event: number, chance: number): void {
    const { none } = this;
    let node = this.leaves + event;
    if (none[node] === 1 - chance) return;
    none[node] = 1 - chance;
    for (node >>= 1; node > 0; node >>= 1) none[node] = none[2 * node] * none[2 * node + 1];
  }

  /** The first event from `from` on that happens, or −1. */
  next(random: Random, from: number): number {
    const { none, leaves } = this;
    const level = random.uniform();
    let passed = 1;
    for (let node = leaves + from; ;) {
      // The largest subtree that starts here.
      node >>= 31 - Math.clz32(node & -node);
      if (passed * none[node] < level) {
        while (node < leaves) if (passed * none[(node *= 2)] >= level) passed *= none[node++];
        return node - leaves;
      }
      passed *= none[node++];
      if ((node & (node - 1)) === 0) return -1;
    }
  }
}

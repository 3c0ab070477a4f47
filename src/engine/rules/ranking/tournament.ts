import type { Random } from "../../random/generator";

/** A binary tree over arms. Node i is above 2i and 2i + 1, and knows the highest value below it and how many share that. */
export class Tournament {
  private readonly highest: Float64Array;
  private readonly tied: Int32Array;

  constructor(readonly arms: number) {
    this.highest = new Float64Array(2 * arms);
    this.tied = new Int32Array(2 * arms);
  }

  get top(): number {
    return this.highest[1];
  }

  setAll(valueOf: (arm: number) => number): this {
    const { arms, highest, tied } = this;
    for (let arm = 0; arm < arms; arm++) highest[arms + arm] = valueOf(arm);
    tied.fill(1, arms);
    for (let node = arms - 1; node > 0; node--) {
      const [left, right] = [highest[2 * node], highest[2 * node + 1]];
      highest[node] = Math.max(left, right);
      tied[node] = (left >= right ? tied[2 * node] : 0) + (right >= left ? tied[2 * node + 1] : 0);
    }
    return this;
  }

  set(arm: number, value: number): void {
    const { highest, tied } = this;
    let count = 1;
    for (let node = this.arms + arm; ; node >>= 1) {
      highest[node] = value;
      tied[node] = count;
      if (node === 1) return;
      const rival = highest[node ^ 1];
      if (rival >= value) {
        count = tied[node ^ 1] + (rival === value ? count : 0);
        value = rival;
      }
    }
  }

  drawHighest(random: Random): number {
    const { highest, tied } = this;
    let place = tied[1] > 1 ? random.below(tied[1]) : 0;
    let node = 1;
    while (node < this.arms) {
      node *= 2;
      const onLeft = highest[node] === highest[1] ? tied[node] : 0;
      if (place >= onLeft) {
        place -= onLeft;
        node++;
      }
    }
    return node - this.arms;
  }

  /** The allowed arm with the highest value above `least`, or −1. It visits only the arms that are higher still. */
  highestAllowed(random: Random, allows: (arm: number) => boolean, least: number): number {
    const { arms, highest, tied } = this;
    let best = -1;
    const visit = (node: number): void => {
      if (highest[node] <= least) return;
      if (node >= arms) {
        if (allows(node - arms)) [best, least] = [node - arms, highest[node]];
        return;
      }
      const [left, right] = [2 * node, 2 * node + 1];
      const isTie = highest[left] === highest[right];
      const first = (isTie ? random.below(tied[node]) < tied[left] : highest[left] > highest[right]) ? left : right;
      visit(first);
      visit(first ^ 1);
    };
    visit(1);
    return best;
  }
}

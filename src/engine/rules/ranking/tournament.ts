import type { ArmFilter } from "../../game/ledger/ledger";
import type { Random } from "../../random/generator";

/**
 * A binary tree over the arms' scores. Node i is above 2i and 2i + 1. It knows the highest score below it, how many arms
 * share that, and the next highest.
 */
export class Tournament {
  private readonly highest: Float64Array;
  private readonly tied: Float64Array;
  private readonly second: Float64Array;

  constructor(readonly arms: number) {
    // One allocation costs less than three, and a replicate may take only microseconds.
    const all = new Float64Array(6 * arms).fill(-Infinity, 0, 4 * arms).fill(1, 4 * arms);
    [this.highest, this.second, this.tied] = [0, 2, 4].map((part) => all.subarray(part * arms, (part + 2) * arms));
  }

  get top(): number {
    return this.highest[1];
  }

  /** The highest score of any other arm. */
  rivalOf(arm: number): number {
    const leadsAlone = arm < this.arms && this.highest[this.arms + arm] === this.top && this.tied[1] === 1;
    return leadsAlone ? this.second[1] : this.top;
  }

  setAll(scoreOf: (arm: number) => number): this {
    const { arms, highest } = this;
    for (let arm = 0; arm < arms; arm++) highest[arms + arm] = scoreOf(arm);
    for (let node = arms - 1; node > 0; node--) this.settle(node, 2 * node);
    return this;
  }

  set(arm: number, score: number): void {
    const { highest } = this;
    let node = this.arms + arm;
    if (highest[node] === score) return;
    highest[node] = score;
    for (; node > 1; node >>= 1) this.settle(node >> 1, node);
  }

  /** One at random of the arms that share a node's highest score. */
  drawHighest(random: Random, node = 1): number {
    return this.tiedArm(node, this.tied[node] > 1 ? random.below(this.tied[node]) : 0);
  }

  /**
   * For scores that are only ceilings: one at random of the arms with the highest true value. Arms with the same score
   * must have the same value, so that only one of them need be asked.
   */
  drawBest(random: Random, valuer: { trueScoreOf(arm: number): number }): number {
    const { highest, second, tied } = this;
    let best = -Infinity;
    let winner = 1;
    let sharing = 0;
    const pending = [1];
    while (pending.length > 0) {
      const node = pending.pop()!;
      if (highest[node] < best) continue;
      // A node that shares its parent's highest score has been valued with it.
      if (node === 1 || highest[node] < highest[node >> 1]) {
        const value = valuer.trueScoreOf(this.tiedArm(node, 0));
        if (value > best) sharing = 0;
        if (value >= best && ((sharing += tied[node]) === tied[node] || random.below(sharing) < tied[node]))
          winner = node;
        if (value > best) best = value;
      }
      if (second[node] >= best && second[node] > -Infinity) pending.push(2 * node, 2 * node + 1);
    }
    return this.drawHighest(random, winner);
  }

  /** The allowed arm with the highest score above `least`, or −1. It visits only the arms that are higher still. */
  highestAllowed(random: Random, allows: ArmFilter, least: number): number {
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

  private settle(node: number, child: number): void {
    const { highest, second, tied } = this;
    const one = highest[child];
    const other = highest[child ^ 1];
    if (one === other) {
      highest[node] = one;
      tied[node] = tied[child] + tied[child ^ 1];
      second[node] = Math.max(second[child], second[child ^ 1]);
    } else {
      const higher = child ^ Number(other > one);
      const lower = highest[higher ^ 1];
      highest[node] = highest[higher];
      tied[node] = tied[higher];
      second[node] = second[higher] > lower ? second[higher] : lower;
    }
  }

  /** Of the arms that share a node's highest score, the one in this place. */
  private tiedArm(from: number, place: number): number {
    const { highest, tied } = this;
    let node = from;
    while (node < this.arms) {
      node *= 2;
      const onLeft = highest[node] === highest[from] ? tied[node] : 0;
      if (place >= onLeft) {
        place -= onLeft;
        node++;
      }
    }
    return node - this.arms;
  }
}

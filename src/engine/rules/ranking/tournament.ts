import type { ArmFilter } from "../../game/ledger/ledger";
import type { Random } from "../../random/generator";

/**
 * A binary tree over the arms' scores. Node i is above 2i and 2i + 1. It knows the highest score below it, how many arms
 * share that, and the next highest.
 */
export class Tournament {
  private readonly highest: number[];
  private readonly tied: number[];
  private readonly second: number[];

  constructor(readonly arms: number) {
    this.highest = new Array<number>(2 * arms).fill(-Infinity);
    this.second = this.highest.slice();
    this.tied = new Array<number>(2 * arms).fill(1);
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
    for (let arm = 0; arm < this.arms; arm++) this.highest[this.arms + arm] = scoreOf(arm);
    for (let node = this.arms - 1; node > 0; node--) this.settle(node);
    return this;
  }

  set(arm: number, score: number): void {
    this.highest[this.arms + arm] = score;
    for (let node = (this.arms + arm) >> 1; node > 0; node >>= 1) this.settle(node);
  }

  /** One at random of the arms that share a node's highest score. */
  drawHighest(random: Random, node = 1): number {
    return this.tiedArm(node, this.tied[node] > 1 ? random.below(this.tied[node]) : 0);
  }

  /**
   * For scores that are only ceilings: one at random of the arms with the highest `exact` value. Arms with the same score
   * must have the same value, so that only one of them need be asked.
   */
  drawBest(random: Random, exact: (arm: number) => number): number {
    const { highest, second, tied } = this;
    let [best, winner, sharing] = [-Infinity, 1, 0];
    const weighHighest = (node: number): void => {
      const value = exact(this.tiedArm(node, 0));
      if (value > best) [best, winner, sharing] = [value, node, tied[node]];
      else if (value === best && random.below((sharing += tied[node])) < tied[node]) winner = node;
      weighOthers(node);
    };
    const weighOthers = (node: number): void => {
      for (let child = 2 * node; second[node] >= best && child <= 2 * node + 1; child++) {
        if (highest[child] === highest[node]) weighOthers(child);
        else if (highest[child] >= best) weighHighest(child);
      }
    };
    if (second[1] > -Infinity) weighHighest(1);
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

  private settle(node: number): void {
    const { highest, second, tied } = this;
    const higher = 2 * node + Number(highest[2 * node + 1] > highest[2 * node]);
    const lower = higher ^ 1;
    const isTie = highest[lower] === highest[higher];
    const runnerUp = isTie ? second[lower] : highest[lower];
    highest[node] = highest[higher];
    tied[node] = tied[higher] + (isTie ? tied[lower] : 0);
    second[node] = second[higher] > runnerUp ? second[higher] : runnerUp;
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

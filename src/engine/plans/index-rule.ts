import TinyQueue from "tinyqueue";
import type { Random } from "../random/generator";
import type { Plan } from "./plan";
import type { Player } from "./player";

/** An arm's worth. `bonus` is the rule's function of the trials so far, and the index must not fall as it grows. */
export interface IndexRule {
  bonus(time: number): number;
  index(mean: number, pulls: number, bonus: number): number;
}

/** Pull each of `arms` arms once, then always one with the highest index, breaking ties at random. */
export function indexPlan(arms: number, rule: IndexRule): Plan<IndexState> {
  return {
    player: (
      { random },
      state = { time: 0, arm: 0, successes: 0, pulls: 0, heap: [], validUntil: 0, ceilingBonus: 0 },
    ) => new IndexPlayer(arms, rule, random, state),
  };
}

interface IndexState {
  time: number;
  /** The arm in hand, and its record. */
  arm: number;
  successes: number;
  pulls: number;
  /** The other arms. */
  heap: Group[];
  /** The last trial for which the ceilings hold, and the bonus then. */
  validUntil: number;
  ceilingBonus: number;
}

/** Arms with one record have one index, so they share a place in the heap. */
interface Group {
  successes: number;
  pulls: number;
  arms: number[];
  /** The index that it will have at `validUntil`, and so a bound until then. */
  ceiling: number;
}

const byCeiling = (one: Group, other: Group): number => other.ceiling - one.ceiling;
const keyOf = (successes: number, pulls: number): number => (pulls * (pulls + 1)) / 2 + successes;

class IndexPlayer implements Player<IndexState> {
  private readonly groups: Map<number, Group>;
  private heap: TinyQueue<Group>;

  constructor(
    private readonly arms: number,
    private readonly rule: IndexRule,
    private readonly random: Random,
    readonly state: IndexState,
  ) {
    this.groups = new Map(state.heap.map((group) => [keyOf(group.successes, group.pulls), group]));
    this.heap = new TinyQueue(state.heap, byCeiling);
  }

  choose(): number {
    if (this.state.time === 0) return 0;
    if (this.state.time < this.arms) {
      this.putBack();
      this.state.successes = this.state.pulls = 0;
      return (this.state.arm = this.state.time);
    }
    if (this.state.time > this.state.validUntil) this.raiseCeilings();
    const bonus = this.rule.bonus(this.state.time);
    // The arm in hand stays out of the heap for as long as it is clearly ahead.
    const rival = this.heap.peek()?.ceiling ?? -Infinity;
    if (this.rule.index(this.state.successes / this.state.pulls, this.state.pulls, bonus) > rival)
      return this.state.arm;
    this.putBack();
    this.takeBest(bonus);
    return this.state.arm;
  }

  observe(_: number, success: boolean): void {
    this.state.successes += Number(success);
    this.state.pulls++;
    this.state.time++;
  }

  private putBack(): void {
    const { successes, pulls, arm } = this.state;
    const known = this.groups.get(keyOf(successes, pulls));
    if (known) return void known.arms.push(arm);
    const group = {
      successes,
      pulls,
      arms: [arm],
      ceiling: this.rule.index(successes / pulls, pulls, this.state.ceilingBonus),
    };
    this.groups.set(keyOf(successes, pulls), group);
    this.heap.push(group);
  }

  private takeBest(bonus: number): void {
    const contenders: Group[] = [];
    let best = this.heap.peek()!;
    let highest = -Infinity;
    let tied = 0;
    while (this.heap.length > 0 && this.heap.peek()!.ceiling >= highest) {
      const group = this.heap.pop()!;
      contenders.push(group);
      const index = this.indexOf(group, bonus);
      if (index < highest) continue;
      tied = group.arms.length + (index === highest ? tied : 0);
      if (index > highest || this.random.below(tied) < group.arms.length) best = group;
      highest = index;
    }
    this.takeFrom(best);
    for (const group of contenders) if (group.arms.length > 0) this.heap.push(group);
  }

  private takeFrom({ successes, pulls, arms }: Group): void {
    const place = arms.length > 1 ? this.random.below(arms.length) : 0;
    this.state.arm = arms[place];
    this.state.successes = successes;
    this.state.pulls = pulls;
    arms[place] = arms[arms.length - 1];
    arms.pop();
    if (arms.length === 0) this.groups.delete(keyOf(successes, pulls));
  }

  /** Once for as many trials as there are groups, so that it adds a constant to each trial. */
  private raiseCeilings(): void {
    this.state.validUntil = this.state.time + this.groups.size + 8;
    const bonus = this.rule.bonus(this.state.validUntil);
    if (bonus === this.state.ceilingBonus) return;
    this.state.ceilingBonus = bonus;
    for (const group of this.heap.data) group.ceiling = this.indexOf(group, bonus);
    this.heap = new TinyQueue(this.heap.data, byCeiling);
  }

  private indexOf({ successes, pulls }: Group, bonus: number): number {
    return this.rule.index(successes / pulls, pulls, bonus);
  }
}

import TinyQueue from "tinyqueue";

/** Arms with one record have one index, so they share a place in the heap. */
export interface RestingGroup {
  successes: number;
  failures: number;
  arms: number[];
  index: number;
}

const byIndex = (one: RestingGroup, other: RestingGroup): number =>
  one.index - other.index || one.failures - other.failures || other.successes - one.successes;

/** Small records, which are most of them, get keys that are small whole numbers. */
const keyOf = (successes: number, failures: number): number =>
  ((successes + failures) * (successes + failures + 1)) / 2 + failures;

/** The arms that have been pulled and are not in hand, least index first. It keeps them in `groups`, as a heap. */
export class RestingArms {
  private heap: TinyQueue<RestingGroup>;
  private readonly byRecord = new Map<number, RestingGroup>();

  constructor(private readonly groups: RestingGroup[]) {
    this.heap = new TinyQueue(groups, byIndex);
    for (const group of groups) this.byRecord.set(keyOf(group.successes, group.failures), group);
  }

  get best(): RestingGroup | undefined {
    return this.heap.peek();
  }

  add(arm: number, successes: number, failures: number, index: number): void {
    const key = keyOf(successes, failures);
    const known = this.byRecord.get(key);
    if (known) return void known.arms.push(arm);
    const group = { successes, failures, arms: [arm], index };
    this.byRecord.set(key, group);
    this.heap.push(group);
  }

  takeBest(): number {
    const { successes, failures, arms } = this.heap.peek()!;
    if (arms.length === 1) {
      this.heap.pop();
      this.byRecord.delete(keyOf(successes, failures));
    }
    return arms.pop()!;
  }

  rank(indexOf: (successes: number, failures: number) => number): void {
    for (const group of this.groups) group.index = indexOf(group.successes, group.failures);
    this.heap = new TinyQueue(this.groups, byIndex);
  }
}

import TinyQueue from "tinyqueue";
import type { ArmRecord } from "../priors/fit/records";
import { recordKey } from "../rules/gittins/chooser";

/** Arms with one record have one index, so they share a place in the heap. */
export interface RestingGroup extends ArmRecord {
  /** The first and the last of each range of its arms' numbers. Millions of arms may have been dropped in a row. */
  ranges: number[];
  index: number;
}

const byIndex = (one: RestingGroup, other: RestingGroup): number =>
  one.index - other.index || one.failures - other.failures || other.successes - one.successes;

/** The arms that have been pulled and are not in hand, least index first. It keeps them in `groups`, as a heap. */
export class RestingArms {
  private heap: TinyQueue<RestingGroup>;
  private readonly byRecord = new Map<number, RestingGroup>();

  constructor(private readonly groups: RestingGroup[]) {
    this.heap = new TinyQueue(groups, byIndex);
    for (const group of groups) this.byRecord.set(recordKey(group.successes, group.failures), group);
  }

  get best(): RestingGroup | undefined {
    return this.heap.peek();
  }

  add(arm: number, successes: number, failures: number, index: number): void {
    const key = recordKey(successes, failures);
    const known = this.byRecord.get(key);
    if (known) return join(known, arm);
    const group = { successes, failures, arms: 1, ranges: [arm, arm], index };
    this.byRecord.set(key, group);
    this.heap.push(group);
  }

  takeBest(): number {
    const group = this.heap.peek()!;
    if (group.arms === 1) {
      this.heap.pop();
      this.byRecord.delete(recordKey(group.successes, group.failures));
    }
    return takeLast(group);
  }

  rank(indexOf: (successes: number, failures: number) => number): void {
    for (const group of this.groups) group.index = indexOf(group.successes, group.failures);
    this.heap = new TinyQueue(this.groups, byIndex);
  }
}

function join(group: RestingGroup, arm: number): void {
  const { ranges } = group;
  const last = ranges.length - 1;
  if (arm === ranges[last] + 1) ranges[last]++;
  else if (arm === ranges[last - 1] - 1) ranges[last - 1]--;
  else ranges.push(arm, arm);
  group.arms++;
}

function takeLast(group: RestingGroup): number {
  const { ranges } = group;
  const arm = ranges.pop()!;
  if (arm === ranges[ranges.length - 1]) ranges.pop();
  else ranges.push(arm - 1);
  group.arms--;
  return arm;
}

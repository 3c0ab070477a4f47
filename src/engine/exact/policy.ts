/**
 * When to drop an arm, as plain data. An arm that is kept at its `cap`-th failure is kept to the end. A need changes
 * only now and then as the trials run out, so only its changes are stored.
 */
export interface Policy {
  horizon: number;
  cap: number;
  /** The changes for f failures are those from `starts[f − 1]` to before `starts[f]`. */
  starts: Int32Array;
  /** By change: the trials left from which it holds, in rising order, and the need. */
  trialsLeft: Uint16Array;
  needs: Uint16Array;
}

export function needOf(policy: Policy, failures: number, trialsLeft: number): number {
  if (failures > policy.cap) return 0;
  let low = policy.starts[failures - 1];
  for (let high = policy.starts[failures] - 1; low < high;) {
    const middle = (low + high + 1) >> 1;
    if (policy.trialsLeft[middle] <= trialsLeft) low = middle;
    else high = middle - 1;
  }
  return policy.needs[low];
}

/** By failures from 1. */
export const highestNeeds = ({ cap, starts, needs }: Policy): Uint16Array =>
  new Uint16Array(cap).map((_, f) => needs.subarray(starts[f], starts[f + 1]).reduce((x, y) => Math.max(x, y)));

/** Takes a policy's needs in rising order of the trials left. The horizon must be below 2¹⁶. */
export class PolicyWriter {
  /** By failures from 1: the trials left and the need, in turn, for each change. */
  private readonly changes: number[][];
  private readonly latest: Int32Array;

  constructor(
    readonly horizon: number,
    readonly cap: number,
  ) {
    this.changes = Array.from({ length: cap }, () => [0, 0]);
    this.latest = new Int32Array(cap);
  }

  write(failures: number, trialsLeft: number, need: number): void {
    if (need === this.latest[failures - 1]) return;
    this.latest[failures - 1] = need;
    this.changes[failures - 1].push(trialsLeft, need);
  }

  policy(): Policy {
    const { horizon, cap, changes } = this;
    const starts = new Int32Array(cap + 1);
    changes.forEach((row, f) => (starts[f + 1] = starts[f] + row.length / 2));
    const [trialsLeft, needs] = [new Uint16Array(starts[cap]), new Uint16Array(starts[cap])];
    changes.forEach((row, f) =>
      row.forEach((value, i) => ((i % 2 ? needs : trialsLeft)[starts[f] + (i >> 1)] = value)),
    );
    return { horizon, cap, starts, trialsLeft, needs };
  }
}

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

/** The same decisions at the same trials, in a game of another length. Past its own horizon, a policy drops no arm. */
export function playedOver(policy: Policy, horizon: number): Policy {
  const trialsLeft = policy.trialsLeft.map((left) => Math.max(0, left + horizon - policy.horizon));
  return { ...policy, horizon, trialsLeft };
}

/** By failures from 1. */
export const highestNeeds = ({ cap, starts, needs }: Policy): Uint16Array =>
  new Uint16Array(cap).map((_, f) => needs.subarray(starts[f], starts[f + 1]).reduce((x, y) => Math.max(x, y)));

/** Takes a policy's needs in rising order of the trials left. The horizon must be below 2¹⁶. */
export class PolicyWriter {
  /** The failures, trials left and need of each change, in turn. */
  private log = new Uint16Array(3 * 1024);
  private length = 0;
  private readonly latest: Uint16Array;

  constructor(
    readonly horizon: number,
    readonly cap: number,
  ) {
    this.latest = new Uint16Array(cap + 1);
    for (let failures = 1; failures <= cap; failures++) this.append(failures, 0, 0);
  }

  write(failures: number, trialsLeft: number, need: number): void {
    if (need !== this.latest[failures]) this.append(failures, trialsLeft, need);
  }

  /** Sorts the changes by their failures, by counting. */
  policy(): Policy {
    const { horizon, cap, log, length } = this;
    const starts = new Int32Array(cap + 1);
    for (let i = 0; i < length; i += 3) starts[log[i]]++;
    for (let failures = 1; failures <= cap; failures++) starts[failures] += starts[failures - 1];
    const places = starts.slice();
    const [trialsLeft, needs] = [new Uint16Array(length / 3), new Uint16Array(length / 3)];
    for (let i = 0; i < length; i += 3) {
      const place = places[log[i] - 1]++;
      trialsLeft[place] = log[i + 1];
      needs[place] = log[i + 2];
    }
    return { horizon, cap, starts, trialsLeft, needs };
  }

  private append(failures: number, trialsLeft: number, need: number): void {
    if (this.length === this.log.length) {
      const longer = new Uint16Array(2 * this.length);
      longer.set(this.log);
      this.log = longer;
    }
    this.log[this.length++] = failures;
    this.log[this.length++] = trialsLeft;
    this.log[this.length++] = this.latest[failures] = need;
  }
}

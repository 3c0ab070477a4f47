import { memoise } from "../../numerics/memoise";
import { firstWhere } from "../../numerics/search";
import type { Need } from "../../rules/one-arm/threshold";

const tabledSuccesses = 8192;

/** When a threshold rule would drop an arm that had no more successes. */
export class FatalFailures {
  private readonly bySuccesses: Float64Array;
  private readonly byRoundSuccesses = memoise((successes) => this.find(successes, 1));

  constructor(
    private readonly need: Need,
    private readonly horizon: number,
  ) {
    this.bySuccesses = new Float64Array(Math.min(horizon + 1, tabledSuccesses));
  }

  /**
   * No more than `failures` if an arm with this record is dropped. Otherwise a later failure, before which it is safe.
   * Long records seldom recur, so they are judged by slightly fewer successes wherever that is enough.
   */
  earliest(successes: number, failures: number): number {
    if (successes < tabledSuccesses) return (this.bySuccesses[successes] ||= this.find(successes, 1));
    const unit = 1 << (32 - Math.clz32(successes / 1024));
    const earliest = this.byRoundSuccesses(Math.floor(successes / unit) * unit);
    return earliest > failures ? earliest : this.find(successes, failures);
  }

  private find(successes: number, from: number): number {
    return firstWhere(from, this.horizon, (failures) => this.need(failures) > successes);
  }
}

// Times work that spends from a budget, without doing more than a little of it.
import { Budget, TooCostly } from "../../engine/budget";
import type { Job } from "../../engine/game/job";
import { clamp } from "../../engine/numerics/rounding";
import { hasFlatExactWork } from "../work";
import { atHorizon, type Now } from "./scale";

/** What one tuning or exact rate may spend. */
export const affordableWork = 6e7;

export class Unaffordable extends Error {}

/** It refuses what a run's budget would, but breaks off long before that is spent. */
class PilotBudget extends Budget {
  spent = 0;
  /** Without the charge at which it broke off, whose work may not have been begun. */
  done = 0;

  constructor(
    allowed: number,
    private readonly affordable: number,
  ) {
    super(allowed);
  }

  override spend(work: number): void {
    super.spend(work);
    if ((this.spent += work) > this.affordable) throw new Unaffordable();
    this.done = this.spent;
  }
}

interface Attempt {
  horizon: number;
  time: number;
  work: number;
  done: number;
  error?: Error;
}

/** Of work that spends from a budget. Its count at shorter horizons gives the power by which it grows. */
export function timeCounted(
  job: Job,
  now: Now,
  allowed: number,
  compute: (job: Job, budget: Budget) => void,
): number | null {
  // Shorter horizons take another method, so they say nothing of this one, which is quick enough to do in full.
  const affordable = hasFlatExactWork(job) ? allowed : affordableWork;
  const attempt = (horizon: number): Attempt => {
    const [budget, started] = [new PilotBudget(allowed, affordable), now()];
    let error: Error | undefined;
    try {
      compute(atHorizon(job, horizon), budget);
    } catch (thrown) {
      if (!(thrown instanceof TooCostly || thrown instanceof Unaffordable)) throw thrown;
      error = thrown;
    }
    return { horizon, time: now() - started, work: Math.max(1, budget.spent), done: budget.done, error };
  };
  const whole = attempt(job.horizon);
  // The first time pays for compiling, and for tables that rows share.
  if (!whole.error) return Math.min(whole.time, attempt(job.horizon).time);

  let [last, power] = [attempt(Math.min(50, job.horizon / 2)), 2];
  while (!last.error && 3 * last.horizon < job.horizon && last.work * 3 ** power < 2 * affordableWork) {
    const next = attempt(3 * last.horizon);
    if (next.error) break;
    [last, power] = [next, clamp(Math.log(next.work / last.work) / Math.log(3), 1, 3)];
  }
  if (whole.error instanceof TooCostly) return null;
  const work = clamp(last.work * (job.horizon / last.horizon) ** power, whole.work, allowed);
  // The quicker pace is the one that paid less for compiling.
  const time = Math.min(last.time, attempt(last.horizon).time);
  const pace = Math.min(time / last.work, whole.done > affordableWork / 2 ? whole.time / whole.done : Infinity);
  return work * pace;
}

import { formatLikelyTime } from "../../report/likely-time";
import { mayBeLong, RunTimer, type PlannedRow } from "../../run/likely-time";
import type { WorkerPool } from "../../run/pool";
import type { ExtensionHost } from "./contract";
import { isActive, type ExperimentState } from "./experiment-state";
import { delays, type Pacer } from "./pacing";
import type { TrackedSpec } from "./tracked-spec";

interface Timing {
  /** The meaning and the stored rows that it was made for. */
  madeFor: string;
  words?: string;
}

/** How long each experiment's next run will take. A time is announced once it is known. */
export class LikelyTimes {
  private readonly timer: RunTimer;
  private readonly timings = new WeakMap<ExperimentState, Timing>();

  constructor(
    pool: WorkerPool,
    private readonly pacer: Pacer,
    private readonly rowsFor: (state: ExperimentState) => PlannedRow[],
    private readonly host: Pick<ExtensionHost, "standingChanged">,
  ) {
    this.timer = new RunTimer(pool);
  }

  of(state: ExperimentState): string | undefined {
    const timing = this.timings.get(state);
    return timing?.madeFor === situationOf(state) ? timing?.words : undefined;
  }

  /** Has the experiments of an open spec timed soon, if they or their stored rows have changed. */
  update(spec: TrackedSpec): void {
    for (const state of spec.states) {
      const madeFor = spec.openText === undefined ? undefined : situationOf(state);
      if (madeFor === undefined) this.timings.delete(state);
      else if (this.timings.get(state)?.madeFor !== madeFor) {
        this.timings.set(state, { madeFor });
        this.pacer.callOff(state);
        this.pacer.soon(state, delays.pilot, () => void this.time(spec, state));
      }
    }
  }

  private async time(spec: TrackedSpec, state: ExperimentState): Promise<void> {
    const timing = this.timings.get(state);
    const wanted = (): boolean => !!timing && spec.states.includes(state) && situationOf(state) === timing.madeFor;
    const rows = wanted() ? this.rowsFor(state) : [];
    const time = mayBeLong(rows) ? await this.timer.likelyTime(rows, wanted) : undefined;
    if (!wanted()) return void (this.timings.get(state) === timing && this.timings.delete(state));
    timing!.words = time && formatLikelyTime(time);
    if (time) this.host.standingChanged(spec.uri);
  }
}

/** An experiment that has a problem, or is running, has nothing to time. */
function situationOf({ runnable, shown, run }: ExperimentState): string | undefined {
  return runnable && !isActive(run) ? `${runnable.outline.meaning} ${shown?.id} ${shown?.stored.revision}` : undefined;
}

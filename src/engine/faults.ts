import { grouped } from "../text/numbers";
import type { Job } from "./job";
import type { Fault } from "./keys";
import { maxExactHorizon, maxSteppedHorizon } from "./limits";
import { effort } from "./plans/plan";
import { shapesOf } from "./priors/catalogue";
import { strategyOf } from "./strategies/catalogue";
import { mRun } from "./strategies/m-run";
import { nonRecallingMRun } from "./strategies/non-recalling-m-run";
import { poolSize } from "./world";

/** About two days on one thread. */
export const maxWork = 2e14;

/** Rough work for one of a job's replicates. */
export function replicateWork({ strategy, horizon, arms }: Job, values = strategy.settings): number {
  const work = strategyOf(strategy.type).effort(horizon, values);
  return arms === null ? work : Math.max(work, effort.everyTrial(horizon));
}

/** Rough work of a job's simulation. For a precision, it supposes a standard deviation of 1/√n. */
export function jobWork(job: Job): number {
  const replicates = job.precision === null ? job.replicates : Math.max(1000, 4 / (job.horizon * job.precision ** 2));
  return replicates * replicateWork(job);
}

/** What is wrong with a job whose values are each in range. It is cheap. */
export function jobFault(job: Job): Fault | undefined {
  const { type, settings, parameters } = job.strategy;
  return (
    poolFault(job) ??
    sizeFault(job) ??
    namedValueFault(job) ??
    strategyOf(type).fault?.(settings, job.horizon, parameters)
  );
}

function poolFault(job: Job): Fault | undefined {
  if (job.arms === "data" && job.prior.type !== "data") {
    return { key: "arms", message: '`"arms": "data"` needs a `data` prior. Use one, or give a number of arms.' };
  }
  if (job.arms !== null && job.horizon > maxSteppedHorizon && jobWork(job) > 0) {
    const message = `A pool of ${grouped(poolSize(job))} arms is played trial by trial, up to a horizon of ${grouped(maxSteppedHorizon)}.`;
    return { key: "arms", message: `${message} Shorten the horizon, or remove \`arms\`.` };
  }
}

function sizeFault(job: Job): Fault | undefined {
  const { type, longestHorizon = Infinity } = strategyOf(job.strategy.type);
  if (job.horizon > longestHorizon) {
    return {
      message: `\`${type}\` takes horizons up to ${grouped(longestHorizon)}. Shorten the horizon, or remove it.`,
    };
  }
  if (jobWork(job) > maxWork) {
    const [key, fix] = job.precision === null ? ["replicates", "fewer replicates"] : ["precision", "a wider precision"];
    return {
      key,
      message: `\`${type}\` at n = ${grouped(job.horizon)} would take days. Ask for ${fix}, or a shorter horizon.`,
    };
  }
}

/** Whatever their parameter. */
const exactAtAnyHorizon = [mRun.type, nonRecallingMRun.type];

function namedValueFault({ strategy: { type, settings }, prior, assumedPrior, horizon }: Job): Fault | undefined {
  const keysSetTo = (name: string): string[] => Object.keys(settings).filter((key) => settings[key] === name);
  const [best, secondBest] = keysSetTo("best");
  if (secondBest)
    return {
      key: secondBest,
      message: 'Only one parameter can be "best" at a time. Sweep this one, or make it "auto".',
    };

  if (best && horizon > maxExactHorizon && !exactAtAnyHorizon.includes(type)) {
    const message = `"best" needs exact rates, which for \`${type}\` stop at a horizon of ${grouped(maxExactHorizon)}. Use "auto".`;
    return { key: best, message };
  }

  const [key] = keysSetTo("asymptotic");
  const shapes = key && shapesOf(assumedPrior ?? prior);
  if (key && !(shapes && strategyOf(type).theorem?.(shapes, { horizon, meanArmLife: () => 1 }, settings))) {
    return { key, message: `No theorem gives a closed form for \`${type}\` with this prior. Use "auto" or "best".` };
  }
}

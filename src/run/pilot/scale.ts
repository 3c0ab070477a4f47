import type { Job } from "../../engine/game/job";

export type Now = () => number;

export function timed(now: Now, work: () => unknown): number {
  const started = now();
  work();
  return now() - started;
}

/** The job itself, if its horizon is no longer. */
export function atHorizon(job: Job, most: number): Job {
  if (job.horizon <= most) return job;
  const horizon = Math.ceil(most);
  const { assumedHorizon: told } = job;
  return {
    ...job,
    horizon,
    assumedHorizon: typeof told === "number" ? Math.ceil((told * horizon) / job.horizon) : told,
  };
}

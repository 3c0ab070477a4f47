import { hash } from "node:crypto";
import { stringify } from "safe-stable-stringify";
import { version } from "../../package.json";
import type { Job } from "../engine/job";
import { perObject } from "../engine/numerics/memoise";
import type { PriorDescription } from "../engine/priors/description";
import { strategyOf } from "../engine/strategies/catalogue";
import type { Tuning } from "../engine/tuning";

const digest = (value: object): Buffer => hash("sha256", stringify(value), "buffer");

// A data prior can be large, and many rows share it.
const priorKey = perObject((prior: PriorDescription) => digest(prior).toString("base64url", 0, 18));

/** Thousands are needed before a run's first row. Keys in another order only cost a miss, so they are not sorted. */
export function cacheKey(job: Job): string {
  const priors = { prior: priorKey(job.prior), assumedPrior: job.assumedPrior && priorKey(job.assumedPrior) };
  return hash("sha256", version + JSON.stringify({ ...job, ...priors }), "base64url");
}

/** The same for all the rows that have the same lower bound. */
export const boundKey = ({ prior, horizon, arms }: Job): string => `${priorKey(prior)} ${horizon} ${arms === "data"}`;

/** A row's seed follows its meaning, never a name, a path or a position. */
export function seedOf(
  { seed, prior, horizon, arms, strategy: { type, parameters } }: Job,
  { values }: Tuning,
): number[] {
  const used = Object.fromEntries(Object.entries(values).filter(([key]) => strategyOf(type).keys[key].kind !== "file"));
  const bytes = digest({ seed, prior: priorKey(prior), horizon, arms, type, used, parameters });
  return [0, 4, 8, 12].map((offset) => bytes.readUInt32LE(offset));
}

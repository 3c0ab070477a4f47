// What a row means, as a hash. No name, label, path or position is part of it.
import { stringify } from "safe-stable-stringify";
import { activeIn, conditionsIn, keeps } from "../engine/game/conditions";
import type { Job } from "../engine/game/job";
import { perObject } from "../engine/numerics/memoise";
import type { PriorDescription } from "../engine/priors/description";
import type { Tuning } from "../engine/rows/tuning";
import { strategyOf } from "../engine/strategies/catalogue";
import { seedWords, sha256 } from "./hash";
import { moduleOf } from "./modules";

// A data prior can be large, and many rows share it.
const priorKey = perObject((prior: PriorDescription) => sha256(stringify(prior), "base64url").slice(0, 24));

/**
 * Stored results are found by this, so it must stay the same from one release to the next: a key that jobs gain later
 * has to be left out while it has its default. A module counts by `moduleContents`, a hash of its code.
 */
export function rowKey(job: Job, moduleContents = ""): string {
  const { prior, assumedPrior, horizon, strategy, arms, replicates, precision, seed, exact, fitInterval } = job;
  const settings = moduleOf(job) ? { ...strategy.settings, file: moduleContents } : strategy.settings;
  const world = [priorKey(prior), horizon, arms];
  const player = [strategy.type, settings, strategy.parameters, assumedPrior && priorKey(assumedPrior)];
  const asked = [precision === null ? replicates : 0, precision, seed, exact, fitInterval];
  const more = { ...conditionsIn(job), assumedHorizon: job.assumedHorizon };
  const gained = Object.values(more).some((value) => value !== undefined) ? [more] : [];
  return sha256(JSON.stringify([world, player, asked, ...gained]), "base64url").slice(0, 24);
}

/** The same for all the rows that have the same lower bound. */
export function boundKey(job: Job): string {
  const bearing = activeIn(job).flatMap(({ key, keeps }) => (keeps.includes("bound") ? [] : `${key} ${job[key]}`));
  return `${priorKey(job.prior)} ${job.horizon} ${job.arms} ${keeps(job, "chances")} ${bearing}`;
}

/** A power or a logarithm can differ in its last bit from one version of Node to the next, and a seed must not. */
const roundedForSeed = (value: number): number => (Number.isInteger(value) ? value : Number(value.toPrecision(10)));

const rounding = (_: string, value: unknown): unknown => (typeof value === "number" ? roundedForSeed(value) : value);

// Measured rates come from division alone, which is the same everywhere.
const priorInSeed = perObject((prior: PriorDescription) =>
  prior.type === "data" ? priorKey(prior) : sha256(stringify(prior, rounding)!, "base64url").slice(0, 24),
);

function seedWith(job: Job, player: object): number[] {
  const { seed, prior, horizon, arms } = job;
  return seedWords(
    stringify({ seed, prior: priorInSeed(prior), horizon, arms, ...conditionsIn(job), ...player }, rounding)!,
  );
}

/** The same for all the rivals in a world, so that they meet the same arms. New arms leave a file's own as they were. */
export const armSeedOf = (job: Job): number[] => seedWith({ ...job, newArms: undefined }, {});

export function seedOf(job: Job, { values, parameters }: Tuning): number[] {
  const { type } = job.strategy;
  const used = Object.fromEntries(Object.entries(values).filter(([key]) => strategyOf(type).keys[key].kind !== "file"));
  return seedWith(job, { type, used, parameters });
}

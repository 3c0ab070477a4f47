// Which rows each release computes otherwise than the one before. Stored rows that it concerns are marked, and Run renews them.
import { keeps, needs } from "../engine/game/conditions";
import type { Job } from "../engine/game/job";
import { poolSize } from "../engine/game/world";
import type { PriorDescription } from "../engine/priors/description";
import { isFitted } from "../engine/rows/fit-interval";
import { isInBatches } from "../engine/rows/work";
import type { Figures } from "./rows";

type Concerns = (job: Job, stored: Figures) => boolean;

const changes: Record<string, Concerns[]> = {
  "0.2.0": [
    // Every rate has gained figures beside it, and every bound is tighter or may be.
    ({ exact }, { simulated }) => exact || simulated !== null,
    ({ arms }) => arms !== null,
    ({ prior, assumedPrior }) => [prior, assumedPrior].some((each) => each && holds(each, ["data", "density"])),
    ({ strategy }, { parameters }) => "rule" in strategy.settings && strategy.settings.rule !== parameters.rule,
  ],
  "0.2.1": [(job, { simulated }) => simulated !== null && keeps(job, "exactRates") && drewOtherwiseIn020(job)],
  "0.3.0": [
    (job, { simulated }) => simulated !== null && (job.strategy.settings.adapt === true || drewOtherwiseIn021(job)),
    // Every fit has moved, and with it all that is played on it or tuned to it.
    ({ prior, assumedPrior }) => [prior, assumedPrior].some((each) => each && isFitted(each)),
    // empirical-gittins now gives up a search that does not find what its prior promised.
    ({ strategy }, { simulated }) => simulated !== null && strategy.type === "empirical-gittins",
    // A pool has a bound of its own, unless its best arm is far below the bound of endless arms.
    (job, { lowerBound, bestArmRate }) =>
      typeof job.arms === "number" && keeps(job, "chances") && lowerBound !== null && bestArmRate! >= lowerBound / 4,
  ],
};

const compare = (one: string, other: string): number => one.localeCompare(other, "en", { numeric: true });

export const earliestVersion = (versions: string[]): string | undefined => [...new Set(versions)].sort(compare)[0];

export function isOutdated(job: Job, stored: Figures, storedBy: string): boolean {
  return Object.entries(changes).some(
    ([version, all]) =>
      version !== storedBy && compare(version, storedBy) > 0 && all.some((concerns) => concerns(job, stored)),
  );
}

/** Whether a seed gave other draws in 0.2.0, from the same distribution. */
function drewOtherwiseIn020({ strategy: { type }, arms, horizon }: Job): boolean {
  if (type === "round-robin" || type === "empirical-non-recalling-m-run") return arms !== null;
  if (type === "m-run" || type === "n-learning") return horizon > 1500;
  return type === "i-i" || type === "empirical-cbt";
}

function drewOtherwiseIn021(job: Job): boolean {
  const { type } = job.strategy;
  const isPlain = keeps(job, "exactRates");
  if (isInBatches(job) || (job.warmStart && job.strategy.settings.subsample !== undefined)) return true;
  if (type === "gittins") return !keeps(job, "chances") && !job.warmStart && !needs(job, "late");
  if (type === "round-robin") return !isPlain && keeps(job, "chances");
  if (type === "i-i") return isPlain && poolSize(job) >= job.horizon;
  return ["greedy", "epsilon-greedy", "ucb1", "ucb-f", "kl-ucb"].includes(type);
}

function holds(prior: PriorDescription, types: PriorDescription["type"][]): boolean {
  return prior.type === "mixture"
    ? prior.components.some((part) => holds(part.prior, types))
    : types.includes(prior.type);
}

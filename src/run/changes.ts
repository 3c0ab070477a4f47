// Which rows each release computes otherwise than the one before. Stored rows that it concerns are marked, and Run renews them.
import type { Job } from "../engine/job";
import type { PriorDescription } from "../engine/priors/description";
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
  "0.2.1": [
    // Other draws, from the same distributions.
    ({ strategy }, { simulated }) => simulated !== null && ["i-i", "empirical-cbt"].includes(strategy.type),
    ({ strategy, arms }, { simulated }) =>
      simulated !== null && arms !== null && ["round-robin", "empirical-non-recalling-m-run"].includes(strategy.type),
    ({ strategy, horizon }, { simulated }) =>
      simulated !== null && horizon > 1500 && ["m-run", "n-learning"].includes(strategy.type),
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

function holds(prior: PriorDescription, types: PriorDescription["type"][]): boolean {
  return prior.type === "mixture"
    ? prior.components.some((part) => holds(part.prior, types))
    : types.includes(prior.type);
}

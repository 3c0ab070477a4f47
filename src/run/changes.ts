// Which rows each release computes otherwise than the one before. Stored rows that it concerns are marked, and Run renews them.
import type { Job } from "../engine/job";
import { maxPricedHorizon } from "../engine/limits";
import type { PriorDescription } from "../engine/priors/description";
import { roundedForSeed } from "./keys";
import type { Figures } from "./rows";

type Concerns = (job: Job, stored: Figures) => boolean;

const changes: Record<string, Concerns[]> = {
  "0.2.0": [
    ({ arms }) => arms !== null,
    ({ prior, assumedPrior }) => [prior, assumedPrior].some((each) => each && holds(each, ["data", "density"])),
    ({ strategy }, { parameters }) => "rule" in strategy.settings && strategy.settings.rule !== parameters.rule,
    ({ strategy }, { simulated }) =>
      simulated !== null && ["greedy", "ucb1", "ucb-f", "thompson", "i-i"].includes(strategy.type),
    // The bound is tighter at short horizons, and figures that were too costly may no longer be.
    ({ exact, horizon }, { notes }) =>
      exact && (horizon <= maxPricedHorizon || notes.some((note) => note.includes("too costly"))),
    // Intervals allow for every arm tried being poor, which is rare and costly on such priors.
    ({ prior, strategy }, { simulated }) =>
      simulated !== null && ["m-run", "n-learning"].includes(strategy.type) && holds(prior, ["discrete"]),
    // Seeds no longer hash every digit.
    ({ prior, strategy }, { parameters, simulated }) =>
      simulated !== null && hasLongNumber([prior, strategy, parameters]),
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

function hasLongNumber(value: unknown): boolean {
  if (typeof value === "number") return roundedForSeed(value) !== value;
  return typeof value === "object" && value !== null && Object.values(value).some(hasLongNumber);
}

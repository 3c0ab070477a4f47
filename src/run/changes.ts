// Which rows each release computes otherwise than the one before. Stored rows that it concerns are marked, and Run renews them.
import { isFitted } from "../engine/fit/interval";
import type { Job } from "../engine/job";
import type { PriorDescription } from "../engine/priors/description";
import { isPlain } from "../engine/world";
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
  "0.2.1": [(job, { simulated }) => simulated !== null && isPlain(job) && hasOtherDraws(job)],
  // Every fit has moved, and with it all that is played on it or tuned to it.
  "0.3.0": [({ prior, assumedPrior }) => [prior, assumedPrior].some((each) => each && isFitted(each))],
};

const compare = (one: string, other: string): number => one.localeCompare(other, "en", { numeric: true });

export const earliestVersion = (versions: string[]): string | undefined => [...new Set(versions)].sort(compare)[0];

export function isOutdated(job: Job, stored: Figures, storedBy: string): boolean {
  return Object.entries(changes).some(
    ([version, all]) =>
      version !== storedBy && compare(version, storedBy) > 0 && all.some((concerns) => concerns(job, stored)),
  );
}

/** Than in 0.2.0, from the same distribution. */
function hasOtherDraws({ strategy: { type }, arms, horizon }: Job): boolean {
  if (type === "round-robin" || type === "empirical-non-recalling-m-run") return arms !== null;
  if (type === "m-run" || type === "n-learning") return horizon > 1500;
  return type === "i-i" || type === "empirical-cbt";
}

function holds(prior: PriorDescription, types: PriorDescription["type"][]): boolean {
  return prior.type === "mixture"
    ? prior.components.some((part) => holds(part.prior, types))
    : types.includes(prior.type);
}

// The lower bound for pools: the search for good terms of its price, and how its work is shared out.
import { mean, sum } from "d3-array";
import { within, type Budget } from "../../budget";
import type { World } from "../../game/world";
import { peakOf } from "../../numerics/search";
import { BetaMixturePosterior } from "../../priors/beta-mixture-posterior";
import { BetaPosterior } from "../../priors/posterior";
import { finalEstimateWork } from "./final-estimate";
import { PricedPool, type LikeArms, type Pricing, type Terms } from "./priced-pool";

/** The bound has the first of these that it can afford. */
const nodeCounts = [96, 64, 48, 32, 24, 16, 12, 8];
const fewestNodes = nodeCounts.at(-1)!;
/** A search only compares bounds, so it needs few. */
const searchNodes = 16;

/** Up to this horizon, terms are sought far and wide. Past it they are sought near those of a shorter one. */
const longestWideSearch = 500;
/** About how many terms such a near search tries. */
const nearSearchSteps = 12;

/** Rounding the estimates of one kind of arm to every count of nodes, and pricing it at each step of a search. */
const workPerKind = 4e5;

/** The ways that a world's pool may be, each as likely. Arms that were not measured come from the prior. */
export function poolsOf({ prior, arms, measured }: World): LikeArms[][] {
  const unmeasured = arms - (measured?.rates.length ?? 0);
  const drawn = unmeasured > 0 ? [{ belief: prior.posterior(), arms: unmeasured }] : [];
  if (!measured) return [drawn];
  return (measured.posteriors?.() ?? []).map((records) => [
    ...records.map(({ arms, betas }) => ({
      arms,
      belief: betas.length === 1 ? new BetaPosterior(betas[0]) : new BetaMixturePosterior(betas),
    })),
    ...drawn,
  ]);
}

/**
 * A bound on the failure rate of any strategy, on a pool that is one of these, each as likely. Strategies are granted to
 * know which. It is 0 if it would take much more than this work.
 */
export function poolBound(pools: LikeArms[][], horizon: number, work: number): number {
  if (pools.length === 0) return 0;
  const estimatesWork = sum(pools.flat(), ({ belief }) => finalEstimateWork(belief, horizon));
  const workOfEach = (0.75 * work - estimatesWork - workPerKind * pools[0].length) / pools.length;
  if (workOfEach <= 0) return 0;
  // The plan rests on rough counts, so the budget leaves it room.
  const bound = within(2 * work, (budget) => {
    const typical = pools[pools.length >> 1];
    const priced = new PricedPool(typical, horizon, budget);
    if (priced.onNodes(fewestNodes).work({ premium: 1 / horizon, discount: 0 }) > workOfEach) return 0;
    const terms = bestTerms(typical, horizon, 0.2 * work, budget);
    const nodes = nodeCounts.find((count) => priced.onNodes(count).work(terms) <= workOfEach);
    if (!nodes) return 0;
    return mean(pools, (arms) =>
      (arms === typical ? priced : new PricedPool(arms, horizon, budget)).onNodes(nodes).bound(terms),
    );
  });
  return bound ?? 0;
}

/** The bound is concave in its terms, and the best value of each depends little on the other. */
function bestTerms(arms: LikeArms[], horizon: number, work: number, budget: Budget): Terms {
  const pricing = new PricedPool(arms, horizon, budget).onNodes(searchNodes);
  if (horizon <= longestWideSearch) {
    const middle = 0.5 / Math.sqrt(horizon);
    const rough = improved(pricing, { premium: middle, discount: Math.min(0.5, 20 / horizon) }, Infinity, horizon);
    return improved(pricing, rough, 2, horizon);
  }
  // The best premium is about a deviation of a final estimate, and so falls as 1/√n.
  const { premium, discount } = bestTerms(arms, Math.ceil(horizon / 3), work, budget);
  const guess = { premium: premium / Math.sqrt(3), discount: discount / 2 };
  return nearSearchSteps * pricing.work(guess) > work ? guess : improved(pricing, guess, 2, horizon);
}

/** Each term in turn takes its best value within a factor of `reach`. */
function improved(pricing: Pricing, start: Terms, reach: number, horizon: number): Terms {
  const terms = { ...start };
  for (const key of ["premium", "discount"] as const) {
    const [low, high] = [Math.max(0.01 / horizon, terms[key] / reach), Math.min(1, terms[key] * reach)].map(Math.log);
    const boundAt = (log: number): number => pricing.bound({ ...terms, [key]: Math.exp(log) });
    terms[key] = Math.exp(peakOf(boundAt, low, high, (high - low) / 15));
  }
  return terms;
}

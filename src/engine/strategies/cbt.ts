import { maxSteppedHorizon } from "../limits";
import { chanHu } from "../rules/citations";
import { recallPlayer } from "../rules/one-arm/recall";
import { needToPass } from "../rules/one-arm/threshold";
import { thresholdPlan } from "./shared-plans";
import { work, type Strategy } from "./strategy";

export const cbt: Strategy<{ target: number }> = {
  type: "cbt",
  help: "Confidence bound target: play an arm for as long as a lower confidence bound on its failure chance is within `target`. After t pulls, of which a share x have failed, the bound is max(x/c, x − c√(x(1 − x)/t)), where c = max(1, ln ln n).",
  citation: chanHu,
  autoRule: "the ζ with E[(ζ − q)⁺] = 1/n, which is √(2/n) for the uniform prior",
  keys: {
    target: {
      kind: "number",
      min: 0,
      named: ["auto"],
      default: "auto",
      help: "The failure chance ζ that is good enough.",
    },
  },
  takes: () => ["late"],
  work: (horizon, { target }) =>
    typeof target !== "number" || target * target * horizon >= 1 ? work.search(horizon) : work.everyArm(horizon),
  auto: ({ prior, horizon }) => ({ target: prior.order().target(horizon) }),
  plan({ target }, { horizon, mostPulls }) {
    const bound = confidenceBound(horizon);
    return thresholdPlan(
      needToPass(mostPulls, (successes, failures) => bound(successes, failures) <= target * (1 + 1e-12)),
    );
  },
};

/** Chan and Hu's lower confidence bound L on an arm's failure chance, at a given horizon. */
export function confidenceBound(horizon: number): (successes: number, failures: number) => number {
  const c = Math.max(1, Math.log(Math.log(horizon)));
  return (successes, failures) => {
    const pulls = successes + failures;
    const x = failures / pulls;
    return Math.max(x / c, x - c * Math.sqrt((x * (1 - x)) / pulls));
  };
}

export const empiricalCbt: Strategy = {
  type: "empirical-cbt",
  help: "CBT for an unknown prior. After each failure, play the arm with the lowest confidence bound if that is within (all failures so far) / n, else a fresh arm.",
  citation: chanHu,
  keys: {},
  longestHorizon: maxSteppedHorizon,
  takes: () => ["late"],
  work: work.everyTrial,
  plan: (_, { horizon }) => {
    const bound = confidenceBound(horizon);
    return { player: () => recallPlayer(bound, (allFailures) => allFailures / horizon) };
  },
};

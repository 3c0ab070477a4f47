import { confidenceBound } from "../rules/one-arm/confidence-bound";
import { needToPass } from "../rules/one-arm/threshold";
import { chanHu } from "../rules/citations";
import { thresholdPlan } from "./shared-plans";
import { work, type Strategy } from "./strategy";

export const cbt: Strategy<{ target: number }> = {
  type: "cbt",
  help: "Confidence bound target: play an arm for as long as a lower confidence bound on its failure chance is within `target`.",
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

import { needOf, type Policy } from "../../rules/one-arm/policy";
import type { Boundary } from "./kinds";

export function boundaryOf(policy: Policy): Boundary {
  const { horizon, cap } = policy;
  // Denser near the end, where the boundary falls fast.
  const times = [...new Set(Array.from({ length: 120 }, (_, i) => Math.ceil(horizon * ((i + 1) / 120) ** 2)))];
  const curves = [1, 2, 3, 5, 8]
    .filter((failures) => failures <= cap)
    .map((failures) => ({
      failures,
      points: times
        .map((trialsLeft) => ({ trialsLeft, successes: needOf(policy, failures, trialsLeft) }))
        // No arm can have had more pulls than there have been trials.
        .filter(({ trialsLeft, successes }) => successes + failures + trialsLeft <= horizon),
    }));
  return { kind: "boundary", curves: curves.filter(({ points }) => points.length > 0) };
}

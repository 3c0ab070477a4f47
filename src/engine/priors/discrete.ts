import { firstWhere } from "../numerics/search";
import { condensed } from "./condense";
import type { DiscreteDescription } from "./description";
import { normalised, type Distribution, type PriorFamily } from "./distribution";

export const discreteFamily: PriorFamily<DiscreteDescription> = {
  type: "discrete",
  help: "Each arm's success chance is one of `values`.",
  keys: {
    values: { kind: "numbers", min: 0, max: 1, example: [0.5, 0.9, 0.99], help: "The success chances there are." },
    weights: {
      kind: "numbers",
      min: 0,
      max: 1e300,
      optional: true,
      help: "How common each value is. They need not add up to 1. Equal by default.",
    },
  },
  fault({ values, weights }) {
    if (weights && weights.length !== values.length) {
      return {
        key: "weights",
        message: `Give one weight for each of the ${values.length} values, not ${weights.length}.`,
      };
    }
    if (weights?.every((weight) => weight === 0))
      return { key: "weights", message: "Make at least one weight above 0." };
  },
  distribution: ({ values, weights }) => discreteDistribution(values, weights),
};

export function discreteDistribution(values: number[], weights?: number[]): Distribution {
  const merged = new Map<number, number>();
  values.forEach((value, i) => merged.set(value, (merged.get(value) ?? 0) + (weights?.[i] ?? 1)));
  const atoms = normalised(Array.from(merged, ([success, weight]) => ({ success, failure: 1 - success, weight })));
  atoms.sort((one, other) => one.failure - other.failure);
  const shares = [0];
  atoms.forEach(({ weight }, i) => shares.push(i === atoms.length - 1 ? 1 : Math.min(1, shares[i] + weight)));
  return {
    bestArmRate: atoms[0].failure,
    shareAtMost: (rate) => shares[firstWhere(0, atoms.length - 1, (i) => atoms[i].failure > rate)],
    breaks: atoms.map(({ failure }) => failure),
    atoms: (horizon) => condensed(atoms, horizon),
  };
}

import type { MixtureDescription } from "./description";
import type { Distribution, PriorFamily } from "./distribution";

export const mixtureFamily: PriorFamily<MixtureDescription> = {
  type: "mixture",
  help: "Each arm comes from one of several priors.",
  keys: {
    components: {
      kind: "components",
      help: "The priors, each with a `weight`. The weights need not add up to 1. Nothing in here sweeps.",
    },
  },
  fault: ({ components }) =>
    components.some(({ weight }) => weight > 0)
      ? undefined
      : { key: "components", message: "Give at least one component a weight above 0." },
  meanSuccess({ components }, ofPart) {
    const weights = sharesOf(components);
    return components.reduce((sum, { prior }, place) => sum + weights[place] * ofPart(prior), 0);
  },
  distribution({ components }, build) {
    const shares = sharesOf(components);
    const parts = components
      .map(({ prior }, place) => ({ share: shares[place], part: build(prior) }))
      .filter(({ share }) => share > 0);
    return mixtureOf(parts);
  },
};

function sharesOf(components: MixtureDescription["components"]): number[] {
  const heaviest = Math.max(...components.map(({ weight }) => weight));
  const total = components.reduce((sum, { weight }) => sum + weight / heaviest, 0);
  return components.map(({ weight }) => weight / heaviest / total);
}

/** The shares add up to 1. */
export function mixtureOf(parts: { share: number; part: Distribution }[]): Distribution {
  return {
    bestArmRate: Math.min(...parts.map(({ part }) => part.bestArmRate)),
    shareAtMost: (rate) =>
      Math.min(
        1,
        parts.reduce((sum, { share, part }) => sum + share * part.shareAtMost(rate), 0),
      ),
    breaks: parts.flatMap(({ part }) => part.breaks),
    atoms: (horizon) =>
      parts.flatMap(({ share, part }) => part.atoms(horizon).map((atom) => ({ ...atom, weight: share * atom.weight }))),
    betas: parts.every(({ part }) => part.betas)
      ? parts.flatMap(({ share, part }) => part.betas!.map((beta) => ({ ...beta, weight: share * beta.weight })))
      : undefined,
    refits(random, count) {
      const ofParts = parts.map(({ part }) => part.refits?.(random, count));
      return Array.from({ length: count }, (_, refit) =>
        mixtureOf(parts.map(({ share, part }, place) => ({ share, part: ofParts[place]?.[refit] ?? part }))),
      );
    },
  };
}

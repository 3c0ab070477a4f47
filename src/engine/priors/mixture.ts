import type { MixtureDescription } from "./description";
import type { PriorFamily } from "./distribution";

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
  distribution({ components }, build) {
    const heaviest = Math.max(...components.map(({ weight }) => weight));
    const total = components.reduce((sum, { weight }) => sum + weight / heaviest, 0);
    const parts = components
      .map(({ weight, prior }) => ({ share: weight / heaviest / total, part: build(prior) }))
      .filter(({ share }) => share > 0);
    return {
      bestArmRate: Math.min(...parts.map(({ part }) => part.bestArmRate)),
      shareAtMost: (rate) =>
        Math.min(
          1,
          parts.reduce((sum, { share, part }) => sum + share * part.shareAtMost(rate), 0),
        ),
      breaks: parts.flatMap(({ part }) => part.breaks),
      atoms: (horizon) =>
        parts.flatMap(({ share, part }) =>
          part.atoms(horizon).map((atom) => ({ ...atom, weight: share * atom.weight })),
        ),
    };
  },
};

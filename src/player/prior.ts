// The priors whose posteriors have closed forms. The others need quadrature, which is too large for this entry.
import { maxShape, minShape } from "../engine/limits";
import { betaPart, valuePart, WeighedParts, type PriorPart } from "../engine/priors/weighed-parts";
import type { ChanceOf } from "../engine/rules/gittins/chain";
import type { PlayerPrior } from "./api";
import { list, number, object, refuse } from "./checks";

export type CheckedPrior = Exclude<PlayerPrior, "uniform" | { type: "uniform" }>;

const weight = (name: string, value: unknown): number => number(name, value, 0, 1e300);

function weighted(name: string, weights: number[]): void {
  if (!weights.some((weight) => weight > 0)) throw new RangeError(`\`${name}\` needs a part with a weight above 0.`);
}

export function readPrior(name: string, written: unknown): CheckedPrior {
  const prior = typeof written === "string" ? { type: written } : object(name, written);
  switch (prior.type) {
    case "uniform":
    case "beta": {
      const isBeta = prior.type === "beta";
      const { a, b, min = 0, max = 1 } = object(name, prior, ["type", ...(isBeta ? ["a", "b"] : []), "min", "max"]);
      if (min !== 0 || max !== 1)
        throw new RangeError(
          `\`${name}\` cannot be rescaled by \`min\` and \`max\` here. Give a beta that is like it.`,
        );
      const shape = (key: string, value: unknown): number => number(`${name}.${key}`, value, minShape, maxShape);
      return isBeta ? { type: "beta", a: shape("a", a), b: shape("b", b) } : { type: "beta", a: 1, b: 1 };
    }
    case "discrete": {
      object(name, prior, ["type", "values", "weights"]);
      const values = list(`${name}.values`, prior.values, (name, value) => number(name, value, 0, 1));
      const weights = list(`${name}.weights`, prior.weights ?? values.map(() => 1), weight, values.length);
      weighted(name, weights);
      return { type: "discrete", values, weights };
    }
    case "mixture": {
      object(name, prior, ["type", "components"]);
      const components = list(`${name}.components`, prior.components, (name, value) => {
        const part = object(name, value, ["weight", "prior"]);
        return { weight: weight(`${name}.weight`, part.weight), prior: readPrior(`${name}.prior`, part.prior) };
      });
      weighted(
        name,
        components.map(({ weight }) => weight),
      );
      return { type: "mixture", components };
    }
    default:
      return refuse(`${name}.type`, "uniform, beta, discrete or mixture", prior.type);
  }
}

function partsOf(prior: CheckedPrior, share: number): PriorPart[] {
  if (prior.type === "beta") return [betaPart(prior, share)];
  const weights = prior.type === "discrete" ? prior.weights! : prior.components.map(({ weight }) => weight);
  const total = weights.reduce((sum, weight) => sum + weight);
  return weights.flatMap((weight, place) =>
    prior.type === "discrete"
      ? valuePart(prior.values[place], share * (weight / total))
      : partsOf(prior.components[place].prior as CheckedPrior, share * (weight / total)),
  );
}

export const weighedPartsOf = (prior: CheckedPrior): WeighedParts => new WeighedParts(partsOf(prior, 1));

export function failureChanceUnder(prior: CheckedPrior): ChanceOf {
  const whole = prior.type === "beta" ? betaPart(prior, 1) : weighedPartsOf(prior);
  return (successes, failures) => whole.failureChance(successes, failures);
}

import { maxShape, minShape } from "../limits";
import { clamp } from "../numerics/rounding";
import { priorOf } from "./cache";
import type { PriorDescription } from "./description";
import type { BetaShapes } from "./distribution";

/** A prior as a spec can write it with numbers alone, and the live player can take it. */
export type PlainPrior =
  | { type: "beta"; a: number; b: number }
  | { type: "discrete"; values: number[]; weights?: number[] }
  | { type: "mixture"; components: { weight: number; prior: PlainPrior }[] };

const isWritable = ({ a, b }: BetaShapes): boolean => Math.min(a, b) >= minShape && Math.max(a, b) <= maxShape;

/** A fit can be narrower than any beta that may be written. It is then widened, and keeps its mean. */
export function plainBeta({ a, b }: BetaShapes): PlainPrior {
  const scale = Math.min(1, maxShape / Math.max(a, b));
  return { type: "beta", a: clamp(a * scale, minShape, maxShape), b: clamp(b * scale, minShape, maxShape) };
}

/** The same prior. One that is not made of such betas becomes the point masses that stand for it at this horizon. */
export function plainPriorOf(description: PriorDescription, horizon: number): PlainPrior {
  if (description.type === "discrete") return description;
  if (description.type === "mixture") {
    const components = description.components.map(({ weight, prior }) => ({
      weight,
      prior: plainPriorOf(prior, horizon),
    }));
    return { type: "mixture", components };
  }
  const prior = priorOf(description, horizon);
  const { shapes, betas } = prior.distribution;
  if (shapes && isWritable(shapes)) return plainBeta(shapes);
  if (betas?.every(isWritable)) {
    return {
      type: "mixture",
      components: betas.map(({ weight, a, b }) => ({ weight, prior: plainBeta({ a, b }) })),
    };
  }
  const atoms = prior.atoms();
  return { type: "discrete", values: atoms.map(({ success }) => success), weights: atoms.map(({ weight }) => weight) };
}

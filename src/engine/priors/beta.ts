import betainc from "@stdlib/math-base-special-betainc";
import type { Fault, NumberKey } from "../keys";
import { maxShape, minShape } from "../limits";
import { logRising } from "../numerics/rising";
import { clamp } from "../numerics/rounding";
import { atomsOf, type Density } from "./continuous";
import type { BetaDescription, UniformDescription } from "./description";
import type { BetaShapes, Distribution, PriorFamily } from "./distribution";

const shape = (help: string): NumberKey => ({ kind: "number", min: minShape, max: maxShape, example: 1, help });

export const rangeKeys: Record<"min" | "max", NumberKey> = {
  min: { kind: "number", min: 0, max: 1, default: 0, help: "The least success chance that an arm can have." },
  max: { kind: "number", min: 0, max: 1, default: 1, help: "The greatest success chance that an arm can have." },
};

export function rangeFault({ min, max }: { min: number; max: number }): Fault | undefined {
  if (min < max) return undefined;
  return {
    key: "min",
    message: `\`min\` (${min}) must be below \`max\` (${max}). For one value, use a \`discrete\` prior.`,
  };
}

export const betaFamily: PriorFamily<BetaDescription> = {
  type: "beta",
  help: "Success chances follow beta(a, b), with mean a / (a + b), rescaled to lie between `min` and `max`.",
  keys: {
    a: shape("The first shape. A larger `a` makes arms better."),
    b: shape("The second shape. A larger `b` makes nearly perfect arms rarer."),
    ...rangeKeys,
  },
  fault: rangeFault,
  shapes: ({ a, b, min, max }) => unscaledShapes(a, b, min, max),
  meanSuccess: ({ a, b, min, max }) => min + ((max - min) * a) / (a + b),
  distribution: ({ a, b, min, max }) => betaDistribution(a, b, min, max),
};

export const unscaledShapes = (a: number, b: number, min: number, max: number): BetaShapes | undefined =>
  min === 0 && max === 1 ? { a, b } : undefined;

export function betaDistribution(a: number, b: number, min = 0, max = 1): Distribution {
  const width = max - min;
  const bestArmRate = 1 - max;
  const density = betaDensity(a, b);
  const shapes = unscaledShapes(a, b, min, max);
  return {
    bestArmRate,
    shareAtMost: (rate) => betainc(clamp((rate - bestArmRate) / width, 0, 1), b, a),
    breaks: [0, 1, ...density.features].map((x) => bestArmRate + width * (1 - x)),
    atoms: (horizon) =>
      atomsOf(density, horizon).map(({ success, failure, weight }) => ({
        success: min + width * success,
        failure: bestArmRate + width * failure,
        weight,
      })),
    shapes,
    betas: shapes && [{ weight: 1, a, b }],
  };
}

function betaDensity(a: number, b: number): Density {
  const logScale = logRising(a, b) - logRising(1, b - 1);
  const nearEnd = (near: number, far: number) => (distance: number) =>
    Math.exp((near - 1) * Math.log(distance) + (far - 1) * Math.log1p(-distance) + logScale);
  const mean = a / (a + b);
  const deviation = Math.sqrt((mean * (1 - mean)) / (a + b + 1));
  // Only a narrow peak could fall between the nodes of the first panels.
  const offsets = deviation < 0.05 ? [1, 2, 4, 8, 16, 32, 64, 256, 1024].flatMap((k) => [-k, k]) : [];
  return {
    nearZero: nearEnd(a, b),
    nearOne: nearEnd(b, a),
    features: offsets.map((k) => mean + k * deviation).filter((p) => p > 0 && p < 1),
    noise: 1e-14 + 1e-15 * (a + b),
  };
}

export const uniformFamily: PriorFamily<UniformDescription> = {
  type: "uniform",
  help: "Every success chance between `min` and `max` is equally likely.",
  keys: rangeKeys,
  fault: rangeFault,
  shapes: ({ min, max }) => unscaledShapes(1, 1, min, max),
  meanSuccess: ({ min, max }) => (min + max) / 2,
  distribution: ({ min, max }) => betaDistribution(1, 1, min, max),
};

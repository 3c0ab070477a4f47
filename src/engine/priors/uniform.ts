import { betaDistribution, rangeFault, rangeKeys, unscaledShapes } from "./beta";
import type { UniformDescription } from "./description";
import type { PriorFamily } from "./distribution";

export const uniformFamily: PriorFamily<UniformDescription> = {
  type: "uniform",
  help: "Every success chance between `min` and `max` is equally likely.",
  keys: rangeKeys,
  fault: rangeFault,
  shapes: ({ min, max }) => unscaledShapes(1, 1, min, max),
  meanSuccess: ({ min, max }) => (min + max) / 2,
  distribution: ({ min, max }) => betaDistribution(1, 1, min, max),
};

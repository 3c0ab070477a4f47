import type { Fault } from "../keys";
import { betaFamily, uniformFamily } from "./beta";
import { dataFamily } from "./data";
import { densityFamily } from "./density";
import type { PriorDescription } from "./description";
import { discreteFamily } from "./discrete";
import type { BetaShapes, Distribution, PriorFamily } from "./distribution";
import { mixtureFamily } from "./mixture";

export type { PriorFamily };

export const priorFamilies: PriorFamily[] = [
  betaFamily,
  uniformFamily,
  discreteFamily,
  mixtureFamily,
  densityFamily,
  dataFamily,
];

const familyOf = (description: PriorDescription): PriorFamily =>
  priorFamilies.find(({ type }) => type === description.type)!;

/** It does not look inside a mixture's components. */
export function priorFault(description: PriorDescription): Fault | undefined {
  return familyOf(description).fault?.(description);
}

export function shapesOf(description: PriorDescription): BetaShapes | undefined {
  return familyOf(description).shapes?.(description);
}

/** A fresh arm's chance of success. It is quick, and for a fitted prior only close. */
export function meanSuccessOf(description: PriorDescription): number {
  const mean = familyOf(description).meanSuccess?.(description, meanSuccessOf);
  const atoms = mean === undefined ? distributionOf(description).atoms(1) : [];
  return mean ?? atoms.reduce((sum, { success, weight }) => sum + weight * success, 0);
}

export function distributionOf(description: PriorDescription): Distribution {
  return familyOf(description).distribution(description, distributionOf);
}

import type { Random } from "./generator";
import { normal } from "./ziggurat";

export function beta(random: Random, a: number, b: number): number {
  const x = gamma(random, a < 1 ? a + 1 : a);
  const y = gamma(random, b < 1 ? b + 1 : b);
  if (a >= 1 && b >= 1) return x / (x + y);
  return x / (x + y * Math.exp(logShrinkage(random, b) - logShrinkage(random, a)));
}

/** ln(x/(1 − x)) of such a draw. At tiny shapes it tells apart the many that round to 0 or 1. */
export function betaLogit(random: Random, a: number, b: number): number {
  const odds = gamma(random, a < 1 ? a + 1 : a) / gamma(random, b < 1 ? b + 1 : b);
  return Math.log(odds) + logShrinkage(random, a) - logShrinkage(random, b);
}

/** Shares that add up to 1, from the Dirichlet distribution with these shapes. */
export function dirichlet(random: Random, shapes: number[]): number[] {
  const draws = shapes.map(
    (shape) => gamma(random, shape < 1 ? shape + 1 : shape) * Math.exp(logShrinkage(random, shape)),
  );
  const total = draws.reduce((sum, draw) => sum + draw);
  return draws.map((draw) => draw / total);
}

/** Below a shape of 1, Gamma(a) = Gamma(a + 1)·U^(1/a). That power can underflow, so this is its logarithm. */
const logShrinkage = (random: Random, shape: number): number => (shape < 1 ? Math.log(random.uniform()) / shape : 0);

/** Marsaglia and Tsang (2000), for a shape of at least 1. */
function gamma(random: Random, shape: number): number {
  const d = shape - 1 / 3;
  const c = 1 / Math.sqrt(9 * d);
  for (;;) {
    const x = normal(random);
    const root = 1 + c * x;
    if (root <= 0) continue;
    const v = root * root * root;
    const u = random.coarse();
    const square = x * x;
    // By Taylor's remainder, the log of the chance to accept is at least −x⁴/(108·d·min(1, root)).
    // The min is taken without a branch, which would often be mispredicted.
    if (square * square < 54 * d * (1 - u) * (1 + root - Math.abs(1 - root))) return d * v;
    if (Math.log(u) < 0.5 * square + d * (1 - v + Math.log(v))) return d * v;
  }
}

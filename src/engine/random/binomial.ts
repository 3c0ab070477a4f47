import { logFactorials, stirlingRising, tabledCounts } from "../numerics/log-beta";
import type { Random } from "./generator";

export function binomial(random: Random, trials: number, chance: number): number {
  const rarer = chance > 0.5 ? 1 - chance : chance;
  const hits = trials * rarer < 14 ? byInversion(random, trials, rarer) : byRejection(random, trials, rarer);
  return chance > 0.5 ? trials - hits : hits;
}

function byInversion(random: Random, trials: number, chance: number): number {
  const odds = chance / (1 - chance);
  const scale = (trials + 1) * odds;
  let mass = Math.exp(trials * Math.log1p(-chance));
  let rest = random.uniform() - mass;
  let hits = 0;
  while (rest > 0 && hits < trials && mass > 0) {
    mass *= scale / ++hits - odds;
    rest -= mass;
  }
  return hits;
}

/** BTRS (Hörmann 1993), for a mean of at least 10 and a chance of at most ½. */
function byRejection(random: Random, trials: number, chance: number): number {
  const deviation = Math.sqrt(trials * chance * (1 - chance));
  const b = 1.15 + 2.53 * deviation;
  const a = -0.0873 + 0.0248 * b + 0.01 * chance;
  for (;;) {
    const u = random.uniform() - 0.5;
    const v = random.coarse();
    const margin = 0.5 - Math.abs(u);
    const hits = Math.floor(((2 * a) / margin + b) * u + trials * chance + 0.5);
    if (margin >= 0.07 && v <= 0.92 - 4.2 / b) return hits;
    if (hits < 0 || hits > trials) continue;
    const mode = Math.floor((trials + 1) * chance);
    const hat = (v * (2.83 + 5.1 / b) * deviation) / (a / (margin * margin) + b);
    const logOdds = (hits - mode) * Math.log(chance / (1 - chance));
    if (Math.log(hat) <= logOdds + logFactorialRatio(mode, hits) + logFactorialRatio(trials - mode, trials - hits)) {
      return hits;
    }
  }
}

function logFactorialRatio(top: number, bottom: number): number {
  if (top < tabledCounts && bottom < tabledCounts) return logFactorials[top] - logFactorials[bottom];
  return stirlingRising(bottom + 1, top - bottom);
}

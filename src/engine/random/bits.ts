import { binomial } from "./binomial";
import type { Random } from "./generator";

export function countOnes(bits: number): number {
  bits -= (bits >>> 1) & 0x55555555;
  bits = (bits & 0x33333333) + ((bits >>> 2) & 0x33333333);
  return Math.imul((bits + (bits >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** Heads in this many tosses of a fair coin. */
export function heads(random: Random, tosses: number): number {
  if (tosses > 512) return binomial(random, tosses, 0.5);
  let count = 0;
  for (; tosses > 32; tosses -= 32) count += countOnes(random.word());
  return tosses > 0 ? count + countOnes(random.word() >>> (32 - tosses)) : count;
}

/** 32 trials at once. Each bit's own uniform is compared with the chance, one binary digit at a time. */
export function bernoulliBits(random: Random, chance: number): number {
  const { words } = random;
  let hits = 0;
  for (let undecided = -1, rest = chance; undecided !== 0;) {
    const shifted = rest * 2 ** 8;
    const digits = Math.min(shifted | 0, 255);
    rest = shifted - digits;
    const first = random.reserve(8);
    for (let place = 0; place < 8; place++) {
      const differing = undecided & words[first + place];
      hits |= differing & ((digits << (24 + place)) >> 31);
      undecided ^= differing;
    }
  }
  return hits;
}

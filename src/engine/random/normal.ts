import type { Random } from "./generator";
import { zigguratOf } from "./ziggurat";

const layers = 128;
const tailStart = 3.442619855896652;
const curve = (x: number): number => Math.exp(-0.5 * x * x);
const { widths, heights } = zigguratOf(curve, (height) => Math.sqrt(-2 * Math.log(height)), {
  layers,
  tailStart,
  layerArea: 9.91256303533647e-3,
});

export function normal(random: Random): number {
  for (;;) {
    const word = random.word();
    const layer = word & (layers - 1);
    const x = ((word >> 7) + 0.5) * 2 ** -24 * widths[layer];
    if (Math.abs(x) < widths[layer + 1]) return x;
    if (layer === 0) return Math.sign(x) * tail(random);
    if (heights[layer] + random.uniform() * (heights[layer + 1] - heights[layer]) < curve(x)) return x;
  }
}

function tail(random: Random): number {
  for (;;) {
    const beyond = -Math.log(random.uniform()) / tailStart;
    if (-2 * Math.log(random.uniform()) > beyond * beyond) return tailStart + beyond;
  }
}

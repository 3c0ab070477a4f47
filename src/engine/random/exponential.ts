import type { Random } from "./generator";
import { zigguratOf } from "./ziggurat";

const layers = 256;
const tailStart = 7.69711747013105;
const { widths, heights } = zigguratOf(
  (x) => Math.exp(-x),
  (height) => -Math.log(height),
  { layers, tailStart, layerArea: (tailStart + 1) * Math.exp(-tailStart) },
);

/** With a mean of 1. It seldom needs a logarithm, and has bits enough to tell a very small draw from 0. */
export function exponential(random: Random): number {
  for (let passed = 0; ;) {
    const word = random.word();
    const layer = word & (layers - 1);
    const x = ((word >>> 8) + random.coarse()) * 2 ** -24 * widths[layer];
    if (x < widths[layer + 1]) return passed + x;
    if (layer === 0) passed += tailStart;
    else if (heights[layer] + random.coarse() * (heights[layer + 1] - heights[layer]) < Math.exp(-x)) return passed + x;
  }
}

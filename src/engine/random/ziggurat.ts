// Normal and exponential draws.
import type { Random } from "./generator";

interface Ziggurat {
  /** Layers count from the bottom up. The bottom one's width stands for the tail too. */
  widths: Float64Array;
  heights: Float64Array;
}

/** Layers of equal area that cover a curve which falls from 1 (Marsaglia and Tsang 2000). */
function zigguratOf(
  curve: (x: number) => number,
  inverse: (height: number) => number,
  { layers, tailStart, layerArea }: Record<"layers" | "tailStart" | "layerArea", number>,
): Ziggurat {
  const widths = new Float64Array(layers + 1);
  widths[0] = layerArea / curve(tailStart);
  widths[1] = tailStart;
  for (let i = 2; i < layers; i++) widths[i] = inverse(layerArea / widths[i - 1] + curve(widths[i - 1]));
  return { widths, heights: widths.map(curve) };
}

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

const expLayers = 256;
const expTailStart = 7.69711747013105;
const { widths: expWidths, heights: expHeights } = zigguratOf(
  (x) => Math.exp(-x),
  (height) => -Math.log(height),
  { layers: expLayers, tailStart: expTailStart, layerArea: (expTailStart + 1) * Math.exp(-expTailStart) },
);

/** With a mean of 1. It seldom needs a logarithm, and has bits enough to tell a very small draw from 0. */
export function exponential(random: Random): number {
  for (let passed = 0; ;) {
    const word = random.word();
    const layer = word & (expLayers - 1);
    const x = ((word >>> 8) + random.coarse()) * 2 ** -24 * expWidths[layer];
    if (x < expWidths[layer + 1]) return passed + x;
    if (layer === 0) passed += expTailStart;
    else if (expHeights[layer] + random.coarse() * (expHeights[layer + 1] - expHeights[layer]) < Math.exp(-x))
      return passed + x;
  }
}

import type { Random } from "./generator";

// The ziggurat of Marsaglia and Tsang (2000): 128 layers of equal area under exp(−x²/2).
const layers = 128;
const tailStart = 3.442619855896652;
const layerArea = 9.91256303533647e-3;
const curve = (x: number): number => Math.exp(-0.5 * x * x);

const widths = new Float64Array(layers + 1);
widths[0] = layerArea / curve(tailStart);
widths[1] = tailStart;
for (let i = 2; i < layers; i++) widths[i] = Math.sqrt(-2 * Math.log(layerArea / widths[i - 1] + curve(widths[i - 1])));
const heights = widths.map(curve);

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

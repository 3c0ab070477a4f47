export interface Ziggurat {
  /** From the bottom layer up. The bottom one's stands for the tail too. */
  widths: Float64Array;
  heights: Float64Array;
}

/** Layers of equal area that cover a curve which falls from 1 (Marsaglia and Tsang 2000). */
export function zigguratOf(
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

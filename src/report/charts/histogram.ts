import type { Point } from "./description";

export interface Bin {
  from: number;
  to: number;
  share: number;
}

export function histogramOutline(bins: Bin[], heightOf = (bin: Bin): number => bin.share): Point[] {
  const tops = bins.flatMap((bin) => [bin.from, bin.to].map((x) => ({ x, y: heightOf(bin) })));
  return [{ x: bins[0].from, y: 0 }, ...tops, { x: bins.at(-1)!.to, y: 0 }];
}

/** A vertical line as tall as a histogram. */
export function upright(x: number, outline: Point[], note: string): Point[] {
  return [0, Math.max(...outline.map(({ y }) => y))].map((y) => ({ x, y, note }));
}

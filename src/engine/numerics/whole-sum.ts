import { gaussNodes } from "./quadrature";

/** Numbers below this are taken one by one, and so is a range this short. */
const oneByOne = 256;

/**
 * Nodes and weights that stand for a sum over the whole numbers from `first` to `last`, of a function that is smooth over
 * stretches of `scaleAt(x)`. Gauss's rule gives its integral, and Gregory's differences at both ends make that a sum.
 */
export function wholeSumNodes(
  first: number,
  last: number,
  scaleAt: (x: number) => number,
): [x: number, weight: number][] {
  const range = (from: number, to: number): [number, number][] =>
    Array.from({ length: to - from + 1 }, (_, i) => [from + i, 1]);
  const [from, to] = [Math.max(first + 2, oneByOne), last - 2];
  if (to - from < oneByOne) return range(first, last);

  const nodes = [...range(first, from - 1), ...range(to + 1, last)];
  for (let x = from - 0.5; x < to + 0.5;) {
    const panel = { from: x, to: (x = Math.min(to + 0.5, x + scaleAt(x))) };
    nodes.push(...gaussNodes(panel));
  }
  // δ/24 − 17δ³/5760, from the four numbers around each end.
  [17, -291, 291, -17].forEach((weight, i) => nodes.push([from - 2 + i, weight / 5760], [to + 2 - i, weight / 5760]));
  return nodes;
}

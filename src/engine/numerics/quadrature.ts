export type Integrand = (x: number) => number;

export interface Panel {
  from: number;
  to: number;
}

type Rule = [node: number, weight: number][];

const mirrored = (half: Rule): Rule =>
  half.flatMap(([x, weight]): Rule => [
    [-x, weight],
    [x, weight],
  ]);

// Both are exact to degree 15. Lobatto's has nodes at the ends, so no jump can hide there.
const gauss = mirrored([
  [0.1834346424956498, 0.362683783378362],
  [0.525532409916329, 0.3137066458778873],
  [0.7966664774136267, 0.22238103445337448],
  [0.9602898564975363, 0.10122853629037626],
]);
const lobattoInterior: Rule = [
  [0, 0.37151927437641724],
  ...mirrored([
    [0.36311746382617816, 0.34642851097304633],
    [0.6771862795107377, 0.2745387125001617],
    [0.8997579954114602, 0.16549536156080552],
  ]),
];
const lobattoEndWeight = 1 / 36;

function scaled(rule: Rule, { from, to }: Panel): Rule {
  const half = (to - from) / 2;
  return rule.map(([x, weight]) => [from + half * (1 + x), half * weight]);
}

const apply = (rule: Rule, f: Integrand): number => rule.reduce((sum, [x, weight]) => sum + weight * f(x), 0);

export const gaussNodes = (panel: Panel): Rule => scaled(gauss, panel);
export const integrate = (f: Integrand, panel: Panel): number => apply(gaussNodes(panel), f);

/** The panels between those of the edges that lie in [from, to]. */
export function panelsBetween(edges: number[], from: number, to: number): Panel[] {
  const sorted = Float64Array.from(new Set([from, to, ...edges.filter((x) => x > from && x < to)])).sort();
  return Array.from(sorted.subarray(1), (end, i) => ({ from: sorted[i], to: end }));
}

/** ½, ¼, ⅛, … down to about `smallest`. */
export const halvings = (smallest: number): number[] =>
  Array.from({ length: Math.ceil(-Math.log2(smallest)) }, (_, i) => 2 ** -(i + 1));

export interface Tolerance {
  absolute: number;
  /** The integrand's own rounding error. */
  relative: number;
}

export class TooRough extends Error {}

/** A panel this narrow is not split again. One that starts at 0 holds a pole. */
export const narrowest = 2 ** -56;
const mostPanels = 20_000;

/** Halves panels within [0, 1] until Gauss's rule is good on each. They come back in order. */
export function refine(f: Integrand, panels: Panel[], tolerance: Tolerance): Panel[] {
  const refined: Panel[] = [];
  const waiting = panels.toReversed();
  for (let panel = waiting.pop(); panel; panel = waiting.pop()) {
    const middle = (panel.from + panel.to) / 2;
    if (isSettled(f, panel, tolerance)) refined.push(panel);
    else waiting.push({ from: middle, to: panel.to }, { from: panel.from, to: middle });
    if (refined.length > mostPanels) throw new TooRough();
  }
  return refined;
}

/** The panel's ends, moved in just enough to be on its own side of a jump. */
export function innerEnds({ from, to }: Panel): [number, number] {
  const nudge = Math.min((to - from) / 2, Math.max((to - from) * 1e-13, to * 1e-15));
  return [from + nudge, to - nudge];
}

function isSettled(f: Integrand, panel: Panel, { absolute, relative }: Tolerance): boolean {
  const width = panel.to - panel.from;
  if (width <= Math.max(narrowest, panel.to * 1e-14)) return true;
  const [first, last] = innerEnds(panel).map(f);
  const check = apply(scaled(lobattoInterior, panel), f) + (lobattoEndWeight * (first + last) * width) / 2;
  const area = integrate(f, panel);
  // A steep integrand magnifies the rounding of its argument, and no halving fixes that.
  const noise = panel.from > 0 ? Math.abs(last - first) * 4e-16 : 0;
  return Math.abs(area - check) <= absolute + relative * area + noise;
}

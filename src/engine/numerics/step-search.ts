// The least of a cost that moves in steps as a real number does, may have many dips, and is dear to work out.

/** The cost at one number. It starts as a cheap lower bound, which each `refine` raises until it is `settled`. */
export interface Probe {
  x: number;
  cost: number;
  settled: boolean;
  refine(): void;
}

export interface StepSearch<P extends Probe> {
  /** Where to begin. Of equal costs, the earlier in this list wins. */
  grid: number[];
  probe(x: number): P;
  /** By what share the cost between two probes could be below both of theirs, judged without their costs. */
  mostDip(one: P, other: P): number;
  /** How often a gap in the grid may be split: one part within another, and in all. */
  mostDepth: number;
  mostSplits: number;
  /** A cost that has been reached elsewhere. The further this search stays above it, the rougher it may be. */
  rival: number;
}

/** Gaps that could gain less than this share are left alone. */
const tolerance = 6e-4;
/** A dip is taken to be no deeper than this many times a step in the cost beside it. */
const steepness = 2;

interface Gap<P> {
  left: P;
  right: P;
  dip: number;
  depth: number;
  /** By all the parts of one gap in the grid, so that a cost that is chaotic there cannot take all the work. */
  shared: { splits: number };
}

/** Branch and bound: it refines the probe, or splits the gap, that could have the least cost, until none could gain. */
export function leastOfSteps<P extends Probe>({
  grid,
  probe,
  mostDip,
  mostDepth,
  mostSplits,
  rival,
}: StepSearch<P>): P {
  const probes = grid.map(probe);
  const sorted = probes.toSorted((one, other) => one.x - other.x);
  const gaps = sorted.slice(1).map((right, i): Gap<P> => {
    return { left: sorted[i], right, dip: mostDip(sorted[i], right), depth: 0, shared: { splits: 0 } };
  });

  const split = (i: number): void => {
    const { left, right, depth, shared } = gaps[i];
    const middle = probe(between(left.x, right.x));
    const part = (left: P, right: P): Gap<P> => ({ left, right, dip: mostDip(left, right), depth: depth + 1, shared });
    probes.push(middle);
    gaps.splice(i, 1, part(left, middle), part(middle, right));
    shared.splits++;
  };

  for (;;) {
    const best = probes.reduce((least, { cost, settled }) => (settled ? Math.min(least, cost) : least), 1.1 * rival);
    let least = Math.min(best * (1 - tolerance), best > rival ? (best + rival) / 2 : Infinity);
    let step: (() => void) | undefined;
    for (const { settled, cost, refine } of probes) if (!settled && cost < least) [least, step] = [cost, refine];
    for (let i = 0; i < gaps.length; i++) {
      const { left, right, dip, depth, shared } = gaps[i];
      if (depth === mostDepth || shared.splits === mostSplits) continue;
      const lower = left.cost <= right.cost ? left : right;
      // Probes that looked alike were not, if their costs differ.
      let floor =
        dip > 0 ? lower.cost / (1 + dip) : lower.cost - (left.settled && right.settled ? stepOver(gaps[i]) : 0);
      if (!(floor < least)) continue;
      // In a narrow gap, one large step is a jump, and says nothing of a dip.
      const isNarrow = dip < 1 && depth > mostDepth / 3;
      floor = Math.max(floor, lower.cost - steepness * stepsAround(gaps, i)[isNarrow ? 1 : 0]);
      if (floor < least) [least, step] = [floor, lower.settled || dip > 1 ? () => split(i) : lower.refine];
    }
    if (!step) return leastOf(best < 1.1 * rival ? probes.filter(({ settled }) => settled) : probes);
    step();
  }
}

/** Infinity if it is not known. */
const stepOver = ({ left, right }: Gap<Probe>): number =>
  left.settled && right.settled && left.cost + right.cost < Infinity ? Math.abs(left.cost - right.cost) : Infinity;

/** The largest and the second largest step in the cost, over a gap and the two on each side of it. */
const stepsAround = (gaps: Gap<Probe>[], i: number): number[] =>
  [...gaps.slice(Math.max(0, i - 2), i + 3).map(stepOver), 0].sort((one, other) => other - one || 0);

/** The earliest with the least cost, give or take rounding. */
const leastOf = <P extends Probe>(probes: P[]): P =>
  probes.reduce((best, probe) => (probe.cost < best.cost * (1 - 1e-9) ? probe : best));

/** A number with few digits near the middle: that of their logarithms, if they are far apart. */
function between(low: number, high: number): number {
  const far = low * high > 0 && Math.max(low / high, high / low) > 3;
  const middle = far ? Math.sign(low) * Math.sqrt(low * high) : low / 2 + high / 2;
  const room = Math.min(middle - low, high - middle) / 3;
  return roundings(middle).find((x) => Math.abs(x - middle) <= room)!;
}

/** To 1 significant digit, to 2, and so on, each time to the nearer side and then the other. The last is x itself. */
export function roundings(x: number): number[] {
  const all: number[] = [];
  for (let digits = 1; ; digits++) {
    const near = Number(x.toPrecision(digits));
    if (near === x) return [...all, x];
    const unit = 10 ** (Math.floor(Math.log10(Math.abs(x))) + 1 - digits);
    all.push(near, Number((near + Math.sign(x - near) * unit).toPrecision(digits)));
  }
}

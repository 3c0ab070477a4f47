import { memoise } from "../numerics/memoise";
import { gaussNodes, halvings, innerEnds, integrate, panelsBetween, refine, type Panel } from "../numerics/quadrature";
import { solveIncreasing } from "../numerics/search";
import type { Distribution } from "./distribution";

/** Integrals of F itself. Atoms would blur them, since the best of many arms lies in F's far tail. */
export class OrderStatistics {
  private readonly panels: Panel[] = [];
  private readonly widths: number[] = [];
  /** ln P(q > x) at each node. */
  private readonly logShares: number[] = [];

  constructor(private readonly distribution: Distribution) {
    const { bestArmRate, shareAtMost, breaks } = distribution;
    for (const stretch of panelsBetween(breaks, bestArmRate, 1)) {
      const [first, last] = innerEnds(stretch).map(shareAtMost);
      if (first === last) this.add(stretch, [[(stretch.from + stretch.to) / 2, stretch.to - stretch.from]]);
      else for (const panel of this.refined(stretch)) this.add(panel, gaussNodes(panel));
    }
  }

  /** I_m = ∫ F^m, the expected failure chance of the best of m arms. */
  readonly bestOf = memoise((arms) => {
    let sum = this.distribution.bestArmRate;
    for (let i = 0; i < this.widths.length; i++) sum += this.widths[i] * Math.exp(arms * this.logShares[i]);
    return sum;
  });

  /** The ζ with E[(ζ − q)⁺] = 1/n: the failure chance at which one more fresh arm just pays for itself. */
  target(horizon: number): number {
    const { shareAtMost } = this.distribution;
    let rest = 1 / horizon;
    for (const { from, to } of this.panels) {
      const areaTo = (end: number): number => integrate(shareAtMost, { from, to: end });
      const area = areaTo(to);
      if (area >= rest) return solveIncreasing(areaTo, rest, from, to);
      rest -= area;
    }
    return 1 + rest;
  }

  private add(panel: Panel, nodes: [number, number][]): void {
    this.panels.push(panel);
    for (const [x, width] of nodes) {
      this.widths.push(width);
      this.logShares.push(Math.log1p(-this.distribution.shareAtMost(x)));
    }
  }

  /** Panels that serve every m at once, being good for a sum of F^m over m = 1, 4, 16, … */
  private refined({ from, to }: Panel): Panel[] {
    const powers = (x: number): number => {
      const logShare = Math.log1p(-this.distribution.shareAtMost(x));
      let sum = 0;
      for (let arms = 1; arms < 1e11 && arms * logShare > -40; arms *= 4) sum += Math.exp(arms * logShare);
      return sum;
    };
    const edges = halvings(1e-11).map((x) => this.distribution.bestArmRate + x);
    return refine(powers, panelsBetween(edges, from, to), { absolute: 1e-14, relative: 1e-12 });
  }
}

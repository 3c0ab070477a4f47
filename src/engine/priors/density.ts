import { evaluate, type Expression } from "../expression";
import { innerEnds, TooRough, type Integrand } from "../numerics/quadrature";
import { clamp } from "../numerics/rounding";
import { firstWhere } from "../numerics/search";
import { atomsOf, exponentAt, halvesOf, massOf, type Density, type Half } from "./continuous";
import type { DensityDescription } from "./description";
import type { Distribution, PriorFamily } from "./distribution";
import { featuresOf } from "./features";

class BadDensity extends Error {}
const rescale = "Scale it so that its peak is near 1, as in (4 * p * (1 - p)) ^ 2000 or exp(1000 * (p - 1)).";

export const densityFamily: PriorFamily<DensityDescription> = {
  type: "density",
  help: "Success chances follow a density that you write as a formula.",
  keys: {
    pdf: {
      kind: "formula",
      variables: ["p"],
      example: "sin(pi * p)",
      help: "The density at the success chance `p`, from 0 to 1. It is normalised for you, and may jump or have a pole.",
    },
  },
  fault({ pdf }) {
    try {
      densityDistribution(pdf);
    } catch (error) {
      if (error instanceof TooRough)
        return { key: "pdf", message: "This density varies too fast to integrate. Smooth it." };
      if (error instanceof BadDensity) return { key: "pdf", message: error.message };
      throw error;
    }
  },
  distribution: ({ pdf }) => densityDistribution(pdf),
};

function densityDistribution(pdf: Expression): Distribution {
  const density = densityOf(pdf);
  const [low, high] = halvesOf(density, 4096).map(accumulated);
  const total = low.total + high.total;
  if (low.occupied.length + high.occupied.length === 0)
    throw new BadDensity("This density must have a positive area over p from 0 to 1.");
  if (!(total > 1e-280 && total < 1e280))
    throw new BadDensity(`This density's values are too ${total < 1 ? "small" : "large"} to compute with. ${rescale}`);
  refuseSteepInnerPole(low, total, (distance) => distance);
  refuseSteepInnerPole(high, total, (distance) => 1 - distance);
  return {
    bestArmRate: high.occupied[0]?.from ?? 1 - low.occupied.at(-1)!.to,
    shareAtMost: (rate) =>
      clamp((rate <= 0.5 ? high.massWithin(rate) : high.total + low.massBeyond(1 - rate)) / total, 0, 1),
    breaks: [...high.panels.map(({ to }) => to), ...low.panels.map(({ to }) => 1 - to)],
    atoms: (horizon) => atomsOf(density, horizon),
  };
}

function densityOf(pdf: Expression): Density {
  const at = (p: number): number => {
    const value = evaluate(pdf, { p });
    if (value >= 0 && value < Infinity) return value;
    // A formula that touches 0, such as sin(pi * p), can round to just below it.
    if (value < 0 && value > -1e-14) return 0;
    const place = `at p = ${Number(p.toPrecision(3))}`;
    if (value === Infinity)
      throw new BadDensity(`This density is infinite, or too large to compute with, ${place}. ${rescale}`);
    throw new BadDensity(
      `This density is ${value < 0 ? "negative" : "not a number"} ${place}. Make it 0 or more from p = 0 to 1.`,
    );
  };
  return {
    nearZero: extendedToEnd(at, 0),
    nearOne: extendedToEnd((distance) => at(1 - distance), 1),
    features: featuresOf(pdf),
    noise: 1e-13,
  };
}

/** Very near an end, rounding spoils the formula, so the power law that it has settled into takes over. */
function extendedToEnd(density: Integrand, end: number): Integrand {
  const nearest = 2 ** -32;
  const height = density(nearest);
  const exponent = height > 0 && density(2 * nearest) > 0 ? exponentAt(density, nearest) : 0;
  if (exponent < -0.9999)
    throw new BadDensity(`This density has an infinite area near p = ${end}. Weaken its pole there.`);
  return (distance) => (distance >= nearest ? density(distance) : height * (distance / nearest) ** exponent);
}

/** Doubles are too sparse inside (0, 1) to find the area under a strong pole. */
function refuseSteepInnerPole({ density, panels }: Half, total: number, toChance: (distance: number) => number): void {
  const peak = panels
    .filter(({ from }) => from > 1e-6)
    .flatMap(innerEnds)
    .find((x) => density(x) > 1e9 * total);
  if (peak === undefined) return;
  throw new BadDensity(
    `This density's pole at p = ${Number(toChance(peak).toPrecision(3))} is too steep to integrate. ` +
      "Write it as a mixture of rescaled betas that meet there.",
  );
}

interface AccumulatedHalf extends Half {
  total: number;
  occupied: Half["panels"];
  massWithin(distance: number): number;
  /** Summed on its own, since a small difference of large masses would be noise. */
  massBeyond(distance: number): number;
}

function accumulated({ density, panels }: Half): AccumulatedHalf {
  const masses = panels.map((panel) => massOf(density, panel));
  const [before, after] = [masses, masses.toReversed()].map((terms) => {
    let sum = 0;
    return [0, ...terms.map((mass) => (sum += mass))];
  });
  const panelAt = (distance: number): number => firstWhere(0, panels.length - 2, (i) => panels[i].to >= distance);
  return {
    density,
    panels,
    total: before[panels.length],
    occupied: panels.filter(({ from, to }, i) => masses[i] > 0 || density((from + to) / 2) > 0),
    massWithin(distance) {
      const i = panelAt(distance);
      return distance > 0 ? before[i] + massOf(density, { from: panels[i].from, to: distance }) : 0;
    },
    massBeyond(distance) {
      const i = panelAt(distance);
      return after[panels.length - 1 - i] + massOf(density, { from: Math.max(0, distance), to: panels[i].to });
    },
  };
}

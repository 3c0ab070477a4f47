import {
  gaussNodes,
  halvings,
  integrate,
  narrowest,
  panelsBetween,
  refine,
  type Integrand,
  type Panel,
} from "../numerics/quadrature";
import { maxExactHorizon } from "../limits";
import { normalised, type Atom } from "./distribution";

/** A density on [0, 1], not normalised. Each half is a function of the distance to its end, to keep a pole's digits. */
export interface Density {
  nearZero: Integrand;
  nearOne: Integrand;
  /** Success chances at which it may jump or peak. */
  features: number[];
  /** Its relative rounding error. */
  noise: number;
}

export interface Half {
  density: Integrand;
  panels: Panel[];
}

/** The halves near 0 and near 1, cut into panels that resolve both the density and any likelihood of `horizon` trials. */
export function halvesOf({ nearZero, nearOne, features, noise }: Density, horizon: number): [Half, Half] {
  const edges = likelihoodEdges(horizon);
  const halves = [
    { density: nearZero, panels: panelsBetween([...edges, ...features], 0, 0.5) },
    { density: nearOne, panels: panelsBetween([...edges, ...features.map((p) => 1 - p)], 0, 0.5) },
  ];
  const roughTotal = halves
    .flatMap(({ density, panels }) => panels.map((panel) => integrate(density, panel)))
    .reduce((sum, mass) => sum + mass);
  const tolerance = { absolute: 1e-14 * roughTotal, relative: noise };
  const [low, high] = halves.map(({ density, panels }) => ({ density, panels: refine(density, panels, tolerance) }));
  return [low, high];
}

/** A likelihood of n trials is 1/(2√n) wide in arcsin √p. Where no exact rate is given, only its ends matter. */
export function likelihoodEdges(horizon: number): number[] {
  const count = Math.ceil(horizon <= 4 * maxExactHorizon ? Math.sqrt(horizon) / 2 : 128);
  const edges = Array.from({ length: count }, (_, i) => Math.sin((Math.PI / 4) * (i / count)) ** 2);
  return [...edges, ...halvings(1 / horizon).filter((x) => x < edges[3] / 2)];
}

/** The α for which a density is like x^α at this distance from its end. */
export function exponentAt(density: Integrand, distance: number): number {
  return Math.log2(density(2 * distance) / density(distance));
}

export function massOf(density: Integrand, panel: Panel): number {
  return pointsOf(density, panel).reduce((sum, [, mass]) => sum + mass, 0);
}

function pointsOf(density: Integrand, panel: Panel): [distance: number, mass: number][] {
  const { from, to } = panel;
  if (from > 0 || to > narrowest || density(to) === 0)
    return gaussNodes(panel).map(([x, width]) => [x, width * density(x)]);
  const power = exponentAt(density, to) + 1;
  return [[(to * power) / (power + 1), (to * density(to)) / power]];
}

export function atomsOf(density: Density, horizon: number): Atom[] {
  const [low, high] = halvesOf(density, horizon).map(({ density, panels }) => {
    const points = panels.flatMap((panel) => pointsOf(density, panel));
    // Arms this near an end all look alike within the horizon, so one atom at their mean serves.
    const isAtEnd = ([distance]: number[]): boolean => distance * horizon < 1e-6;
    const endMass = points.filter(isAtEnd).reduce((sum, [, mass]) => sum + mass, 0);
    const endMoment = points.filter(isAtEnd).reduce((sum, [distance, mass]) => sum + distance * mass, 0);
    return [[endMoment / endMass, endMass], ...points.filter((point) => !isAtEnd(point))];
  });
  return normalised([
    ...low.map(([distance, weight]) => ({ success: distance, failure: 1 - distance, weight })),
    ...high.map(([distance, weight]) => ({ success: 1 - distance, failure: distance, weight })),
  ]);
}

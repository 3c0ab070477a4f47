import { gaussNodes } from "../numerics/quadrature";
import { firstWhere } from "../numerics/search";
import { likelihoodEdges } from "./continuous";
import type { Atom } from "./distribution";

/** A stretch with fewer atoms than this is left as it is. */
const crowd = 32;

/** Fewer atoms that this many trials cannot tell from these, which are in order of their failure chance. */
export function condensed(atoms: Atom[], horizon: number): Atom[] {
  if (atoms.length < crowd) return atoms;
  // Eight fixed nodes fit only half the degree that Gauss's rule does, so they need narrower panels.
  const lower = likelihoodEdges(16 * horizon);
  const edges = Float64Array.from([...lower, 0.5, ...lower.map((x) => 1 - x), 1 - Number.EPSILON]).sort();
  let start = 0;
  return Array.from(edges).flatMap((edge) => {
    const from = start;
    start = firstWhere(from, atoms.length - 1, (i) => atoms[i].failure > edge);
    return ontoNodes(atoms.slice(from, start));
  });
}

/** Shares each weight among the nodes by Lagrange's polynomials, which keeps the moments up to the seventh. */
function ontoNodes(atoms: Atom[]): Atom[] {
  if (atoms.length < crowd) return atoms;
  const nodes = gaussNodes({ from: atoms[0].failure, to: atoms[atoms.length - 1].failure }).map(([node]) => node);
  const onNodes = nodes.map((node) => {
    let weight = 0;
    for (const atom of atoms) {
      let share = atom.weight;
      for (const other of nodes) if (other !== node) share *= (atom.failure - other) / (node - other);
      weight += share;
    }
    return { success: 1 - node, failure: node, weight };
  });
  if (new Set(nodes).size === nodes.length && onNodes.every(({ weight }) => weight > 0)) return onNodes;
  // Uneven atoms can give a node a negative weight, which could not be drawn.
  const half = atoms.length >> 1;
  return [...ontoNodes(atoms.slice(0, half)), ...ontoNodes(atoms.slice(half))];
}

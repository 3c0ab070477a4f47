import { LRUCache } from "lru-cache";
import { perObject } from "../numerics/memoise";
import { distributionOf } from "./catalogue";
import type { PriorDescription } from "./description";
import { Prior, resolutionFor } from "./prior";

// Neighbouring rows mostly share a prior, and its tables are pure functions of it, so reusing them changes no figure.
const recent = new LRUCache<string, Prior[]>({ max: 12 });
const keyOf = perObject<PriorDescription, string>(JSON.stringify);

export function priorOf(description: PriorDescription, horizon: number): Prior {
  const key = keyOf(description);
  const resolution = resolutionFor(horizon);
  const known = recent.get(key) ?? [];
  const prior =
    known.find((prior) => prior.resolution === resolution) ??
    new Prior(known[0]?.distribution ?? distributionOf(description), resolution);
  if (!known.includes(prior)) recent.set(key, [...known, prior]);
  return prior;
}

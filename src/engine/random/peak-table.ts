import { greatest, sum } from "d3-array";
import { memoise, once } from "../numerics/memoise";
import { AliasTable } from "./alias-table";
import type { Random } from "./generator";

/** A density is left out where its logarithm is this far below its peak's. */
const depth = 12;
/** This many cells within that depth are each narrower than a normal density's standard deviation. */
const fewestCells = 14;

export interface PeakTable<Cell> {
  /** The logarithm of the area under the density. */
  logMass: number;
  /** A point from the density, and what was found at the middle of its cell. */
  draw(random: Random): { x: number; cell: Cell };
}

export interface PeakSearch {
  start: number;
  /** The widest that a cell may be. */
  step: number;
  least?: number;
  most?: number;
}

/** Cuts a density into equal cells, outwards from `start`, and halves them until they show the shape of its peak. */
export function peakTable<Cell extends { logMass: number }>(
  densityAt: (x: number) => Cell,
  { start, step: widest, least = -Infinity, most = Infinity }: PeakSearch,
): PeakTable<Cell> {
  // Places count in widest steps from the start, so halving them is exact, and no cell is worked out twice.
  const pointAt = (place: number): number => start + place * widest;
  const cellAt = memoise((place: number) => densityAt(pointAt(place)));
  const heightAt = (place: number): number => cellAt(place).logMass;

  for (let step = 1, peak = 0; ; step /= 2) {
    const seen = [peak];
    for (const stride of [step, -step]) {
      for (let place = seen[0] + stride; pointAt(place) >= least && pointAt(place) <= most; place += stride) {
        if (!(heightAt(place) > heightAt(peak) - depth)) break;
        seen.push(place);
        peak = greatest([peak, place], heightAt)!;
      }
    }
    const places = seen.filter((place) => heightAt(place) >= heightAt(peak) - depth);
    if (places.length < fewestCells && step > Number.EPSILON) continue;

    const weights = places.map((place) => Math.exp(heightAt(place) - heightAt(peak)));
    const table = once(() => new AliasTable(weights));
    return {
      logMass: heightAt(peak) + Math.log(sum(weights) * step * widest),
      draw(random) {
        const place = places[table().draw(random)];
        return { x: pointAt(place + step * (random.uniform() - 0.5)), cell: cellAt(place) };
      },
    };
  }
}

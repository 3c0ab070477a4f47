// Fewer records that give nearly the same fit, so that the cost of a search does not grow with the file.
import { extent, sum } from "d3-array";
import { weightedMoments } from "../../numerics/moments";
import { clamp } from "../../numerics/rounding";
import { armsIn, trialsOf, type ArmRecord } from "./records";

const mostCells = 750;

/** A record that has both outcomes, by the logit of its rate and the variance that chance gives that logit. */
interface Point {
  logit: number;
  noise: number;
  arms: number;
}

const hasBothOutcomes = ({ successes, failures }: ArmRecord): boolean => successes > 0 && failures > 0;

export function merged(records: ArmRecord[]): ArmRecord[] {
  if (records.length <= 2 * mostCells) return records;
  const points = records.filter(hasBothOutcomes).map(({ successes, failures, arms }) => ({
    logit: Math.log(successes / failures),
    noise: 1 / successes + 1 / failures,
    arms,
  }));
  const mixed = cellsOf(points, mostCells, placerOf(points));
  const oneSided = cellsOf(
    records.filter((record) => !hasBothOutcomes(record)),
    mostCells / 3,
    (record) => [record.successes > 0 ? 1000 : 0, Math.log(trialsOf(record))],
  );
  return [...mixed.flatMap(twoPointsFor).map(recordAt), ...oneSided.map(meanRecordOf)];
}

/**
 * A point's place, by how well a fit can tell it from its neighbours. Its logit is blurred by its noise, and by a tenth
 * of the arms' own spread. Two points keep the spread of a cell's logits, so cells may be longer that way.
 */
function placerOf(points: Point[]): (point: Point) => [number, number] {
  const logits = Float64Array.from(points, ({ logit }) => logit);
  const precisions = Float64Array.from(points, ({ noise }) => 1 / noise);
  const { mean, variance } = weightedMoments(logits, precisions);
  return ({ logit, noise }) => {
    const blur = noise + variance / 100;
    return [(logit - mean) / (5 * Math.sqrt(blur)), Math.log(blur)];
  };
}

/** The items in each square of the finest grid that has no more than `most` squares in use. */
function cellsOf<Item>(items: Item[], most: number, placeOf: (item: Item) => [number, number]): Item[][] {
  const places = items.map(placeOf);
  for (let width = 0.01; ; width *= 1.15) {
    const cells = new Map<string, Item[]>();
    for (let i = 0; i < items.length && cells.size <= most; i++) {
      const key = `${Math.round(places[i][0] / width)} ${Math.round(places[i][1] / width)}`;
      (cells.get(key) ?? cells.set(key, []).get(key)!).push(items[i]);
    }
    if (cells.size <= most) return [...cells.values()];
  }
}

/** Gauss's rule: two points with the same mean, variance and skew of the logit. Their mean alone would narrow the fit. */
function twoPointsFor(cell: Point[]): Point[] {
  if (cell.length <= 2) return cell;
  const arms = sum(cell, (point) => point.arms);
  const meanOf = (value: (point: Point) => number): number => sum(cell, (point) => point.arms * value(point)) / arms;
  const [logit, noise] = [meanOf((point) => point.logit), meanOf((point) => point.noise)];
  const variance = meanOf((point) => (point.logit - logit) ** 2);
  if (variance < 1e-20) return [{ logit, noise, arms }];
  const lean = meanOf((point) => (point.logit - logit) ** 3) / (2 * variance);
  const reach = Math.sqrt(variance + lean ** 2);
  const slope = meanOf((point) => (point.logit - logit) * (point.noise - noise)) / variance;
  const [leastNoise, mostNoise] = extent(cell, (point) => point.noise);
  return [lean - reach, lean + reach].map((offset) => ({
    logit: logit + offset,
    noise: clamp(noise + slope * offset, leastNoise!, mostNoise!),
    arms: arms * (1 - Math.abs(offset) / (2 * reach)),
  }));
}

function recordAt({ logit, noise, arms }: Point): ArmRecord {
  return { successes: (1 + Math.exp(logit)) / noise, failures: (1 + Math.exp(-logit)) / noise, arms };
}

function meanRecordOf(cell: ArmRecord[]): ArmRecord {
  const arms = armsIn(cell);
  return {
    successes: sum(cell, (record) => record.arms * record.successes) / arms,
    failures: sum(cell, (record) => record.arms * record.failures) / arms,
    arms,
  };
}

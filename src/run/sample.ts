import { sort, sum } from "d3-array";
import type { Job } from "../engine/game/job";

/**
 * At most `size` items, each with the number of items like it that it stands for. An item's chance goes as the root of
 * its work, so that those which the model takes for cheap are tried too. They are taken at even steps along the
 * strategies and their work, so the sample is the same each time.
 */
export function sampleOf<Item extends { job: Job; work: number }>(items: Item[], size: number): [Item, number][] {
  const weightOf = ({ work }: Item): number => Math.sqrt(work);
  const heaviestFirst = sort(items, ({ work }) => -work);
  let weightLeft = sum(items, weightOf);
  let certain = 0;
  const isCertain = (item: Item): boolean => items.length <= size || weightOf(item) * (size - certain) > weightLeft;
  while (certain < items.length && isCertain(heaviestFirst[certain])) weightLeft -= weightOf(heaviestFirst[certain++]);

  const sample = heaviestFirst.slice(0, certain).map((item): [Item, number] => [item, 1]);
  const step = weightLeft / (size - certain);
  let untilNext = step / 2;
  for (const item of sort(heaviestFirst.slice(certain), ({ job }) => job.strategy.type)) {
    if ((untilNext -= weightOf(item)) > 0) continue;
    sample.push([item, step / weightOf(item)]);
    untilNext += step;
  }
  return sample;
}

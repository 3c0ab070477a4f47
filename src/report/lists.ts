import { group } from "d3-array";

/** The items that share each key, in order of first appearance. */
export function groupsOf<Item>(items: Item[], keyOf: (item: Item) => unknown): Item[][] {
  return [...group(items, keyOf).values()];
}

export function distinct<Item>(items: Item[]): Item[] {
  return [...new Set(items)];
}

/** Cuts a list into slices of `size` items. The last may be shorter. */
export function* slicesOf<Item>(items: Item[], size: number): Generator<Item[]> {
  for (let first = 0; first < items.length; first += size) yield items.slice(first, first + size);
}

/** At most `count` items, evenly spaced, the last among them. */
export function evenlySpaced<Item>(items: Item[], count: number): Item[] {
  if (items.length <= count) return items;
  if (count <= 1) return items.slice(items.length - count);
  return Array.from({ length: count }, (_, place) => items[Math.round((place * (items.length - 1)) / (count - 1))]);
}

/** The least and the greatest. Unlike Math.min(...values), it takes any number of them. */
export function extent(values: number[]): [number, number] {
  return [values.reduce((a, b) => Math.min(a, b), Infinity), values.reduce((a, b) => Math.max(a, b), -Infinity)];
}

/** "a", "a and b", "a, b and c", "a, b and 7 others". */
export function inWords(names: string[]): string {
  const named = names.length > 3 ? [...names.slice(0, 2), `${names.length - 2} others`] : names;
  return named.length < 2 ? named.join("") : `${named.slice(0, -1).join(", ")} and ${named.at(-1)}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

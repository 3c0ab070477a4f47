/** Values that can be counted before they are made, so that too many are refused at no cost. */
export interface Sweep<T> {
  /** `values` may turn out to give fewer than this. */
  count: number;
  values(): T[];
}

export function single<T>(value: T): Sweep<T> {
  return { count: 1, values: () => [value] };
}

export function chained<T>(sweeps: Sweep<T>[]): Sweep<T> {
  return {
    count: sweeps.reduce((sum, { count }) => sum + count, 0),
    values: () => sweeps.flatMap((sweep) => sweep.values()),
  };
}

export function mapped<T, U>(sweep: Sweep<T>, change: (value: T) => U): Sweep<U> {
  return { count: sweep.count, values: () => sweep.values().map(change) };
}

/** Every way to take one value from each sweep. The last varies fastest. */
export function product<T>(sweeps: Sweep<T>[]): Sweep<T[]> {
  return {
    count: sweeps.reduce((count, sweep) => count * sweep.count, 1),
    values() {
      const lists = sweeps.map((sweep) => sweep.values());
      const combinations: T[][] = [];
      const chosen: T[] = [];
      const choose = (position: number): void => {
        if (position === lists.length) combinations.push(chosen.slice());
        else for (chosen[position] of lists[position]) choose(position + 1);
      };
      choose(0);
      return combinations;
    },
  };
}

/**
 * Drops the noise of binary arithmetic: 0.1 + 0.2 becomes the 0.3 that a user would have written.
 * A sum's noise follows the size of its terms, so -0.3 + 3 × 0.1 needs a `scale` of 0.3 to become 0.
 */
export function tidied(value: number, scale = value): number {
  const magnitude = (x: number): number => Math.floor(Math.log10(Math.abs(x)));
  const digits = 14 - Math.max(0, magnitude(scale) - magnitude(value));
  return digits > 0 ? Number(value.toPrecision(digits)) : 0;
}

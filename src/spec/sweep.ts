/** Values that can be counted before they are made, so that too many are refused at no cost. */
export interface Sweep<T> {
  /** There may turn out to be fewer. */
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
      let combinations: T[][] = [[]];
      for (const sweep of sweeps) {
        const values = sweep.values();
        combinations = combinations.flatMap((start) => values.map((value) => [...start, value]));
      }
      return combinations;
    },
  };
}

/** Drops the noise of binary arithmetic: 0.1 + 0.2 becomes the 0.3 that a user would have written. */
export function tidied(value: number): number {
  return Number(value.toPrecision(14));
}

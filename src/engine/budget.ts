/** Budgets, each a few seconds at most, but for the bound, which rows share, and tuning, without which there is no row. */
export const allowance = { refit: 1e8, preview: 2e8, exact: 5e9, lowerBound: 1.2e10, tuning: 1.5e11 };

export class TooCostly extends Error {}

/**
 * Work is counted, not timed, so that a figure is null on every machine or on none.
 * One unit is very roughly a nanosecond.
 */
export class Budget {
  constructor(private left: number) {}

  /** Gives up now, rather than half-way, if this much work is still to come. */
  expect(work: number): void {
    if (work > this.left) throw new TooCostly();
  }

  spend(work: number): void {
    this.expect(work);
    this.left -= work;
  }
}

/** The result, or null if it would take more than this much work. */
export function within<T>(work: number, compute: (budget: Budget) => T): T | null {
  try {
    return compute(new Budget(work));
  } catch (error) {
    if (error instanceof TooCostly) return null;
    throw error;
  }
}

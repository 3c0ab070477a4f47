import type { ChainState } from "./chain";

/** An arm whose failure chance is this many deviations below the price is taken never to be stopped. */
const safeDeviations = 4;

let searches = 0;

/**
 * The Gittins index: the least E[failures]/E[pulls] of any rule that pulls the arm from 1 to `trials` times.
 * Each pass finds the best rule at a price for each pull, and takes its ratio as the next price. That is Newton's
 * method, and falls to the index from any `price` above it.
 */
export function solveIndex(start: ChainState, trials: number, price = start.chance): number {
  for (;;) {
    new Search(start.pulls + trials, price).goOn(start, 1);
    const ratio = price + start.cost / start.length;
    if (!(ratio < price)) return price;
    // The error left is of second order in the cost, which is set against what the first step alone may lose.
    if (-start.cost < 0.3 * start.step * (start.chance - ratio)) return ratio;
    price = ratio;
  }
}

/** A search for the best stopping rule at one price. It leaves its results in the states. */
class Search {
  private readonly id = ++searches;

  constructor(
    /** The most pulls that the arm can reach. */
    private readonly end: number,
    private readonly price: number,
  ) {}

  /**
   * Sets the least E[failures − price·pulls] of going on from a state, and the E[pulls] of that rule. An arm can be
   * stopped anywhere in a step, so a third of the step's later pulls are counted by the state at its end.
   */
  goOn(state: ChainState, stepIn: number): void {
    const { end, price } = this;
    const { pulls, step, chance, deviation } = state;
    const last = pulls + step >= end || chance + safeDeviations * deviation <= price;
    let length = (stepIn - 1) / 3 + (last ? end - pulls : step - (step - 1) / 3);
    let cost = length * (chance - price);
    if (!last) {
      if (!state.low) state.expand();
      for (let i = 0; i < 3; i++) {
        const later = i === 0 ? state.low : i === 1 ? state.middle : state.high;
        if (later === undefined) break;
        if (later.search !== this.id) this.goOn(later, step);
        // It is stopped here, and so it is with more failures.
        if (later.cost > 0) break;
        const share = i === 0 ? state.lowShare : i === 1 ? state.middleShare : state.highShare;
        cost += share * later.cost;
        length += share * later.length;
      }
    }
    state.search = this.id;
    state.cost = cost;
    state.length = length;
  }
}

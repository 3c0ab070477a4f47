import type { ChainState } from "./chain";
import { gridRows } from "./grid";

/** An arm whose failure chance is this many deviations below the price is taken never to be stopped. */
const safeDeviations = 4;

let searches = 0;

/**
 * The Gittins index: the least E[failures]/E[pulls] of any rule that pulls the arm from 1 to `trials` times.
 * Each pass finds the best rule at a price for each pull, and takes its ratio as the next price. That is Newton's
 * method, and falls to the index from any `price` above it.
 */
export function solveIndex(start: ChainState, trials: number, price = start.chance): number {
  const end = start.pulls + trials;
  let search = 0;

  /**
   * Sets the least E[failures − price·pulls] of going on from a state, and the E[pulls] of that rule. An arm can be
   * stopped anywhere in a step, so a third of the step's later pulls are `owed` by the state at its end.
   */
  function goOn(state: ChainState, owed: number): void {
    const { pulls, chance, deviation } = state;
    const step = gridRows[state.row].stepOut;
    const last = pulls + step >= end || chance + safeDeviations * deviation <= price;
    const deferred = (step - 1) / 3;
    let length = owed + (last ? end - pulls : step - deferred);
    let cost = length * (chance - price);
    if (!last) {
      const next = state.next ?? state.expand();
      for (let i = 0; i < next.length; i++) {
        const later = next[i];
        if (later.search !== search) goOn(later, deferred);
        // It is stopped here, and so it is with more failures.
        if (later.cost > 0) break;
        cost += state.shares[i] * later.cost;
        length += state.shares[i] * later.length;
      }
    }
    state.search = search;
    state.cost = cost;
    state.length = length;
  }

  for (;;) {
    search = ++searches;
    goOn(start, 0);
    const ratio = price + start.cost / start.length;
    if (!(ratio < price)) return price;
    // The error left is of second order in the cost, which is set against what the first step alone may lose.
    if (-start.cost < 0.3 * gridRows[start.row].stepOut * (start.chance - ratio)) return ratio;
    price = ratio;
  }
}

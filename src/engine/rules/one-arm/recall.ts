import TinyQueue from "tinyqueue";
import type { Plan } from "../../strategies/plan";

interface Played {
  arm: number;
  successes: number;
  failures: number;
  /** As of its last failure. */
  score: number;
}

interface RecallState {
  current: Played;
  /** A heap. */
  resting: Played[];
  allFailures: number;
}

const fresh = (arm: number): Played => ({ arm, successes: 0, failures: 0, score: Number.MAX_VALUE });
const byScore = (one: Played, other: Played): number => one.score - other.score || one.arm - other.arm;

/** After each failure, go to the arm with the lowest score if that is within the bar, else to a fresh arm. */
export function recallPlan(
  score: (successes: number, failures: number) => number,
  bar: (allFailures: number) => number,
): Plan<RecallState> {
  return {
    player(_, state = { current: fresh(0), resting: [], allFailures: 0 }) {
      const resting = new TinyQueue(state.resting, byScore);
      const fail = (): void => {
        const { current } = state;
        current.score = score(current.successes, ++current.failures);
        const [rival, highest] = [resting.peek(), bar(++state.allFailures)];
        if (current.score <= highest && (!rival || byScore(current, rival) < 0)) return;
        resting.push(current);
        state.current = resting.peek()!.score <= highest ? resting.pop()! : fresh(resting.length);
      };
      return {
        state,
        choose: () => state.current.arm,
        observe: (_, success) => (success ? void state.current.successes++ : fail()),
        stay: {
          // Short runs are quicker to play pull by pull.
          patience: () => Number(state.current.successes > 4 * (state.current.failures + 1)),
          observeMany(_, trials, successes) {
            state.current.successes += successes;
            if (successes < trials) fail();
          },
        },
      };
    },
  };
}

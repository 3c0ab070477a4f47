import TinyQueue from "tinyqueue";
import type { Plan } from "./plan";

interface Played {
  arm: number;
  successes: number;
  failures: number;
  score: number;
}

/** After each failure, go to the arm with the lowest score if that is within the bar, else to a fresh arm. */
export function recallPlan(
  score: (successes: number, failures: number) => number,
  bar: (allFailures: number) => number,
): Plan {
  const fresh = (arm: number): Played => ({ arm, successes: 0, failures: 0, score: Infinity });
  return {
    player() {
      const resting = new TinyQueue<Played>([], (one, other) => one.score - other.score || one.arm - other.arm);
      let current = fresh(0);
      let allFailures = 0;
      return {
        choose: () => current.arm,
        observe(success) {
          if (success) return void current.successes++;
          current.score = score(current.successes, ++current.failures);
          resting.push(current);
          current = resting.peek()!.score <= bar(++allFailures) ? resting.pop()! : fresh(resting.length);
        },
      };
    },
  };
}

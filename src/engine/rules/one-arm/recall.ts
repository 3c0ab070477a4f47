import TinyQueue from "tinyqueue";
import type { Player } from "../../game/player";

interface Played {
  arm: number;
  successes: number;
  failures: number;
  /** The arm's score as of its last failure. */
  score: number;
}

const fresh = (arm: number): Played => ({ arm, successes: 0, failures: 0, score: Number.MAX_VALUE });
const byScore = (one: Played, other: Played): number => one.score - other.score || one.arm - other.arm;

/** After each failure, it goes to the arm with the lowest score if that is within the bar, else to a fresh arm. */
export function recallPlayer(
  score: (successes: number, failures: number) => number,
  bar: (allFailures: number) => number,
): Player {
  const resting = new TinyQueue<Played>([], byScore);
  let current = fresh(0);
  let allFailures = 0;

  function observeMany(_: number, trials: number, successes: number): void {
    current.successes += successes;
    if (successes === trials) return;
    current.score = score(current.successes, ++current.failures);
    const [rival, highest] = [resting.peek(), bar(++allFailures)];
    if (current.score <= highest && (!rival || byScore(current, rival) < 0)) return;
    resting.push(current);
    current = resting.peek()!.score <= highest ? resting.pop()! : fresh(resting.length);
  }

  return {
    choose: () => current.arm,
    observe: (arm, success) => observeMany(arm, 1, Number(success)),
    // Short runs are quicker to play pull by pull.
    shortcut: { patience: () => Number(current.successes > 4 * (current.failures + 1)), observeMany },
  };
}

import type { Plan, Recorder } from "./plan";
import type { Player } from "./player";

/** Pull each of some fresh arms equally often. Their successes then choose a plan for the rest, on fresh arms. */
export function stagesPlan(
  horizon: number,
  arms: number,
  pulls: number,
  next: (successes: number[], record: Recorder) => Plan,
): Plan {
  const trials = arms * pulls;
  return {
    learning: { arms, trials },
    player(random, record) {
      const successes = new Array<number>(arms).fill(0);
      let time = 0;
      let later: Player | undefined;
      return {
        choose: () => (later ? arms + later.choose() : Math.floor(time / pulls)),
        observe(success) {
          if (later) return later.observe(success);
          successes[Math.floor(time / pulls)] += Number(success);
          if (++time === trials) later = next(successes, record).player(random, record);
        },
      };
    },
    simulator: (prior, record) => (random) => {
      const successes: number[] = [];
      let failures = 0;
      for (let arm = 0; arm < arms; arm++) {
        successes.push(pulls - prior.posterior().drawFailures(random, 0, 0, pulls));
        failures += pulls - successes[arm];
      }
      const later = next(successes, record);
      if (trials === horizon) return failures;
      const laterFailures = later.simulator!(prior, record)(random);
      record("afterLearning", laterFailures / (horizon - trials));
      return failures + laterFailures;
    },
  };
}

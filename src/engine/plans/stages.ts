import type { Player, Recorder } from "../game/player";
import type { Plan } from "../strategies/plan";

interface StagesState {
  time: number;
  /** Of each arm that is learnt from. */
  successes: number[];
  /** Of the later plan's player, once it has begun. */
  later?: unknown;
}

/** Pull each of some fresh arms equally often. Their successes then choose a plan that commits, for the rest, on fresh arms. */
export function stagesPlan(
  arms: number,
  pulls: number,
  next: (successes: number[], record: Recorder) => Plan,
): Plan<StagesState> {
  const trials = arms * pulls;
  return {
    learning: { arms, trials },
    commitsAfter: 0,
    player(tools, state = { time: 0, successes: new Array<number>(arms).fill(0) }) {
      const laterIfDue = (): Player | undefined =>
        state.time === trials ? next(state.successes, tools.record).player(tools, state.later) : undefined;
      let later = laterIfDue();
      return {
        state,
        choose: () => (later ? arms + later.choose() : Math.floor(state.time / pulls)),
        keptFailures: () => later?.keptFailures?.() ?? 0,
        stay: {
          patience: (arm) => later?.stay?.patience(arm - arms) ?? 0,
          observeMany: (arm, pulled, successes) => later!.stay!.observeMany(arm - arms, pulled, successes),
        },
        observe(arm, success) {
          if (later) return later.observe(arm - arms, success);
          state.successes[arm] += Number(success);
          state.time++;
          later = laterIfDue();
          if (later) state.later = later.state;
        },
      };
    },
    simulator(world, course) {
      const { record } = course;
      const posterior = world.prior.posterior();
      const rest = { ...world, horizon: world.horizon - trials };
      return (random) => {
        const successes: number[] = [];
        let failures = 0;
        for (let arm = 0; arm < arms; arm++) {
          successes.push(pulls - posterior.drawFailures(random, 0, 0, pulls));
          failures += pulls - successes[arm];
        }
        const later = next(successes, record);
        course.arms = course.keptFailures = 0;
        const laterFailures = rest.horizon > 0 ? later.simulator!(rest, course)(random) : 0;
        course.arms += arms;
        if (rest.horizon > 0) record("afterLearning", laterFailures / rest.horizon);
        return failures + laterFailures;
      };
    },
  };
}

import type { Random } from "../random/generator";
import type { Plan } from "./plan";

interface EpsilonState {
  /** By arm, for those that have been pulled. */
  successes: number[];
  pulls: number[];
}

/** Pull each of `arms` arms once. Then pull any of them with the chance `epsilon`, and else one with the best mean. */
export function epsilonPlan(arms: number, epsilon: number): Plan<EpsilonState> {
  return {
    arms,
    player({ random }, state = { successes: [], pulls: [] }) {
      const { successes, pulls } = state;
      const means = new Tournament(arms);
      pulls.forEach((count, arm) => means.set(arm, successes[arm] / count));
      return {
        state,
        choose() {
          if (pulls.length < arms) return pulls.length;
          return random.happens(epsilon) ? random.below(arms) : means.drawHighest(random);
        },
        observe(arm, success) {
          if (arm === pulls.length) successes[arm] = pulls[arm] = 0;
          if (success) successes[arm]++;
          means.set(arm, successes[arm] / ++pulls[arm]);
        },
      };
    },
  };
}

/** A binary tree over arms. Node i is above 2i and 2i + 1, and knows the highest value below it and how many share that. */
class Tournament {
  private readonly highest: Float64Array;
  private readonly tied: Int32Array;

  constructor(private readonly arms: number) {
    this.highest = new Float64Array(2 * arms);
    this.tied = new Int32Array(2 * arms);
  }

  set(arm: number, value: number): void {
    const { highest, tied } = this;
    let count = 1;
    for (let node = this.arms + arm; ; node >>= 1) {
      highest[node] = value;
      tied[node] = count;
      if (node === 1) return;
      const rival = highest[node ^ 1];
      if (rival >= value) {
        count = tied[node ^ 1] + (rival === value ? count : 0);
        value = rival;
      }
    }
  }

  drawHighest(random: Random): number {
    const { highest, tied } = this;
    let place = tied[1] > 1 ? random.below(tied[1]) : 0;
    let node = 1;
    while (node < this.arms) {
      node *= 2;
      const onLeft = highest[node] === highest[1] ? tied[node] : 0;
      if (place >= onLeft) {
        place -= onLeft;
        node++;
      }
    }
    return node - this.arms;
  }
}

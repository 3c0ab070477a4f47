import type { Player, Stay } from "../game/player";
import type { Random } from "../random/generator";
import type { Plan } from "../strategies/plan";
import { addArm, moveArm, settle, type Ranking } from "./ranking";

/** An arm's worth. `bonus` is the rule's function of the trials so far, and the index must not fall as it grows. */
export interface IndexRule {
  bonus(time: number): number;
  index(mean: number, pulls: number, bonus: number): number;
}

/** Pull each of `arms` arms once, then always one with the highest index, breaking ties at random. With no rule, that is the mean. */
export function indexPlan(arms: number, rule?: IndexRule): Plan<IndexState> {
  return { arms, player: ({ random }, state) => new IndexPlayer(arms, rule, random, state) };
}

export interface Records {
  time: number;
  /** By arm. */
  successes: number[];
  pulls: number[];
}

interface IndexState extends Records {
  /** Each ceiling is the index that its group will have at `validUntil`, when the bonus is `ceilingBonus`. */
  ranking: Ranking;
  validUntil: number;
  ceilingBonus: number;
  /** The trials for which the ceilings were set, and the indices since then that lower ones might have saved. */
  span: number;
  wasted: number;
}

const shortestSpan = 8;

function newState(): IndexState {
  return {
    time: 0,
    successes: [],
    pulls: [],
    ranking: [],
    validUntil: 0,
    ceilingBonus: 0,
    span: shortestSpan,
    wasted: 0,
  };
}

export class IndexPlayer implements Player<IndexState> {
  readonly stay: Stay | undefined;
  /** Where the arm last chosen is in the ranking. It only saves a search. */
  private place = 0;
  private member = 0;

  constructor(
    private readonly arms: number,
    private readonly rule: IndexRule | undefined,
    private readonly random: Random,
    readonly state: IndexState = newState(),
  ) {
    this.stay = rule ? undefined : this;
  }

  /** Brings a new player to where it would be with these records, in which every arm has been pulled. */
  having({ successes, pulls }: Records): this {
    for (let arm = 0; arm < this.arms; arm++) this.observeMany(arm, pulls[arm], successes[arm]);
    return this;
  }

  choose(): number {
    const { state, rule } = this;
    if (state.time < this.arms) return state.time;
    this.place = rule ? this.bestPlace(rule) : state.ranking.length - 1;
    const { arms } = state.ranking[this.place];
    this.member = arms.length > 1 ? this.random.below(arms.length) : 0;
    return arms[this.member];
  }

  observe(arm: number, success: boolean): void {
    this.observeMany(arm, 1, Number(success));
  }

  patience(arm: number): number {
    const { time, successes, pulls, ranking } = this.state;
    if (time < this.arms || ranking[this.place].arms.length > 1) return 0;
    // Successes only raise a mean, and s/(pulls + f) stays above its rival's until f is this.
    return this.place === 0 ? Infinity : Math.floor(successes[arm] / ranking[this.place - 1].ceiling) - pulls[arm];
  }

  observeMany(arm: number, trials: number, successes: number): void {
    const { state } = this;
    const fresh = arm === state.pulls.length;
    if (fresh) state.successes[arm] = state.pulls[arm] = 0;
    else this.locate(arm);
    state.time += trials;
    const pulls = (state.pulls[arm] += trials);
    state.successes[arm] += successes;
    const ceiling = this.indexOf(arm, state.ceilingBonus);
    // Equal means stay equal. Under a rule, only equal records are sure to.
    const key = this.rule ? (pulls * (pulls + 1)) / 2 + state.successes[arm] : 0;
    if (fresh) addArm(state.ranking, arm, ceiling, key);
    else moveArm(state.ranking, this.place, this.member, ceiling, key);
  }

  private locate(arm: number): void {
    const { ranking } = this.state;
    if (ranking[this.place]?.arms[this.member] === arm) return;
    this.place = ranking.findIndex(({ arms }) => arms.includes(arm));
    this.member = ranking[this.place].arms.indexOf(arm);
  }

  private bestPlace(rule: IndexRule): number {
    const { state } = this;
    const { ranking } = state;
    if (state.time > state.validUntil || state.wasted > ranking.length) this.resetCeilings(rule);
    const bonus = rule.bonus(state.time);
    let best = ranking.length - 1;
    let highest = this.indexOf(ranking[best].arms[0], bonus);
    let tied = ranking[best].arms.length;
    for (let place = best - 1; place >= 0 && ranking[place].ceiling >= highest; place--) {
      const { arms } = ranking[place];
      const index = this.indexOf(arms[0], bonus);
      if (index === highest) {
        if (this.random.below((tied += arms.length)) < arms.length) best = place;
        continue;
      }
      state.wasted++;
      if (index < highest) continue;
      best = place;
      highest = index;
      tied = arms.length;
    }
    return best;
  }

  /** Ceilings that last longer are set less often, but rule out fewer groups. The span keeps the two costs level. */
  private resetCeilings(rule: IndexRule): void {
    const { state } = this;
    const { ranking } = state;
    state.span = state.time > state.validUntil ? 2 * state.span : Math.max(shortestSpan, state.span >> 1);
    state.wasted = 0;
    state.validUntil = state.time + state.span;
    state.ceilingBonus = rule.bonus(state.validUntil);
    for (let place = 0; place < ranking.length; place++) {
      ranking[place].ceiling = this.indexOf(ranking[place].arms[0], state.ceilingBonus);
      settle(ranking, place);
    }
  }

  private indexOf(arm: number, bonus: number): number {
    const pulls = this.state.pulls[arm];
    const mean = this.state.successes[arm] / pulls;
    return this.rule ? this.rule.index(mean, pulls, bonus) : mean;
  }
}

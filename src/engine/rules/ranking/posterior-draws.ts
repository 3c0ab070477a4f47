import type { BetaShapes } from "../../priors/distribution";
import { betaLogit } from "../../random/beta";
import { BetaTail } from "../../random/beta-tail";
import type { Random } from "../../random/generator";
import { RareEvents } from "../../random/rare-events";

/** Its draws are logits, `squeezed`. */
export interface DrawCut {
  /** What the lowest draw is seldom above. It affects only the speed. */
  cut: number;
  /** The choices since the cut was last lowered, and the highest draw that won one of them. */
  choices: number;
  highestWinner: number;
}

export const newDrawCut = (): DrawCut => ({ cut: 0, choices: 0, highestWinner: 0 });

/** From 0 to 1 in the same order, so that JSON can hold −∞. Unlike chances, logits in the thousands stay apart. */
const squeezed = (logit: number): number => 0.5 + (0.5 * logit) / (1 + Math.abs(logit));
const unsqueezed = (share: number): number => (2 * share - 1) / (1 - Math.abs(2 * share - 1));

/** An arm that would give a candidate more often than this is simply drawn. */
const largestArea = 0.7;
const choicesPerArm = 3;
/** With no more than this, the cut stays at 0, and all are drawn. */
const fewArms = 4;

/**
 * Draws the logit of every arm's failure chance from its beta posterior, to find the lowest. Only draws below the cut are made,
 * which are few. The rest are needed only when there is none.
 */
export class PosteriorDraws {
  private arms = 0;
  private tail = new BetaTail(-Infinity);
  /** An arm's event is that it gives a candidate or, if that is certain, that it is simply drawn. */
  private candidates = new RareEvents(0);
  /** The arm that leads the choice being made, and its draw. */
  private winner = 0;
  private lowest = Infinity;
  private allows: ((arm: number) => boolean) | undefined;

  constructor(
    private readonly shapes: BetaShapes,
    private readonly random: Random,
    /** By arm. Arms past their end have no record. */
    private readonly records: { successes: number[]; failures: number[] },
    private readonly state: DrawCut,
  ) {
    this.setCut(state.cut);
  }

  /** It is −1 if no arm is allowed. */
  lowestArm(allows?: (arm: number) => boolean): number {
    const { cut } = this.tail;
    this.allows = allows;
    this.winner = -1;
    this.lowest = Infinity;
    if (cut > -Infinity) this.drawCandidates();
    if (this.lowest >= cut) this.drawOthers();
    if (this.arms > fewArms && this.winner >= 0) this.adjustCut();
    return this.winner;
  }

  /** That arm's record has changed. */
  update(arm: number): void {
    if (arm < this.arms) this.setChance(arm);
  }

  resize(arms: number): void {
    if (arms >= this.candidates.leaves) [this.candidates, this.arms] = [new RareEvents(arms), 0];
    while (this.arms < arms) this.setChance(this.arms++);
    while (this.arms > arms) this.candidates.setChance(--this.arms, 0);
  }

  private drawCandidates(): void {
    const { candidates, random, tail } = this;
    for (let arm = candidates.next(random, 0); arm >= 0; arm = candidates.next(random, arm + 1)) {
      const [a, b] = [this.failureShape(arm), this.successShape(arm)];
      this.compare(arm, candidates.isCertain(arm) ? betaLogit(random, a, b) : tail.draw(random, a, b));
    }
  }

  /** The arms that are so far known only to be above the cut. */
  private drawOthers(): void {
    for (let arm = 0; arm < this.arms; arm++) {
      if (this.candidates.isCertain(arm)) continue;
      let draw: number;
      do draw = betaLogit(this.random, this.failureShape(arm), this.successShape(arm));
      while (draw < this.tail.cut);
      this.compare(arm, draw);
    }
  }

  private compare(arm: number, draw: number): void {
    if ((draw >= this.lowest && this.winner >= 0) || (this.allows && !this.allows(arm))) return;
    this.winner = arm;
    this.lowest = draw;
  }

  /** It is the highest of the recent winners, so a round of all the arms is needed once in several times as many trials. */
  private adjustCut(): void {
    const { state } = this;
    const winner = squeezed(this.lowest);
    state.highestWinner = Math.max(state.highestWinner, winner);
    if (winner > state.cut) this.setCut(winner);
    if (++state.choices < choicesPerArm * this.arms) return;
    this.setCut(state.highestWinner);
    state.choices = state.highestWinner = 0;
  }

  private setCut(cut: number): void {
    const logit = unsqueezed((this.state.cut = cut));
    if (logit === this.tail.cut) return;
    this.tail = new BetaTail(logit);
    for (let arm = 0; arm < this.arms; arm++) this.setChance(arm);
  }

  private setChance(arm: number): void {
    const area = this.tail.area(this.failureShape(arm), this.successShape(arm));
    this.candidates.setChance(arm, area > largestArea ? 1 : area);
  }

  private failureShape(arm: number): number {
    return this.shapes.b + (this.records.failures[arm] ?? 0);
  }

  private successShape(arm: number): number {
    return this.shapes.a + (this.records.successes[arm] ?? 0);
  }
}

import type { Shapes } from "../priors/distribution";
import { beta } from "../random/beta";
import { BetaTail } from "../random/beta-tail";
import type { Random } from "../random/generator";
import { RareEvents } from "../random/rare-events";

export interface DrawCut {
  /** A failure chance that the lowest draw is seldom above. It affects only the speed. */
  cut: number;
  /** The choices since the cut was last lowered, and the highest draw that won one of them. */
  choices: number;
  highestWinner: number;
}

export const newDrawCut = (): DrawCut => ({ cut: 0, choices: 0, highestWinner: 0 });

/** An arm that would give a candidate more often than this is simply drawn. */
const largestArea = 0.7;
const choicesPerArm = 3;
/** With no more than this, the cut stays at 0, and all are drawn. */
const fewArms = 4;

/**
 * Draws every arm's failure chance from its beta posterior, to find the lowest. Only draws below the cut are made,
 * which are few. The rest are needed only when there is none.
 */
export class PosteriorDraws {
  private tail: BetaTail;
  /** That an arm gives a candidate or, if certain, is simply drawn. */
  private candidates: RareEvents;
  /** Of the choice being made. */
  private winner = 0;
  private lowest = Infinity;
  private tied = 0;

  constructor(
    private arms: number,
    private readonly shapes: Shapes,
    private readonly random: Random,
    /** By arm. Arms past their end have no record. */
    private readonly records: { successes: number[]; failures: number[] },
    private readonly state: DrawCut,
  ) {
    this.candidates = new RareEvents(arms);
    this.tail = new BetaTail(0);
    this.setCut(state.cut);
  }

  lowestArm(): number {
    const { state } = this;
    this.lowest = Infinity;
    if (state.cut > 0) this.drawCandidates();
    if (this.lowest >= state.cut) this.drawOthers();
    if (this.arms > fewArms) this.adjustCut();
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
      this.compare(arm, candidates.isCertain(arm) ? beta(random, a, b) : tail.draw(random, a, b, this.lowest));
    }
  }

  /** The arms that are so far known only to be above the cut. */
  private drawOthers(): void {
    for (let arm = 0; arm < this.arms; arm++) {
      if (this.candidates.isCertain(arm)) continue;
      let draw: number;
      do draw = beta(this.random, this.failureShape(arm), this.successShape(arm));
      while (draw < this.state.cut);
      this.compare(arm, draw);
    }
  }

  private compare(arm: number, draw: number): void {
    if (draw > this.lowest || draw === Infinity) return;
    // Tiny shapes give draws of exactly 0 or 1.
    this.tied = draw < this.lowest ? 1 : this.tied + 1;
    if (this.tied === 1 || this.random.below(this.tied) === 0) this.winner = arm;
    this.lowest = draw;
  }

  /** It is the highest of the recent winners, so a round of all the arms is needed once in several times as many trials. */
  private adjustCut(): void {
    const { state } = this;
    state.highestWinner = Math.max(state.highestWinner, this.lowest);
    if (this.lowest > state.cut) this.setCut(this.lowest);
    if (++state.choices < choicesPerArm * this.arms) return;
    this.setCut(state.highestWinner);
    state.choices = state.highestWinner = 0;
  }

  private setCut(cut: number): void {
    if (cut === this.tail.cut) return;
    this.tail = new BetaTail((this.state.cut = cut));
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

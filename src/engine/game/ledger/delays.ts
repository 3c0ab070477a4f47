// How long successes and failures take to be told, learnt from all arms together (Chapelle, 2014, without the features).
import type { PastRecord } from "../player";

/** Ages are grouped in bands that start at 0, 1, 2, 3, 4, 6, 8, 12, 16… */
export const firstAgeIn = (band: number): number => (band < 2 ? band : (2 + (band & 1)) * 2 ** ((band >> 1) - 1));

/** By band of age, how the latest trials that reached it have left it. */
export interface DelayCounts {
  succeeded: number[];
  failed: number[];
  outlasted: number[];
}

/** A band goes by about this many trials, so that it follows a change in the traffic. */
const remembered = 4096;
/** These bands span the last two doublings of age. */
const oldestBands = 5;
/** Shares are multiples of this, so that sums of them are exact. */
const grain = 1 / 1024;

/** Kaplan and Meier's estimate, with success and failure as competing ends. */
export class Delays {
  /** By band, the chance that a trial which has reached it ends as a success. */
  private readonly successChances: number[] = [];
  private readonly failureChances: number[] = [];
  /** The mean band of a success. */
  private usualBand = 0;

  constructor(private readonly counts: DelayCounts) {}

  reach(band: number): void {
    const { succeeded, failed, outlasted } = this.counts;
    while (outlasted.length <= band) for (const column of [succeeded, failed, outlasted]) column.push(0);
  }

  count(band: number, how: keyof DelayCounts): void {
    this.counts[how][band]++;
  }

  /** Fades the counts that have grown large, and works out what `presume` goes by. */
  review(): void {
    const { succeeded, failed, outlasted } = this.counts;
    let success = this.successBeyond();
    let failure = 1 - success;
    let bandSum = success * outlasted.length;
    for (let band = outlasted.length - 1; band >= 0; band--) {
      // One more trial is taken to have outlasted each band, so that no silence is impossible.
      const all = succeeded[band] + failed[band] + outlasted[band] + 1;
      bandSum = (succeeded[band] * band + (outlasted[band] + 1) * bandSum) / all;
      success = this.successChances[band] = (succeeded[band] + (outlasted[band] + 1) * success) / all;
      failure = this.failureChances[band] = (failed[band] + (outlasted[band] + 1) * failure) / all;
      if (all > 2 * remembered) for (const column of [succeeded, failed, outlasted]) column[band] *= remembered / all;
    }
    this.usualBand = bandSum / success;
  }

  /** How many trials later the one kind of outcome is told than the other, on average. It is 0 until both have come. */
  gap(): number {
    const { succeeded, failed, outlasted } = this.counts;
    const [success, failure] = [succeeded, failed].map((ended) => {
      let reaching = 1;
      let share = 0;
      let ages = 0;
      outlasted.forEach((count, band) => {
        const all = succeeded[band] + failed[band] + count + 1;
        share += (reaching * ended[band]) / all;
        ages += (reaching * ended[band] * firstAgeIn(band)) / all;
        reaching *= (count + 1) / all;
      });
      return ages / share;
    });
    return Math.abs(failure - success) || 0;
  }

  /**
   * How much of a failure it is worth that a trial is still awaited in this band, on an arm with this record. A share of
   * a success is negative. Where both kinds are equally slow it is 0. An arm whose successes come in a later band than
   * usual, `ownBand` on average, is given that much longer.
   */
  presume(reached: number, ownBand: number, { successes, failures }: PastRecord): number {
    const { successChances, failureChances } = this;
    const band = Math.max(0, reached - Math.max(0, Math.floor(ownBand - this.usualBand)));
    const ifSuccess = successChances[band] / successChances[0];
    const ifFailure = failureChances[band] / failureChances[0];
    // An arm with a short record is taken to be like all of them together.
    const succeeding = successes + 2 * successChances[0];
    const failing = failures + 2 * failureChances[0];
    const slower = ifFailure > ifSuccess ? failing : succeeding;
    const share = (slower * (ifFailure - ifSuccess)) / (failing * ifFailure + succeeding * ifSuccess);
    return Math.round(share / grain) * grain || 0;
  }

  /**
   * The chance of success for a trial that is older than any that has finished. It is like the oldest that did. With
   * none of those it has failed, unless no success has come at all, as those may be the slow kind.
   */
  private successBeyond(): number {
    const { succeeded, failed } = this.counts;
    let successes = 0;
    let failures = 0;
    for (let band = Math.max(0, failed.length - oldestBands); band < failed.length; band++) {
      successes += succeeded[band];
      failures += failed[band];
    }
    return succeeded.some(Boolean) ? successes / (successes + failures + 1) : 1;
  }
}

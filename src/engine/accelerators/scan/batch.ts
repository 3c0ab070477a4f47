import { binomial } from "../../random/binomial";
import { heads } from "../../random/bits";
import type { Random } from "../../random/generator";
import type { RunSampler } from "./runs";

/** The first runs of many arms as a histogram, with their order not yet drawn. */
export class Batch {
  arms = 0;
  /** The trials that its arms take, if each is played until it fails. */
  trials = 0;
  longest = 0;
  private readonly runs: number[] = [];
  private readonly counts: number[] = [];
  private size = 0;

  /** One binomial for each common length of run, and one draw for each of the few arms that outlast those. */
  fill(random: Random, sampler: RunSampler, arms: number): void {
    this.clear();
    const { hazard } = sampler.law;
    let run = 0;
    for (; run < hazard.length && arms * hazard[run] >= 3; run++) {
      const failing = binomial(random, arms, hazard[run]);
      this.add(run, failing);
      arms -= failing;
    }
    for (; arms > 0; arms--) this.add(sampler.draw(random, run), 1);
  }

  /** Moves the arms that come first into `earlier`. A random order is a fair coin for each arm, again and again. */
  split(random: Random, earlier: Batch): void {
    const size = this.size;
    this.clear();
    earlier.clear();
    for (let i = 0; i < size; i++) {
      const run = this.runs[i];
      const count = this.counts[i];
      const early = heads(random, count);
      earlier.add(run, early);
      this.add(run, count - early);
    }
  }

  private clear(): void {
    this.size = this.arms = this.trials = this.longest = 0;
  }

  private add(run: number, count: number): void {
    if (count === 0) return;
    this.runs[this.size] = run;
    this.counts[this.size++] = count;
    this.arms += count;
    this.trials += count * (run + 1);
    if (run > this.longest) this.longest = run;
  }
}

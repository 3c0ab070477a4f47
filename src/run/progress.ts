import type { Clock } from "./clock";

export interface Progress {
  /** The share of the work that is done. */
  done: number;
  /** Null until the run has gone on long enough to tell. */
  secondsLeft: number | null;
}

export class ProgressMeter {
  private readonly started: number;
  private total = 0;
  private done = 0;

  constructor(
    private readonly clock: Clock,
    private readonly report: (progress: Progress) => void = () => {},
  ) {
    this.started = clock.now();
  }

  expect(work: number): void {
    this.total += work;
  }

  advance(work: number): void {
    if (work === 0) return;
    this.done += work;
    const done = Math.min(1, this.done / this.total);
    const seconds = (this.clock.now() - this.started) / 1000;
    this.report({ done, secondsLeft: seconds > 1 ? (seconds * (1 - done)) / done : null });
  }
}

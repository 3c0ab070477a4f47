export interface Progress {
  /** From 0 to 1. */
  done: number;
  /** Null until the run has gone on long enough to tell. */
  secondsLeft: number | null;
}

export class ProgressMeter {
  private readonly started = performance.now();
  private total = 0;
  private done = 0;

  constructor(private readonly report: (progress: Progress) => void = () => {}) {}

  expect(work: number): void {
    this.total += work;
  }

  advance(work: number): void {
    if (work === 0) return;
    this.done += work;
    const done = Math.min(1, this.done / this.total);
    const seconds = (performance.now() - this.started) / 1000;
    this.report({ done, secondsLeft: seconds > 1 ? (seconds * (1 - done)) / done : null });
  }
}

import { setTimeout as sleep } from "node:timers/promises";
import { range } from "d3-array";
import { rowsPerMessage, type ToPanel } from "../../report/protocol";
import { hasAnswer } from "../../report/rates";
import type { LastRun } from "./notebook";

/** Resolves once the window has the message. Waiting for that keeps a slow window from being buried. */
export type Post = (message: ToPanel) => Promise<unknown>;

/** In milliseconds: time for the panel to draw, and for more changes to gather. */
const rest = 200;

/** Sends one run's rows to the panel: each once, in slices, and again whenever it changes. */
export class Delivery {
  private sentRows = 0;
  private sentPrevious = 0;
  private readonly changed = new Set<number>();
  private answered: boolean;
  private sending = false;
  private stopped = false;
  private resting = new AbortController();

  constructor(
    private readonly run: Pick<LastRun, "result" | "previous">,
    running: boolean,
    private readonly post: Post,
  ) {
    this.answered = !running || run.result.rows.some(hasAnswer);
    void this.send();
  }

  rowChanged(index: number): void {
    if (index < this.sentRows) this.changed.add(index);
    if (!this.answered && hasAnswer(this.run.result.rows[index])) {
      this.answered = true;
      this.resting.abort();
    }
    void this.send();
  }

  stop(): void {
    this.stopped = true;
  }

  private async send(): Promise<void> {
    if (this.sending) return;
    this.sending = true;
    // The first rate is seldom far off, and would have to wait while a table of blanks was drawn.
    if (!this.answered && this.sentRows === 0) await this.rest();
    while (!this.stopped && (this.changed.size > 0 || this.hasUnsent)) {
      const first = this.sentRows === 0;
      await Promise.all([...this.slices()].map(this.post));
      if (first || (!this.hasUnsent && this.changed.size < rowsPerMessage)) await this.rest();
    }
    this.sending = false;
  }

  private get hasUnsent(): boolean {
    return this.sentRows < this.run.result.rows.length || this.sentPrevious < this.run.previous.length;
  }

  /** Some changed rows and some that were never sent, so that neither kind waits for the other. */
  private *slices(): Generator<ToPanel> {
    const { result, previous } = this.run;
    const changed = [...this.changed].slice(0, rowsPerMessage);
    for (const index of changed) this.changed.delete(index);
    const unsent = range(this.sentRows, Math.min(result.rows.length, this.sentRows + rowsPerMessage));
    this.sentRows += unsent.length;
    for (const indices of [changed, unsent]) {
      if (indices.length > 0)
        yield { type: "rows", rows: indices.map((index) => ({ index, row: result.rows[index] })) };
    }
    if (unsent.length > 0 || !this.hasUnsent) return;
    const rows = previous.slice(this.sentPrevious, this.sentPrevious + rowsPerMessage);
    this.sentPrevious += rows.length;
    yield { type: "previousRows", rows };
  }

  /** The first rate cuts it short. */
  private async rest(): Promise<void> {
    await sleep(rest, undefined, { signal: this.resting.signal }).catch(() => (this.resting = new AbortController()));
  }
}

// When things happen. Every delay of the editor stands here.
import type { Clock } from "../../run/clock";

/** In milliseconds. */
export const delays = {
  /** After a keystroke or a file's event, before the service hears of it. A question sends it at once. */
  typing: 150,
  /** Making the panel's page keeps the window busy for long, so an inline result that will be seen goes first. */
  panelAfterInline: 400,
  /** Once the panel is up, it answers a click first. */
  inlineAfterPanel: 400,
  /** Between drawings during a run: of the panel's rows at the least, of its charts, of progress, of inline results. */
  rows: 200,
  charts: 500,
  progress: 300,
  inline: 1000,
  /** VS Code sends a comment thread's properties to the window this long after the last of them was set. */
  commentThread: 100,
  /** Finished rows gather for this long before they are stored. */
  store: 300,
  /** A run outlives its experiment by this much, so that cutting and pasting or moving a file does not end it. */
  orphanedRun: 1500,
  /** Between looks at the files during a run, as a watcher does not see every way in which one can go. */
  fileCheck: 1000,
  /** Before a long run is timed, so that a number is not timed at each of its digits. */
  pilot: 500,
  /** Before a worker is started ahead of need, when that no longer competes with drawing. */
  spareWorker: 1000,
};

/** Does things later, and each only once however often it is asked for meanwhile. */
export class Pacer {
  private readonly pending = new Map<unknown, { due: number; callOff(): void }>();

  constructor(readonly clock: Clock) {}

  /** If something of this key is due sooner, that stands instead. */
  soon(key: unknown, delay: number, action: () => void): void {
    const due = this.clock.now() + delay;
    if ((this.pending.get(key)?.due ?? Infinity) <= due) return;
    this.callOff(key);
    const callOff = this.clock.after(delay, () => {
      this.pending.delete(key);
      action();
    });
    this.pending.set(key, { due, callOff });
  }

  now(key: unknown, action: () => void): void {
    this.callOff(key);
    action();
  }

  callOff(key: unknown): void {
    this.pending.get(key)?.callOff();
    this.pending.delete(key);
  }

  close(): void {
    for (const key of this.pending.keys()) this.callOff(key);
  }
}

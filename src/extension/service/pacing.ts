// When things happen. Every delay of the editor stands here.
import type { Clock } from "../../run/clock";

/** Every delay is in milliseconds. */
export const delays = {
  /** The service hears of a keystroke or a file's event this much later. A question sends it at once. */
  typing: 150,
  /** Making the panel's page keeps the window busy for long, so an inline result that will be seen goes first. */
  panelAfterInline: 400,
  /** Once the panel is up, it answers a click first. */
  inlineAfterPanel: 400,
  /** During a run, at least this long passes between drawings of rows, charts, progress and inline results. */
  rows: 200,
  charts: 500,
  progress: 300,
  inline: 1000,
  /** VS Code sends a comment thread's properties to the window this long after the last of them was set. */
  commentThread: 100,
  /** A run outlives its experiment by this much, so that cutting and pasting or moving a file does not end it. */
  orphanedRun: 1500,
  /** During a run the files are looked at this often, as a watcher does not see every way in which one can go. */
  fileCheck: 1000,
  /** A long run is timed this long after an edit, so that a number is not timed at each of its digits. */
  pilot: 500,
  /** A spare worker is started this much later, when that no longer competes with drawing. */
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

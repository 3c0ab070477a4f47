import type { Player } from "./player";
import type { World } from "./world";

/** Holds the outcomes of one replicate back, until the world's delays and batches let them be told. */
export class LateOutcomes {
  /** The trials made, those that have had time to be told whatever their outcome, and those that have if it is the quick kind. */
  private sent = 0;
  private told = 0;
  private toldIfQuick = 0;
  /** A ring of the trials that may be untold, each as twice its arm, plus 1 for a success. */
  private readonly ring: Int32Array;
  private readonly longer: number;
  private readonly shorter: number;
  /** The quick kind of outcome: 1 for a success. */
  private readonly quick: number;
  private readonly batch: number;
  private leftInBatch: number;

  constructor({ delay, failureDelay, batch, horizon }: World) {
    this.longer = Math.max(delay, failureDelay);
    this.shorter = Math.min(delay, failureDelay);
    this.quick = Number(delay < failureDelay);
    this.batch = this.leftInBatch = batch;
    this.ring = new Int32Array(Math.min(this.longer + batch, horizon));
  }

  /** The most trials that are in flight when an arm is chosen. */
  get mostAwaited(): number {
    return this.longer + this.batch - 1;
  }

  /** Takes the outcome of the trial just made, and tells the listener those that are now due, in the order of their trials. */
  send(arm: number, success: boolean, listener: Pick<Player, "observe">): void {
    const { ring, quick } = this;
    ring[this.sent++ % ring.length] = 2 * arm + Number(success);
    if (--this.leftInBatch > 0) return;
    this.leftInBatch = this.batch;
    while (this.told < this.sent - this.longer) {
      const trial = ring[this.told++ % ring.length];
      if (this.told > this.toldIfQuick || (trial & 1) !== quick)
        listener.observe(trial >> 1, (trial & 1) === 1, this.told);
    }
    this.toldIfQuick = Math.max(this.toldIfQuick, this.told);
    while (this.toldIfQuick < this.sent - this.shorter) {
      const trial = ring[this.toldIfQuick++ % ring.length];
      if ((trial & 1) === quick) listener.observe(trial >> 1, quick === 1, this.toldIfQuick);
    }
  }
}

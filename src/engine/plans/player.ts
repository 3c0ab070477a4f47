/** Plays a strategy one trial at a time: `choose`, pull that arm, `observe`, and again. */
export interface Player {
  /** The arm to pull. Arms count from 0 in order of first use, so the next unused number is a fresh arm. */
  choose(): number;
  /** The outcome of the arm just chosen. */
  observe(success: boolean): void;
}

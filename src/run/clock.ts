/** Time, handed in so that tests can move it themselves. Times are in milliseconds. */
export interface Clock {
  now(): number;
  /** Returns a function that calls it off. */
  after(delay: number, action: () => void): () => void;
}

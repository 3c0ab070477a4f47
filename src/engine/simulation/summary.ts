export interface Simulated {
  mean: number;
  /** Null for a single replicate, as is the standard deviation. */
  standardError: number | null;
  /** 95%. It leans towards the long tail, so it is not symmetric about the mean. */
  interval: [number, number];
  standardDeviation: number | null;
  replicates: number;
}

/**
 * Whether a search through arms all but surely ends before the horizon, by Chernoff's bound. Its failures are then plain
 * expectations. An arm takes at most `longest` trials, and ends the search with the chance `ending`. `trials` is
 * E[an arm's trials; it does not end the search].
 */
export function endsInTime(
  horizon: number,
  longest: number,
  ending: number,
  trials: number,
  mostArms = Infinity,
): boolean {
  const tilt = 120 / horizon;
  const growth = (trials * Math.expm1(tilt * longest)) / longest - ending;
  return (growth > 0 ? mostArms * growth : 0) + tilt * longest < 60;
}

/** Chan and Hu's lower confidence bound L on an arm's failure chance, at a given horizon. */
export function confidenceBound(horizon: number): (successes: number, failures: number) => number {
  const c = Math.max(1, Math.log(Math.log(horizon)));
  return (successes, failures) => {
    const pulls = successes + failures;
    const x = failures / pulls;
    return Math.max(x / c, x - c * Math.sqrt((x * (1 - x)) / pulls));
  };
}

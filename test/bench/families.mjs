// Every strategy on every family of priors.
import { beta, engine, everyStrategy, geometricMean, print, rounded, scratchFile, timeReplicates } from "./support.mjs";

// All are beta(2, 2) or very near it, so that strategies have the same work to do on each.
const quantile = (level) => 0.5 + Math.sin(Math.asin(2 * level - 1) / 3);
const rates = Array.from({ length: 1000 }, (_, i) => quantile((i + 0.5) / 1000));
const families = {
  density: { type: "density", pdf: "p * (1 - p)" },
  mixture: { type: "mixture", components: [beta(2, 3), beta(3, 2)].map((prior) => ({ weight: 1, prior })) },
  data: { type: "data", file: scratchFile("rates.csv", ["rate", ...rates].join("\n")) },
};

export function benchFamilies() {
  for (const prior of [beta(2, 2), ...Object.values(families)]) {
    for (const strategy of everyStrategy) timeReplicates({ prior, horizon: 50, strategy }, 3000);
  }
  for (const horizon of [1000, 30_000]) {
    const rows = {};
    for (const strategy of everyStrategy.filter(({ type }) => horizon === 1000 || type !== "optimal-non-recalling")) {
      const { effort } = engine.strategies.find(({ type }) => type === strategy.type);
      const replicates = Math.max(2, Math.min(10_000, Math.round(2e8 / effort(horizon, strategy))));
      const time = (prior) => timeReplicates({ prior, horizon, strategy }, replicates).nanoseconds;
      const onBeta = time(beta(2, 2));
      const ratios = Object.entries(families).map(([name, prior]) => [name, rounded(time(prior) / onBeta)]);
      rows[strategy.type] = { replicates, "µs on a beta": rounded(onBeta / 1000), ...Object.fromEntries(ratios) };
    }
    const means = Object.keys(families).map((name) => [
      name,
      rounded(geometricMean(Object.values(rows).map((row) => row[name]))),
    ]);
    print(`Time per replicate at n = ${horizon}, and on other priors as a multiple of that (target 2)`, {
      ...rows,
      "geometric mean": Object.fromEntries(means),
    });
  }
}

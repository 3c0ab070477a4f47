// One thread against the C baseline, cell by cell and in turn, so that both meet the same noise.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import {
  beta,
  geometricMean,
  nameOf,
  paperPriors,
  paperStrategies,
  print,
  rounded,
  scratch,
  timeReplicates,
} from "./support.mjs";

const baseline = join(scratch, "baseline");

function speedUp({ prior, horizon, strategy }, replicates) {
  const ours = timeReplicates({ prior, horizon, strategy }, replicates);
  // C has no set-up to spread, so about 20 million trials are enough to time it.
  const theirReplicates = Math.max(100, Math.min(replicates, Math.round(2e7 / horizon)));
  const words = [strategy.type ?? strategy, prior.a, prior.b, horizon, theirReplicates, ...Object.values(ours.values)];
  const [mean, , nanoseconds] = execFileSync(baseline, words.map(String), { encoding: "utf8" }).split(" ").map(Number);
  const allowed = 6 * ours.standardDeviation * Math.sqrt(1 / replicates + 1 / theirReplicates);
  if (!(Math.abs(mean - ours.mean) <= allowed))
    throw new Error(`${words.join(" ")}: C gives ${mean}, and we give ${ours.mean}.`);
  return nanoseconds / ours.nanoseconds;
}

function compare(title, strategies, horizons, replicates) {
  const all = strategies.map((strategy) =>
    paperPriors.flatMap((prior) => horizons.map((horizon) => speedUp({ prior, horizon, strategy }, replicates))),
  );
  const summary = (ratios) => ({
    "geometric mean": rounded(geometricMean(ratios)),
    least: rounded(Math.min(...ratios)),
    most: rounded(Math.max(...ratios)),
  });
  print(`Times as fast as C: ${title}, ${replicates.toLocaleString("en-US")} replicates a row`, {
    ...Object.fromEntries(strategies.map((strategy, i) => [nameOf(strategy), summary(all[i])])),
    all: summary(all.flat()),
  });
}

export function benchAgainstC() {
  execFileSync("cc", ["-O3", "-march=native", "test/bench/baseline.c", "-o", baseline, "-lm"], { stdio: "inherit" });
  const grid = Array.from({ length: 10 }, (_, i) => 100 * (i + 1));
  const others = [
    { type: "beta-rate", rate: 0.1 },
    "i-i",
    { type: "k-failure", k: 2 },
    { type: "k-failure", k: 5 },
    "two-target",
    "cbt",
  ];
  // Compilation is paid once in a process, not once in a row, so it is left to the command line's figures.
  for (const strategy of [...paperStrategies, ...others]) {
    for (const prior of [beta(0.7, 1.5), beta(4, 1), beta(0.6, 0.4)]) {
      for (const horizon of [150, 5000]) timeReplicates({ prior, horizon, strategy }, 20_000);
    }
  }
  compare("the paper's grid (target 10, and no cell under 1)", paperStrategies, grid, 10_000);
  compare("the paper's grid", paperStrategies, grid, 100_000);
  compare("n = 10⁶ (target 100)", paperStrategies.slice(0, 3), [1e6], 10_000);
  compare("other strategies at n = 100, 300 and 1,000 (target 2)", others, [100, 300, 1000], 10_000);
  compare("other strategies at n = 30,000", others, [30_000], 10_000);
}

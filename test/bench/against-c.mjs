// One thread against the C baseline, cell by cell and in turn, so that both meet the same noise.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import {
  beta,
  engine,
  geometricMean,
  nameOf,
  paperPriors,
  paperStrategies,
  print,
  rounded,
  scratch,
  timeReplicates,
} from "./support.mjs";

function compile(name) {
  const program = join(scratch, name);
  execFileSync("cc", ["-O3", "-march=native", `test/bench/${name}.c`, "-o", program, "-lm"], { stdio: "inherit" });
  return program;
}

function speedUp(baseline, question, replicates, theirReplicates) {
  const { prior, horizon, strategy } = question;
  const ours = timeReplicates(question, replicates);
  const words = [strategy.type ?? strategy, prior.a, prior.b, horizon, theirReplicates, ...Object.values(ours.values)];
  const [mean, , nanoseconds] = execFileSync(baseline, words.map(String), { encoding: "utf8" }).split(" ").map(Number);
  const allowed = 6 * ours.standardDeviation * Math.sqrt(1 / replicates + 1 / theirReplicates);
  if (!(Math.abs(mean - ours.mean) <= allowed))
    throw new Error(`${words.join(" ")}: C gives ${mean}, and we give ${ours.mean}.`);
  return nanoseconds / ours.nanoseconds;
}

/** `ratiosOf` gives a strategy's cells. */
function printRatios(title, strategies, ratiosOf) {
  const all = strategies.map(ratiosOf);
  const summary = (ratios) => ({
    "geometric mean": rounded(geometricMean(ratios)),
    least: rounded(Math.min(...ratios)),
    most: rounded(Math.max(...ratios)),
  });
  print(`Times as fast as C: ${title}`, {
    ...Object.fromEntries(strategies.map((strategy, i) => [nameOf(strategy), summary(all[i])])),
    all: summary(all.flat()),
  });
}

/** Compilation is paid once in a process, not once in a row, so it is left to the command line's figures. */
function warmUp(strategy) {
  for (const prior of [beta(0.7, 1.5), beta(4, 1), beta(0.6, 0.4)]) {
    for (const horizon of [150, 5000]) timeReplicates({ prior, horizon, strategy }, 20_000);
  }
}

/** The engine keeps the tables of only its last few priors, so the next rows build theirs again. */
function forgetPriors() {
  for (let a = 100; a < 150; a++) engine.worldOf(engine.jobOf({ prior: beta(a, 1), horizon: 1, strategy: "i-i" }));
}

export function benchAgainstC() {
  const baseline = compile("baseline");
  const compare = (title, strategies, horizons, replicates, priors = paperPriors) =>
    printRatios(`${title}, ${replicates.toLocaleString("en-US")} replicates a row`, strategies, (strategy) => {
      // Node drops compiled code that has long lain idle.
      warmUp(strategy);
      return priors.flatMap((prior) =>
        horizons.map((horizon) => {
          // C has no set-up to spread, so about 20 million trials are enough to time it.
          const theirReplicates = Math.max(100, Math.min(replicates, Math.round(2e7 / horizon)));
          return speedUp(baseline, { prior, horizon, strategy }, replicates, theirReplicates);
        }),
      );
    });
  const grid = Array.from({ length: 10 }, (_, i) => 100 * (i + 1));
  const others = [
    { type: "beta-rate", rate: 0.1 },
    "i-i",
    { type: "k-failure", k: 2 },
    { type: "k-failure", k: 5 },
    "two-target",
    "cbt",
  ];
  [...paperStrategies, ...others].forEach(warmUp);
  compare("the paper's grid (target 10, and no cell under 1)", paperStrategies, grid, 10_000);
  compare("the paper's grid", paperStrategies, grid, 100_000);
  compare("n = 10⁶ (target 100)", paperStrategies.slice(0, 3), [1e6], 10_000);
  compare("other strategies at n = 100, 300 and 1,000 (target 2, but for i-i)", others, [100, 300, 1000], 10_000);
  forgetPriors();
  compare("i-i on the paper's grid (target 1)", ["i-i"], grid, 10_000);
  compare("other strategies at n = 30,000", others, [30_000], 10_000);
  const lowRates = [beta(2, 100), beta(1, 20), beta(1, 1000)];
  compare(
    "other strategies where successes are rare, at n = 1,000 and 30,000",
    others,
    [1000, 30_000],
    10_000,
    lowRates,
  );
}

/** Trials that take about a tenth of a second: ours, and C's on one arm. */
const rankingTrials = { greedy: [4e6, 3e7], ucb1: [2e6, 3e7], thompson: [2e5, 2e6] };

export function benchRanking() {
  const baseline = compile("ranking");
  const types = Object.keys(rankingTrials);
  // The others are played too, so that the compiler has seen as many kinds of player as in a real run.
  for (const strategy of [...types, "ucb-f", "m-run", "cbt", "empirical-cbt"]) {
    for (const prior of [beta(0.7, 1.5), beta(4, 1), beta(0.6, 0.4)]) {
      for (const arms of [undefined, 40]) timeReplicates({ prior, horizon: 2000, strategy, arms }, 100);
    }
  }
  const sizes = [1000, 10_000].flatMap((horizon) => [30, 100].map((subsample) => ({ horizon, subsample })));
  for (const pool of [false, true]) {
    const title = `30 and 100 arms ${pool ? "in a pool" : "of endless ones"}, n = 1,000 and 10,000`;
    printRatios(`${title} (target 2, and no cell under 1)`, types, (type) =>
      paperPriors.flatMap((prior) =>
        sizes.map(({ horizon, subsample }) => {
          const question = { prior, horizon, strategy: { type, subsample }, arms: pool ? subsample : undefined };
          const [ours, theirs] = rankingTrials[type];
          return speedUp(baseline, question, ours / horizon, Math.ceil(theirs / horizon / subsample));
        }),
      ),
    );
  }
}

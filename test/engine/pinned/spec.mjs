// Every built-in strategy under every condition that it takes.
const beta = (a, b) => ({ type: "beta", a, b });
const file = { type: "data", file: "back-ends.csv", columns: { trials: "requests", failures: "errors" } };

const ranking = [
  "round-robin",
  "gittins",
  "empirical-gittins",
  "greedy",
  "epsilon-greedy",
  "ucb1",
  "kl-ucb",
  "thompson",
  "ucb-f",
];
const adapting = ["gittins", "empirical-gittins", "thompson"].map((type) => ({ type, adapt: true }));
const oneArm = [
  ...["k-failure", "m-run", "non-recalling-m-run", "n-learning", "i-i", "two-target", "cbt", "empirical-cbt"],
  { type: "k-failure", k: 3 },
  { type: "beta-rate", rate: 0.15 },
  { type: "threshold", successes: "5 * f" },
];
const testing = ["ab-test", "successive-halving"];
const late = [...oneArm, "optimal-non-recalling", ...ranking, ...adapting];
const all = [...late, "empirical-non-recalling-m-run"];

const worlds = {
  endless: { strategies: all },
  "long, in several blocks": {
    horizon: 20_000,
    replicates: 24,
    prior: beta(2, 3),
    exact: false,
    strategies: [...oneArm, ...ranking],
  },
  pool: { arms: 6, strategies: all },
  delay: { delay: 7, strategies: late },
  "delay and batch in a pool": { arms: 6, delay: 2, batch: 10, strategies: late },
  breaks: { arms: 6, breakRate: 0.01, strategies: all },
  "a file's arms": { prior: file, arms: "data", strategies: all },
  "warm start": { prior: file, arms: "data", warmStart: true, strategies: [...ranking, ...adapting] },
  "no horizon": { arms: 6, strategies: ranking.map((type) => ({ type, assumedHorizon: "unknown" })) },
};

/** Worlds and strategies that the last release lacks. */
const newWorlds = {
  "slow failures": { arms: 6, delay: 1, failureDelay: 20, strategies: late },
  tests: { arms: 6, strategies: testing },
  "late tests": { delay: 3, batch: 5, strategies: testing },
  "large batches": {
    arms: 6,
    batch: 1000,
    delay: 300,
    horizon: 5000,
    strategies: ["gittins", "empirical-gittins", "thompson", ...testing],
  },
  "new arms": {
    prior: file,
    arms: "data",
    warmStart: true,
    newArms: 4,
    pick: true,
    strategies: ["gittins", "thompson"],
  },
};

const specOf = (worlds) => ({
  experiments: Object.entries(worlds).map(([name, world]) => ({
    name,
    prior: beta(2, 1),
    horizon: 150,
    replicates: 400,
    fitInterval: false,
    ...world,
  })),
});

export const releasedSpec = specOf(worlds);
export const spec = specOf({ ...worlds, ...newWorlds });

/** Powers and logarithms may differ in their last bits between versions of Node. */
const rounded = (value) => (value === null ? null : Number(value.toPrecision(9)));

export const pinnedOf = ({ simulated, exact, lowerBound }) =>
  [simulated.mean, simulated.standardError, exact, lowerBound].map(rounded);

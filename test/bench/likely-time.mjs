// The time that `check` foretells, against the time that `run` then takes.
import { execFileSync } from "node:child_process";
import { beta, milliseconds, print, rounded, scratchFile } from "./support.mjs";

const lines = Array.from({ length: 3000 }, (_, i) => `${50 + (i % 97)},${Math.floor(40 * ((i * 0.618034) % 1) ** 2)}`);
const fitted = { type: "data", fit: "beta", file: scratchFile("arms.csv", ["trials,failures", ...lines].join("\n")) };

const experiments = {
  thompson: { horizon: 1e5, strategies: ["thompson"], replicates: 300 },
  "thompson, few long replicates": { prior: beta(2, 100), horizon: 4e6, strategies: ["thompson"], replicates: 6 },
  "gittins, low rates": { prior: beta(2, 100), horizon: 2e6, strategies: ["gittins"], replicates: 1000 },
  "1-failure at 1e10": { horizon: 1e10, strategies: ["k-failure"], replicates: 250 },
  "a precision": { prior: beta(3, 2), horizon: 20_000, strategies: ["cbt", "two-target"], precision: 4e-5 },
  "a pool": { horizon: 5000, arms: 20, strategies: ["ucb1", "kl-ucb", "m-run", "greedy"], replicates: 8000 },
  tuning: { prior: beta(2, 30), horizon: [4000, 6000], strategies: ["optimal-non-recalling"] },
  bounds: { horizon: { from: 2000, to: 3000, step: 25 }, strategies: ["m-run"], replicates: 0 },
  "fit intervals": { prior: fitted, horizon: [1000, 5000], strategies: ["gittins", "m-run", "cbt"] },
  "a sweep": {
    prior: [beta(1, 3), beta(0.5, 0.5)],
    horizon: [300, 3000, 30_000],
    strategies: ["i-i", "empirical-cbt", "epsilon-greedy", { type: "k-failure", k: { from: 1, to: 20, step: 1 } }],
    replicates: 3000,
  },
  "late outcomes": { horizon: 30_000, delay: 10, strategies: ["gittins", "ucb1", "cbt"], replicates: 700 },
  breaks: {
    prior: beta(3, 1),
    horizon: 3e5,
    breakRate: 1e-4,
    strategies: ["empirical-gittins", "m-run"],
    replicates: 600,
  },
  "a warm start": {
    prior: fitted,
    arms: "data",
    warmStart: true,
    horizon: 500,
    strategies: ["gittins", "thompson"],
    replicates: 2000,
    fitInterval: false,
  },
  "three arms at 1e7": { horizon: 1e7, arms: 3, strategies: ["gittins", "empirical-gittins"], replicates: 500 },
  "rare successes": { prior: beta(0.3, 300), horizon: 3e6, strategies: ["empirical-gittins", "cbt"], replicates: 100 },
  "a density": {
    prior: { type: "density", pdf: "p * (1 - p) ^ 3" },
    horizon: 2e5,
    strategies: [{ type: "m-run", m: "best" }, "n-learning", "two-target"],
  },
};

const unitSeconds = { second: 1, minute: 60, hour: 3600, day: 86_400 };

export function benchLikelyTime(some = experiments) {
  const rows = {};
  for (const [name, experiment] of Object.entries(some)) {
    const spec = JSON.stringify({ experiments: [{ prior: beta(1, 1), ...experiment }] });
    const file = scratchFile("timed.bandit.json", spec);
    let printed;
    const secondsOf = (command) =>
      milliseconds(() => (printed = execFileSync(process.execPath, ["dist/cli.js", command, file]))) / 1000;
    const check = secondsOf("check");
    const [, count, unit] = /about (\d+) ([a-z]+?)s?\b/.exec(printed) ?? [];
    const [foretold, run] = [count * unitSeconds[unit], secondsOf("run")];
    rows[name] = { check: rounded(check), foretold: foretold || "short", run: rounded(run) };
    if (foretold) rows[name].ratio = rounded(foretold / run);
  }
  print(
    "Seconds foretold and taken (target: a ratio from 1/3 to 3, and short means that under 10 were foretold)",
    rows,
  );
}

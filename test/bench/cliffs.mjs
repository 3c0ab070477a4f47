// Looks for priors and pools on which a strategy is many times slower than it is on ordinary ones.
import { beta, engine, everyStrategy, print, rounded } from "./support.mjs";

const worlds = {
  ordinary: { prior: beta(1, 1) },
  "low rates": { prior: beta(2, 100) },
  "high rates": { prior: beta(100, 2) },
  "tiny shapes": { prior: beta(0.001, 0.001) },
  "tiny a": { prior: beta(0.001, 1) },
  "all dead": { prior: { type: "discrete", values: [0] } },
  "3 arms": { prior: beta(1, 1), arms: 3 },
  "1,000 arms": { prior: beta(1, 1), arms: 1000 },
  "1e7 arms": { prior: beta(1, 1), arms: 1e7 },
};

function cpuMilliseconds(work) {
  const started = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(started);
  return (user + system) / 1000;
}

/** Microseconds of a replicate, in the later half of so many milliseconds, when tables are mostly built. */
function replicateTime(job, milliseconds) {
  const replicates = new engine.Replicates(engine.worldOf(job), engine.planOf(job, engine.tuneOrThrow(job)));
  const random = new engine.Random(1);
  for (let count = 1, total = 0; ; count *= 2) {
    const time = cpuMilliseconds(() => replicates.tally(random, count));
    if ((total += time) > milliseconds) return (1000 * time) / count;
  }
}

export function benchCliffs(horizons = [1000, 100_000], strategies = everyStrategy, milliseconds = 300) {
  for (const horizon of horizons) {
    const rows = {};
    for (const strategy of strategies) {
      if (strategy.type === "optimal-non-recalling" && horizon > 1000) continue;
      const jobs = Object.values(worlds).map(({ prior, arms }) => engine.jobOf({ prior, horizon, strategy }, { arms }));
      const times = jobs.map((job) => replicateTime(job, milliseconds));
      rows[strategy.type] = {
        model: rounded(engine.replicateWork(jobs[0]) / 1000),
        ...Object.fromEntries(Object.keys(worlds).map((name, index) => [name, rounded(times[index])])),
      };
    }
    print(`Microseconds of a replicate at n = ${horizon}`, rows);
  }
}

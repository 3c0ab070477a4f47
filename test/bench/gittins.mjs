// How soon gittins is ready, a replicate of it against one of thompson in C, and its long runs.
// Then how empirical-gittins fares on priors that are no beta.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { needles, randomPriors, unknownPriors } from "../engine/unknown-priors.mjs";
import { beta, engine, print, rounded, scratch, timeReplicates } from "./support.mjs";

const priors = {
  uniform: beta(1, 1),
  "beta(1, 3)": beta(1, 3),
  "beta(2, 100)": beta(2, 100),
  "a quarter dead": {
    type: "mixture",
    components: [
      { weight: 1, prior: beta(0.01, 50) },
      { weight: 3, prior: beta(40, 4) },
    ],
  },
};

const byPrior = (figuresOf) =>
  Object.fromEntries(Object.entries(priors).map(([name, prior]) => [name, figuresOf(prior)]));

export function benchGittins() {
  // This comes first, while no table has been started.
  print(
    "Milliseconds for the first replicate of gittins at n = 1,000 (target 300)",
    byPrior((prior) => rounded(timeReplicates({ prior, horizon: 1000, strategy: "gittins" }, 1).nanoseconds / 1e6)),
  );

  const baseline = join(scratch, "ranking");
  execFileSync("cc", ["-O3", "-march=native", "test/bench/ranking.c", "-o", baseline, "-lm"], { stdio: "inherit" });
  const speedUp = (prior, horizon, arms) => {
    const words = ["thompson", prior.a, prior.b, horizon, 1e5 / horizon, arms ?? Math.ceil(Math.sqrt(horizon))];
    const theirs = Number(execFileSync(baseline, words.map(String), { encoding: "utf8" }).split(" ")[2]);
    return rounded(theirs / timeReplicates({ prior, horizon, strategy: "gittins", arms }, 1e7 / horizon).nanoseconds);
  };
  const speedUps = (prior) => ({
    "n = 1,000": speedUp(prior, 1000),
    "on 30 arms": speedUp(prior, 1000, 30),
    "n = 10,000": speedUp(prior, 10_000),
    "on 100 arms": speedUp(prior, 10_000, 100),
  });
  print("Times as fast as thompson in C (target 10)", {
    uniform: speedUps(priors.uniform),
    "beta(2, 100)": speedUps(priors["beta(2, 100)"]),
  });

  const firstSeconds = (prior, arms) =>
    rounded(timeReplicates({ prior, horizon: 1e7, strategy: "gittins", arms }, 1).nanoseconds / 1e9);
  print(
    "Seconds for the first replicate of gittins at n = 10,000,000",
    byPrior((prior) => ({ "endless arms": firstSeconds(prior), "then on 3 arms": firstSeconds(prior, 3) })),
  );

  for (const horizon of [1e5, 1e6]) {
    print(
      `1,000 replicates of gittins at n = ${horizon.toLocaleString("en-US")} (target 60 s)`,
      byPrior((prior) => {
        const ours = timeReplicates({ prior, horizon, strategy: "gittins" }, 1000);
        const cbt = timeReplicates({ prior, horizon, strategy: "cbt" }, 1000);
        const figures = ({ mean, standardDeviation }) =>
          `${mean.toPrecision(4)} ± ${(standardDeviation / Math.sqrt(1000)).toPrecision(1)}`;
        return { seconds: rounded(ours.nanoseconds / 1e6), rate: figures(ours), "rate of cbt": figures(cbt) };
      }),
    );
  }
}

/** Rivals meet the same arms. The longer a game, the fewer replicates it gets. */
function rateOf(strategy, { arms, ...setting }) {
  const job = engine.jobOf({ ...setting, strategy }, { arms });
  const replicates = new engine.Replicates(
    engine.worldOf(job),
    engine.planOf(job, engine.tuneOrThrow(job)),
    [1, 2, 3, 4],
  );
  return engine.summarise(replicates.tally(new engine.Random(1), Math.ceil(1e5 / setting.horizon ** 0.7))).mean;
}

/** The rate of empirical-gittins, and by how much of the rarer outcome it is worse than the better of its rivals. */
function againstRivals(setting) {
  const ours = rateOf("empirical-gittins", setting);
  const theirs = Math.min(rateOf("greedy", setting), rateOf("thompson", setting));
  return `${ours.toFixed(4)}, ${((100 * (ours - theirs)) / Math.min(theirs, 1 - theirs)).toFixed(1)}%`;
}

export function benchSettling() {
  const named = Object.values(unknownPriors).flatMap(Object.entries);
  const drawn = randomPriors(new engine.Random(1), 12).map((prior, place) => [`random ${place + 1}`, prior]);
  const table = (priors, figureOf, horizons = [1e3, 1e4, 1e5]) =>
    Object.fromEntries(
      priors.map(([name, prior]) => [
        name,
        Object.fromEntries(horizons.map((horizon) => [`n = ${horizon}`, figureOf({ prior, horizon })])),
      ]),
    );
  for (const arms of [undefined, 20, 200, 5000]) {
    print(
      `empirical-gittins on ${arms ?? "endless"} arms: its rate, and its excess over greedy or thompson (target 5%)`,
      table([...named, ...drawn], (setting) => againstRivals({ ...setting, arms }), arms && [1e3, 1e4]),
    );
  }
  const strategies = ["empirical-gittins", "gittins", "greedy"];
  print(
    `A rare perfect arm: the rates of ${strategies.join(", ")}`,
    table(Object.entries(needles), (setting) => strategies.map((each) => rateOf(each, setting).toFixed(3)).join(", ")),
  );
}

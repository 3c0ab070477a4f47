// A month of daily batches on 500 adverts, a batch at a time and trial by trial.
import { beta, engine, print, rounded } from "./support.mjs";

function milliseconds(strategy, batch, replicates, isStepped) {
  const question = { prior: beta(4, 196), horizon: 1, strategy };
  const job = { ...engine.jobOf(question, { arms: 500 }), horizon: 30 * batch, batch };
  const plan = engine.planOf(job, engine.tuneOrThrow(job));
  const stepped = (tools) => {
    const player = plan.player(tools);
    return { choose: () => player.choose(), observe: (arm, success) => player.observe(arm, success) };
  };
  const all = new engine.Replicates(engine.worldOf(job), isStepped ? { player: stepped } : plan);
  // Tables of indices are filled by a row's first replicates.
  if (!isStepped) all.tally(new engine.Random(1), replicates);
  const started = process.cpuUsage();
  all.tally(new engine.Random(2), replicates);
  const { user, system } = process.cpuUsage(started);
  return rounded((user + system) / 1000 / replicates);
}

export function benchBatches() {
  const rows = ["gittins", "empirical-gittins", "thompson", "round-robin", "ab-test"].map((strategy) => [
    strategy,
    {
      "batches of 10⁵": milliseconds(strategy, 1e5, 20),
      "the same, trial by trial": milliseconds(strategy, 1e5, 1, true),
      "batches of 10⁷": milliseconds(strategy, 1e7, 20),
    },
  ]);
  print("Milliseconds for a replicate of 30 batches on 500 arms", Object.fromEntries(rows));
}

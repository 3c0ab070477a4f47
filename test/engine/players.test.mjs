import { expect, test } from "vitest";
import { Random } from "../../src/engine/random/generator";
import { planOf, tuneOrThrow } from "../../src/engine/rows/tuning";
import { strategies } from "../../src/engine/strategies/catalogue";
import { jobOf } from "../../src/library/question";
import { judgeRandom } from "./judge.mjs";
import { uniform } from "./support.mjs";

const required = { "beta-rate": { rate: 0.15 }, threshold: { successes: "5 * f" } };
const builtIn = strategies.filter(({ runsUserCode }) => !runsUserCode).map(({ type }) => type);

/** The arms that a player pulls, when `between` may replace it after each trial. */
function armsPulled(job, seed, between) {
  const plan = planOf(job, tuneOrThrow(job));
  const tools = { random: new Random(seed), record() {} };
  const [random, chances] = [judgeRandom(seed), []];
  let player = plan.player(tools);
  return Array.from({ length: job.horizon }, () => {
    const arm = player.choose();
    player.observe(arm, random() < (chances[arm] ??= random()));
    player = between(player, (state) => plan.player(tools, state));
    return arm;
  });
}

test.each(builtIn)("%s goes on in just the same way from its state as JSON", (type) => {
  for (const [seed, arms] of [undefined, undefined, 4, 15].entries()) {
    const job = jobOf({ prior: uniform, horizon: 300, strategy: { type, ...required[type] } }, { arms });
    const restored = armsPulled(job, seed, ({ state }, resume) => resume(JSON.parse(JSON.stringify(state))));
    expect(restored).toEqual(armsPulled(job, seed, (player) => player));
  }
});

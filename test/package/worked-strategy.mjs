// Uses the strategy of docs/architecture.md everywhere that a strategy can be used. It is bundled with that file.
import { worldOf } from "../../src/engine/game/world";
import { Random } from "../../src/engine/random/generator";
import { planOf, tuneOrThrow } from "../../src/engine/rows/tuning";
import { Replicates } from "../../src/engine/simulation/replicates";
import { readOrThrow } from "../../src/library/specs";
import { createPlayer, restorePlayer } from "../../src/player";
import { snippetOf, tunedPlayerOf } from "../../src/run/snippet";

const rowOf = (keys) =>
  readOrThrow(
    { experiments: [{ prior: "uniform", horizon: 400, strategies: ["hopeful"], ...keys }] },
    { directory: "examples" },
  ).experiments[0].cases[0];

function rateOf(keys) {
  const { job } = rowOf(keys);
  return new Replicates(worldOf(job), planOf(job, tuneOrThrow(job))).tally(new Random(1), 200).mean;
}

const armsOf = (player) =>
  Array.from({ length: 50 }, () => {
    const { id, arm } = player.start();
    player.finish(id, arm === "good");
    return arm;
  });

const player = createPlayer({ arms: ["good", "bad", "worse"], strategy: "hopeful", seed: 1 });
armsOf(player);
const prior = { type: "data", file: "back-ends.csv", columns: { trials: "requests", failures: "errors" } };
const worlds = [{}, { arms: 8 }, { delay: 5 }, { failureDelay: 20 }, { batch: 10 }, { breakRate: 0.001 }];

console.log(
  JSON.stringify({
    rates: worlds.map(rateOf),
    warmRate: rateOf({ prior, arms: "data", warmStart: true }),
    restored: armsOf(restorePlayer(player.save())),
    original: armsOf(player),
    snippet: snippetOf(rowOf({}), tunedPlayerOf(rowOf({}).job)),
  }),
);

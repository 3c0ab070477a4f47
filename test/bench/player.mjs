// The entry manyarms/player, as it ships.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { createPlayer, restorePlayer } from "../../dist/player.mjs";
import { engine, print, rounded } from "./support.mjs";

const [trials, inFlight] = [300_000, 8];
const poolSizes = [30, 1000, 100_000];

function cpuMicroseconds(work) {
  const started = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(started);
  return user + system;
}

/** On arms from the uniform prior. With `past`, each starts with a record of 20 trials. */
function play(count, { past, ...options }) {
  const random = new engine.Random(count);
  const chances = Array.from({ length: count }, () => random.uniform());
  const arms = chances.map((_, arm) => String(arm));
  const recordOf = (chance) => ({ successes: Math.round(20 * chance), failures: 20 - Math.round(20 * chance) });
  const records = past ? Object.fromEntries(chances.map(recordOf).entries()) : {};
  const player = createPlayer({ arms, records, seed: 1, ...options });
  const started = [];
  const taken = cpuMicroseconds(() => {
    for (let trial = 0; trial < trials; trial++) {
      if (started.push(player.start()) < inFlight) continue;
      const { id, arm } = started.shift();
      player.finish(id, random.happens(chances[Number(arm)]));
    }
  });
  return { player, microseconds: rounded(taken / trials) };
}

const byPool = (figureOf) => Object.fromEntries(poolSizes.map((count) => [`${count} arms`, figureOf(count)]));

export function benchPlayer() {
  const setups = {
    default: {},
    "default, with past records": { past: true },
    gittins: { strategy: "gittins" },
    thompson: { strategy: "thompson" },
    "kl-ucb": { strategy: "kl-ucb" },
  };
  const rows = Object.entries(setups).map(([name, setup]) => [
    name,
    byPool((count) => play(count, setup).microseconds),
  ]);
  print(`Microseconds for a start and a finish, over a player's first ${trials} trials`, Object.fromEntries(rows));

  const saved = (count) => {
    const text = JSON.stringify(play(count, { past: true }).player.save());
    return {
      bytes: text.length,
      "ms to restore": rounded(cpuMicroseconds(() => restorePlayer(JSON.parse(text))) / 1000),
    };
  };
  print("Saved state, with a record for every arm", byPool(saved));

  const bundle = readFileSync("dist/player.mjs");
  print("Bytes in the bundle", { minified: bundle.length, gzipped: gzipSync(bundle).length });
}

// Runs the parts of the benchmark that are named on the command line, or all of them.
import { cpus } from "node:os";

const parts = {
  c: async () => (await import("./against-c.mjs")).benchAgainstC(),
  ranking: async () => (await import("./against-c.mjs")).benchRanking(),
  gittins: async () => (await import("./gittins.mjs")).benchGittins(),
  settling: async () => (await import("./gittins.mjs")).benchSettling(),
  families: async () => (await import("./families.mjs")).benchFamilies(),
  exact: async () => (await import("./exact.mjs")).benchExact(),
  pairing: async () => (await import("./pairing.mjs")).benchPairing(),
  player: async () => (await import("./player.mjs")).benchPlayer(),
  traffic: async () => (await import("./traffic.mjs")).benchTraffic(),
  batches: async () => (await import("./batches.mjs")).benchBatches(),
  runs: async () => (await import("./runs.mjs")).benchRuns(),
  times: async () => (await import("./likely-time.mjs")).benchLikelyTime(),
  cliffs: async () => (await import("./cliffs.mjs")).benchCliffs(),
  editor: async () => (await import("./editor.mjs")).benchEditor(),
};

console.log(`Node ${process.version} on ${cpus().length} × ${cpus()[0].model}`);
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts)) await parts[name]();

// How many times fewer replicates tell two simulated rivals apart because they meet the same arms.
import { differenceInterval, runSpec } from "manyarms";
import { beta, geometricMean, print, rounded } from "./support.mjs";

const links = { type: "data", file: "links.csv", columns: { trials: "sent", failures: "lost" } };
const settings = {
  "Endless arms, uniform": { prior: beta(1, 1) },
  "Endless arms, beta(2, 20)": { prior: beta(2, 20) },
  "A pool of 30, beta(2, 2)": { prior: beta(2, 2), arms: 30 },
  "A pool of 5, beta(2, 2)": { prior: beta(2, 2), arms: 5 },
  "The 40 links of the example": { prior: links, arms: "data" },
};
const strategies = ["gittins", "empirical-gittins", "empirical-cbt", "greedy", "ucb1", "thompson"];

const width = (one, other) => differenceInterval(one, other).reduce((low, high) => high - low);
const unpaired = (row) => ({ ...row, simulated: { ...row.simulated, batchMeans: undefined } });

export async function benchPairing() {
  const table = {};
  for (const [name, setting] of Object.entries(settings)) {
    const experiment = { ...setting, horizon: 1000, strategies, replicates: 3200 };
    const { rows } = (await runSpec({ experiments: [experiment] }, { directory: "examples" })).experiments[0];
    const savings = rows.flatMap((one, place) =>
      rows.slice(0, place).map((other) => (width(unpaired(one), unpaired(other)) / width(one, other)) ** 2),
    );
    const [least, most] = [Math.min(...savings), Math.max(...savings)].map(rounded);
    table[name] = { "geometric mean": rounded(geometricMean(savings)), least, most };
  }
  print("Times fewer replicates for the same interval of a difference, over 15 pairs at n = 1,000", table);
}

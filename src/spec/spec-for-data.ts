import type { DataDescription } from "../engine/priors/description";
import { oneLineJson } from "../text/json";
import { writtenKeys } from "./csv/columns";
import type { Draft } from "./csv/draft";
import type { Files, Spec } from "./experiment";
import { readSpec } from "./read";

/** The trials that one row of a first run may play one by one, which keeps it to a second or so. */
const trialsPerRow = 3e6;

/** A data file, read as the prior of an experiment. It is not fitted, so counts that no fit would take are no problem. */
export function readData(keys: { file: string } & Partial<Draft>, files: Files): Spec {
  const probe = { prior: { type: "data", ...keys, fit: "empirical" }, horizon: 1, strategies: ["round-robin"] };
  return readSpec(JSON.stringify({ experiments: [probe] }), files);
}

/** A spec that compares strategies on a CSV file. If the file has problems, it is left to the editor to show them. */
export function specForData(file: string, draft: Draft, files: Files): string {
  const prior = { type: "data", file, ...draft };
  const data = readData({ file, ...draft }, files).experiments[0].cases[0]?.job.prior;
  const { horizon, replicates } = sizeFor(data as DataDescription | undefined);
  return `{
  "experiments": [
    {
      "name": ${JSON.stringify(`The arms of ${file}`)},
      "prior": {
        ${writtenKeys(prior).join(",\n        ")}
      },
      // Play these very arms. Remove this line for an endless supply of arms like them.
      "arms": "data",
      // How many trials you will have. Put your own number here.
      "horizon": ${oneLineJson([horizon / 10, (3 * horizon) / 10, horizon])},
      "strategies": [
        "gittins", // Weigh every arm's record against the trials left
        "cbt", // Move on once an arm is surely not good enough
        "k-failure", // Move on at each failure
        "round-robin" // Every arm in turn
      ],
      "replicates": ${replicates}
    }
  ]
}
`;
}

/** A horizon long enough to see each arm's rarer outcome ten times, so that there is something to learn. */
function sizeFor(data: DataDescription | undefined): { horizon: number; replicates: number } {
  const rates = data?.rates ?? [0.5];
  const mean = rates.reduce((sum, rate) => sum + rate, 0) / rates.length;
  const wanted = (10 * rates.length) / Math.min(mean, 1 - mean);
  const horizon = 10 ** Math.min(5, Math.max(3, Math.ceil(Math.log10(wanted))));
  return { horizon, replicates: Math.min(1000, Math.max(100, trialsPerRow / horizon)) };
}

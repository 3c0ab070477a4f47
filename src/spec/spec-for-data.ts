import { sum } from "d3-array";
import { clamp } from "../engine/numerics/rounding";
import { canBeFitted } from "../engine/priors/data";
import type { DataDescription } from "../engine/priors/description";
import { oneLineJson } from "../text/json";
import { writtenKeys } from "./csv/columns";
import type { Draft } from "./csv/draft";
import type { Files, Spec } from "./experiment";
import { readSpec } from "./read";
import { joined } from "./wording";

/** The trials that one row of a first run may play one by one, which keeps it to a second or so. */
const trialsPerRow = 3e6;
/** A batch costs a visit to every arm, so such visits are held to about this, which keeps a run to about ten seconds. */
const armBatches = 7e5;

/** A data file, read as the prior of an experiment. It is not fitted, so counts that no fit would take are no problem. */
export function readData(keys: { file: string } & Partial<Draft>, files: Files): Spec {
  const probe = { prior: { type: "data", ...keys, fit: "empirical" }, horizon: 1, strategies: ["round-robin"] };
  return readSpec(JSON.stringify({ experiments: [probe] }), files);
}

/** A spec about the arms of a CSV file. If the file has problems, it is left to the editor to show them. */
export function specForData(file: string, draft: Draft, files: Files): string {
  const data = readData({ file, ...draft }, files).experiments[0].cases[0]?.job.prior as DataDescription | undefined;
  const isFitted = data?.trials && !draft.fit && canBeFitted(data);
  const keys = { type: "data", file, ...draft, ...(data?.trials && !isFitted && { fit: "empirical" }) };
  const prior = `{\n        ${writtenKeys(keys).join(",\n        ")}\n      }`;
  const name = JSON.stringify(`The arms of ${file}`);
  return isFitted ? specFromRecords(name, prior, data) : specFromScratch(name, prior, data);
}

/** Each horizon, in batches, and each number of new arms, as a share of the file's, is a row. Many arms can afford few. */
function questionsFor(arms: number): { batches: number[]; newShares: number[] } {
  if (arms <= 1000) return { batches: [3, 10, 30], newShares: [0, 1, 3] };
  return { batches: arms <= 10_000 ? [3, 10] : [3], newShares: [0, 0.5] };
}

/** Some batches that go on from the file's records. */
function specFromRecords(name: string, prior: string, { rates, trials }: DataDescription): string {
  const roughly = (count: number): number => Number(count.toPrecision(1));
  const batch = clamp(roughly(sum(trials!) / 10), 100, 1e8);
  const { batches, newShares } = questionsFor(rates.length);
  const newArms = newShares.map((share) => share * roughly(Math.max(5, rates.length)));
  const horizons = batches.map((count) => count * batch);
  const replicates = clamp(roughly(armBatches / (rates.length + 20) / (sum(batches) + 10)), 4, 1000);
  const size = `// These keep a first run short. "exact" adds a bound on all strategies, and more replicates give surer figures.
      "exact": false,
      "fitInterval": false,
      "replicates": ${replicates}`;
  return `{
  "experiments": [
    {
      "name": ${name},
      "prior": ${prior},
      // Play these very arms, and go on from their records.
      "arms": "data",
      "warmStart": true,
      // The trials between two looks at the results, such as a day's. This is a guess: put your own number here.
      "batch": ${batch},
      // The trials to come: ${joined(batches.map(String), "and")} such batches.
      "horizon": ${oneLineJson(horizons.length > 1 ? horizons : horizons[0])},
      "strategies": [
        "gittins", // Split each batch as the Arms view does
        "thompson", // Split it by each arm's chance of being best
        "ab-test" // Split whole batches evenly for a tenth of the trials, then keep the leader
      ],
      // Say how often the arm that leads at the end is the best one.
      "pick": true,
      ${size}
    },
    {
      "name": "Are new arms worth trying?",
      "prior": ${prior},
      "arms": "data",
      "warmStart": true,
      // So many untried arms, like the file's, join them.
      "newArms": ${oneLineJson(newArms)},
      "batch": ${batch},
      "horizon": ${horizons.at(-1)},
      "strategies": ["gittins"],
      ${size}
    }
  ]
}
`;
}

/** Without a fit, each arm's rate is taken as it is, and all that can be asked is which strategy finds the best. */
function specFromScratch(name: string, prior: string, data: DataDescription | undefined): string {
  const { horizon, replicates } = sizeFor(data);
  return `{
  "experiments": [
    {
      "name": ${name},
      "prior": ${prior},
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
  const mean = sum(rates) / rates.length;
  const wanted = (10 * rates.length) / Math.min(mean, 1 - mean);
  const horizon = 10 ** Math.min(5, Math.max(3, Math.ceil(Math.log10(wanted))));
  return { horizon, replicates: Math.min(1000, Math.max(100, trialsPerRow / horizon)) };
}

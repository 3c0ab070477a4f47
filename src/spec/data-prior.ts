import { perObject } from "../engine/numerics/memoise";
import type { DataDescription } from "../engine/priors/description";
import { oneLineJson } from "../text/json";
import type { Attempt } from "./csv/attempts";
import { type DataQuery, writtenKeys } from "./csv/columns";
import { complaintsAbout } from "./csv/complaints";
import { askForTrials, readDataFile } from "./csv/data-file";
import { setKey } from "./edits";
import type { Reading } from "./reading";
import type { CatalogueEntry } from "./catalogue-entry";
import { shortened } from "./wording";

type Fit = DataDescription["fit"];

/** All that was made of one file with one query. */
interface FileReading extends Attempt {
  descriptions: Partial<Record<Fit, DataDescription>>;
}

// An editor reads the spec at every keystroke, and is handed the same bytes for as long as a file is unchanged.
const readingsOf = perObject<Uint8Array, Map<string, FileReading>>(() => new Map());

export function readDataPrior(
  values: Partial<DataQuery & { file: string; fit: Fit }>,
  { node, nodes }: CatalogueEntry,
  reading: Reading,
): { description: DataDescription; notes: string[]; armNames: string[] } | undefined {
  const { file = "", fit: writtenFit, columns = {}, where, totals, runningTotals } = values;
  const query = { columns, where, totals, runningTotals };
  const key = JSON.stringify(query);
  const read = reading.readFile(file, nodes.file!, key, (bytes) => ({ bytes, ...remembered(bytes, key, query) }));
  if (!read) return;
  const { bytes, arms, complaints, descriptions } = read;
  const complain = complaintsAbout(file, nodes.file!, reading, ({ keys, meaning }) => ({
    title: `${meaning}: ${shortened(writtenKeys(keys).join(", "), 150)}`,
    edits: Object.entries(keys).flatMap(([name, value]) => setKey(reading.text, node, name, oneLineJson(value)).edits),
  }));
  for (const { line, message, ...more } of complaints) complain(line, message, more);
  if (!arms) return;
  const { names, rates, trials, perfectLine, notes } = arms;
  if (perfectLine && writtenFit !== "empirical") return askForTrials(bytes, query, perfectLine, complain);
  const fit = writtenFit ?? (trials ? "mixture" : "empirical");
  descriptions[fit] ??= { type: "data", fit, rates, ...(trials && { trials }) };
  return {
    description: descriptions[fit],
    armNames: names,
    notes: notes.map((note) => `${shortened(file, 200)}: ${note}`),
  };
}

function remembered(bytes: Uint8Array, key: string, query: DataQuery): FileReading {
  const byQuery = readingsOf(bytes);
  if (!byQuery.has(key)) byQuery.set(key, { ...readDataFile(bytes, query), descriptions: {} });
  return byQuery.get(key)!;
}

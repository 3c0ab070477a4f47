import { perObject } from "../engine/numerics/memoise";
import type { DataDescription } from "../engine/priors/description";
import { type MeasuredArms, readArms } from "./csv/arms";
import type { Columns } from "./csv/columns";
import { type Complain, complaintsAbout, mostComplaints } from "./csv/complaints";
import { askForTrials } from "./csv/proposals";
import { oneLineJson } from "../text/json";
import { setKey } from "./edits";
import type { Reading } from "./reading";
import type { CatalogueEntry } from "./settings";
import { shortened } from "./wording";

type Fit = DataDescription["fit"];

interface DataKeys {
  file?: string;
  columns?: Columns;
  fit?: Fit;
}

/** All that was made of one file with one `columns`. */
interface FileReading {
  arms?: MeasuredArms;
  complaints: Parameters<Complain>[];
  descriptions: Partial<Record<Fit, DataDescription>>;
}

// An editor reads the spec at every keystroke, and is handed the same bytes for as long as a file is unchanged.
const readingsOf = perObject<Uint8Array, Map<string, FileReading>>(() => new Map());

export function readDataPrior(
  { file = "", columns = {}, fit: writtenFit }: DataKeys,
  { node, nodes }: CatalogueEntry,
  reading: Reading,
): { description: DataDescription; notes: string[]; armNames: string[] } | undefined {
  const key = JSON.stringify(Object.entries(columns).sort());
  const read = reading.readFile(file, nodes.file!, key, (bytes) => ({ bytes, ...remembered(bytes, key, columns) }));
  if (!read) return;
  const { bytes, arms, complaints, descriptions } = read;
  const complain = complaintsAbout(file, nodes.file!, reading, (proposal) =>
    setKey(reading.text, node, "columns", oneLineJson(proposal)),
  );
  for (const complaint of complaints) complain(...complaint);
  if (!arms) return;
  const { names, rates, trials, perfectLine, notes } = arms;
  if (perfectLine && writtenFit !== "empirical") return askForTrials(bytes, columns, perfectLine, complain);
  const fit = writtenFit ?? (trials ? "mixture" : "empirical");
  descriptions[fit] ??= { type: "data", fit, rates, ...(trials && { trials }) };
  return {
    description: descriptions[fit],
    armNames: names,
    notes: notes.map((note) => `${shortened(file, 200)}: ${note}`),
  };
}

function remembered(bytes: Uint8Array, key: string, columns: Columns): FileReading {
  const byColumns = readingsOf(bytes);
  if (!byColumns.has(key)) {
    const complaints: FileReading["complaints"] = [];
    const arms = readArms(bytes, columns, (...complaint) => {
      if (complaints.length <= mostComplaints) complaints.push(complaint);
    });
    byColumns.set(key, { arms: complaints.length === 0 ? arms : undefined, complaints, descriptions: {} });
  }
  return byColumns.get(key)!;
}

import { grouped } from "../text/numbers";

export interface Limit {
  most: number;
  of: string;
  fix: string;
}

/** What keeps reading a spec quick and small, whoever wrote it. */
export const limits = {
  characters: { most: 1_000_000, of: "characters in a spec", fix: "Use ranges, or a `data` prior, for long lists." },
  nesting: { most: 64, of: "levels of brackets in a spec", fix: "Flatten it." },
  experiments: { most: 1000, of: "experiments in a spec", fix: "Use sweeps, or split the file." },
  rows: { most: 200_000, of: "rows in a spec", fix: "Sweep fewer values, or split the file." },
  textLength: { most: 300, of: "characters in a name, label or path", fix: "Shorten it." },
  parameters: { most: 30, of: "names in `parameters`", fix: "Put the others in the expression or the module." },
  columns: { most: 100, of: "columns in a table", fix: "CSV has them all." },
  formulaLength: { most: 1000, of: "characters in an expression", fix: "Shorten it." },
  formulaDepth: { most: 100, of: "levels of operations in an expression", fix: "Simplify it." },
  curves: { most: 5, of: "curves in a chart", fix: "Put the others in another chart." },
  densities: { most: 100, of: "densities in a spec", fix: "Split the file." },
  fileBytes: { most: 300_000_000, of: "bytes in the files that a spec reads", fix: "Leave out unused columns." },
  logLines: {
    most: 5_000_000,
    of: "lines in a CSV file that is read with `arm` or `where`",
    fix: "Use a sample of them.",
  },
  tableLines: { most: 200_000, of: "lines in any other CSV file", fix: "Use a sample, or for a log, name its `arm`." },
  dataArms: { most: 200_000, of: "arms in a CSV file", fix: "Use a sample of them." },
  lineLength: { most: 100_000, of: "characters in a line of a CSV file", fix: "Put one record on each line." },
  problems: { most: 100, of: "problems listed at once", fix: "Fix these to see the rest." },
} satisfies Record<string, Limit>;

export function pastLimit({ most, of, fix }: Limit, subject = "This"): string {
  return `${subject} is past the limit of ${grouped(most)} ${of}. ${fix}`;
}

import { grouped } from "../text/numbers";

export interface Limit {
  most: number;
  of: string;
  mend: string;
}

/** What keeps reading a spec quick and small, whoever wrote it. */
export const limits = {
  characters: { most: 1_000_000, of: "characters in a spec", mend: "Use ranges, or a `data` prior, for long lists." },
  nesting: { most: 64, of: "levels of brackets in a spec", mend: "Flatten it." },
  experiments: { most: 1000, of: "experiments in a spec", mend: "Use sweeps, or split the file." },
  rows: { most: 200_000, of: "rows in a spec", mend: "Sweep fewer values, or split the file." },
  textLength: { most: 300, of: "characters in a name, label or path", mend: "Shorten it." },
  parameters: { most: 30, of: "names in `parameters`", mend: "Put the others in the expression or the module." },
  formulaLength: { most: 1000, of: "characters in an expression", mend: "Shorten it." },
  formulaDepth: { most: 100, of: "levels of operations in an expression", mend: "Simplify it." },
  densities: { most: 100, of: "densities in a spec", mend: "Split the file." },
  fileBytes: { most: 20_000_000, of: "bytes in the files that a spec reads", mend: "Leave out unused columns." },
  tableLines: { most: 200_000, of: "lines in a CSV file", mend: "Use a sample of them." },
  lineLength: { most: 100_000, of: "characters in a line of a CSV file", mend: "Put one record on each line." },
  problems: { most: 100, of: "problems listed at once", mend: "Mend these to see the rest." },
} satisfies Record<string, Limit>;

export function pastLimit({ most, of, mend }: Limit, subject = "This"): string {
  return `${subject} is past the limit of ${grouped(most)} ${of}. ${mend}`;
}

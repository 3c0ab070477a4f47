// A paper's printed figures: one on each line, matched to the row that it is about.
import type { Case } from "../experiment";
import type { Reading } from "../reading";
import type { Filled } from "../shapes/record";
import { advice, folded, joined, quoted } from "../wording";
import { grouped } from "../../text/numbers";
import { readNumbers, type WrittenNumber } from "./numbers";
import { columnOf, type Complain, complaintsAbout, readTable } from "./table";

const headers = ["prior", "series", "horizon", "figure", "value"];

/** What a line's `figure` may be, besides the name of one of its row's parameters. */
export const printableFigures = [
  ...["simulated", "estimate", "berryBound"],
  ...["c_n", "m_n", "asymptoticBerryBound", "asymptoticC_n", "meanM", "afterLearning"],
  ...["dataLines", "dataFailureRate", "fittedA", "fittedB"],
];

interface PrintedLine extends WrittenNumber {
  line: number;
  prior: string;
  series: string;
  horizon: number;
  figure: string;
}

/** Adds each figure to its case. Without cases, as when the experiment has other problems, it only checks the file. */
export function attachPrinted(
  { values, nodes }: Filled<{ file: string; replicates: number }>,
  cases: Case[] | undefined,
  reading: Reading,
): void {
  const complain = complaintsAbout(values.file!, nodes.file!, reading);
  const purpose = `the figures at ${nodes.file!.offset}`;
  const lines = reading.readFile(values.file!, nodes.file!, purpose, (bytes) => readLines(bytes, complain));
  if (!lines || !cases) return;
  const rows = new Map(cases.map((row) => [keyOf(row.heading), row]));
  const [findPrior, findSeries] = (["prior", "series"] as const).map((column) =>
    finder(`a ${column} of this experiment`, [...new Set(cases.map(({ heading }) => heading[column]))]),
  );
  const faults = reading.faults;
  for (const { line, value, rounding, horizon, ...names } of lines) {
    const fault = (message: string): undefined => complain(line, message);
    const prior = findPrior(names.prior, fault);
    const series = prior && findSeries(names.series, fault);
    const row =
      series && (rows.get(keyOf({ prior, series, horizon })) ?? fault(`no row has the horizon ${grouped(horizon)}.`));
    const figure =
      row &&
      finder("a figure of that row", [...printableFigures, ...Object.keys(row.heading.written)])(names.figure, fault);
    if (figure === "simulated" && values.replicates === undefined) {
      return fault("a simulated figure needs `replicates` beside `file`, to say how many lie behind it.");
    }
    if (row && figure) row.printed.push({ figure, value, rounding, replicates: values.replicates ?? 0 });
    // Each miss costs a search for what was meant, and only the first few are shown.
    if (reading.faults > faults + 5) return;
  }
}

function keyOf({ prior, series, horizon }: Pick<PrintedLine, "prior" | "series" | "horizon">): string {
  return `${horizon} ${prior.length} ${prior} ${series}`;
}

/** Finds a name as it is, or failing that, the only one that differs from it just in letter case and spacing. */
function finder(
  what: string,
  names: string[],
): (written: string, fault: (message: string) => undefined) => string | undefined {
  const exact = new Set(names);
  const found = new Map<string, string[]>();
  const loose = (name: string): string => folded(name.replace(/-(?=[\d.])/g, "~"));
  return (written, fault) => {
    if (exact.has(written)) return written;
    if (found.size === 0) for (const name of names) found.set(loose(name), [...(found.get(loose(name)) ?? []), name]);
    const alike = found.get(loose(written)) ?? [];
    return alike.length === 1
      ? alike[0]
      : fault(`${written ? quoted(written) : "an empty cell"} is not ${what}: ${advice(written, names)}`);
  };
}

function readLines(bytes: Uint8Array, complain: Complain): PrintedLine[] | undefined {
  const wanted = {
    matches: (names: string[]) => headers.every((header) => names.includes(header)),
    advice: `It needs ${joined(headers.map(quoted), "and")}.`,
  };
  const table = readTable(bytes, wanted, complain);
  if (!table) return;
  const [prior, series, horizon, figure, value] = headers.map((header) => columnOf(table, header, complain));
  const columns = [
    { index: horizon, bounds: { whole: true, min: 1 } },
    { index: value, bounds: {} },
  ];
  const [horizons, numbers] = readNumbers(table, columns, complain) ?? [];
  return numbers?.map((number, index) => {
    const { number: line, cells } = table.lines[index];
    const [priorName, seriesName, figureName] = [prior, series, figure].map((column) => cells[column] ?? "");
    return {
      ...number,
      line,
      prior: priorName,
      series: seriesName,
      figure: figureName,
      horizon: horizons[index].value,
    };
  });
}

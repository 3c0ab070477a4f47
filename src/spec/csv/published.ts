// A paper's printed figures: one on each line, matched to the row that it is about.
import { conditionsSuffix, sweptNumbers, withoutDefaults } from "../../engine/game/conditions";
import type { Conditions } from "../../engine/game/conditions";
import { printableFigures } from "../../figures/catalogue";
import { grouped } from "../../text/numbers";
import type { Case, Heading, PrintedFigure } from "../experiment";
import { limits } from "../limits";
import type { Reading } from "../reading";
import type { WrittenObject } from "../shapes/record";
import { advice, folded, joined, quoted } from "../wording";
import { complaintsAbout, type Complain } from "./complaints";
import { columnOf, complainOfHeader, layoutOf } from "./layout";
import type { CsvLine } from "./lines";
import { readNumbers } from "./numbers";
import { eachLineBelow, misfitOf } from "./table";

const headers = ["prior", "series", "horizon", "figure", "value"];

interface PrintedLine extends Pick<PrintedFigure, "value" | "rounding"> {
  line: number;
  prior: string;
  series: string;
  horizon: number;
  figure: string;
  /** A line has only the conditions that the file has a column for. */
  conditions: Conditions;
}

/** Adds each figure to its case. Without cases, as when the experiment has other problems, it only checks the file. */
export function attachPrinted(
  { values, nodes }: WrittenObject<{ file: string; replicates: number }>,
  cases: Case[] | undefined,
  reading: Reading,
): void {
  const complain = complaintsAbout(values.file!, nodes.file!, reading);
  const purpose = `the figures at ${nodes.file!.offset}`;
  const lines = reading.readFile(values.file!, nodes.file!, purpose, (bytes) => readLines(bytes, complain));
  if (!lines || !cases) return;
  const [{ heading: first }] = cases;
  const unsaid = sweptNumbers.find(
    ({ key }) =>
      lines.length > 0 && !(key in lines[0].conditions) && cases.some(({ heading }) => heading[key] !== first[key]),
  );
  if (unsaid) return complain(undefined, `the experiment sweeps ${quoted(unsaid.key)}. Add a column of that name.`);
  const rows = new Map(cases.map((row) => [keyOf(row.heading), row]));
  const [findPrior, findSeries] = (["prior", "series"] as const).map((column) =>
    finder(`a ${column} of this experiment`, [...new Set(cases.map(({ heading }) => heading[column]))]),
  );
  const faults = reading.faults;
  for (const { line, value, rounding, horizon, conditions, ...names } of lines) {
    const fault = (message: string): undefined => complain(line, message);
    const prior = findPrior(names.prior, fault);
    const series = prior && findSeries(names.series, fault);
    const row =
      series &&
      (rows.get(keyOf({ ...first, prior, series, horizon, ...conditions })) ??
        fault(`no row has the horizon ${grouped(horizon)}${conditionsSuffix(conditions)}.`));
    const figure =
      row &&
      finder("a figure of that row", [...printableFigures, ...Object.keys(row.heading.written)])(names.figure, fault);
    if (figure && /^(simulated|quantile\d+)$/.test(figure) && values.replicates === undefined) {
      return fault("a simulated figure needs `replicates` beside `file`, to say how many lie behind it.");
    }
    if (row && figure) row.printed.push({ figure, value, rounding, replicates: values.replicates ?? 0 });
    // Each miss costs a search for what was meant, and only the first few are shown.
    if (reading.faults > faults + 5) return;
  }
}

function keyOf({ prior, series, horizon, ...rest }: Heading): string {
  const conditions = JSON.stringify([rest.arms, withoutDefaults(rest)]);
  return `${horizon} ${conditions} ${prior.length} ${prior} ${series}`;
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
  const layout = layoutOf(bytes, (names) => headers.every((header) => names.includes(header)));
  if (!layout) return complainOfHeader(bytes, `It needs ${joined(headers.map(quoted), "and")}.`, complain);
  const [prior, series, horizon, figure, value] = headers.map((header) => columnOf(layout, header, complain));
  const lines: CsvLine[] = [];
  const complete = eachLineBelow(layout, bytes, limits.tableLines, complain, (line) => {
    if (line.comment) return;
    const misfit = misfitOf(line, layout);
    if (misfit) complain(line.number, misfit);
    else lines.push(line);
  });
  if (!complete) return;
  const given = sweptNumbers
    .map(({ key }) => ({ key, index: columnOf(layout, key, complain), bounds: { min: 0 } }))
    .filter(({ index }) => index >= 0);
  const columns = [{ index: horizon, bounds: { whole: true, min: 1 } }, { index: value, bounds: {} }, ...given].map(
    ({ index, bounds }) => ({
      header: layout.header.cells[index],
      bounds,
      cells: lines.map(({ cells }) => cells[index]),
    }),
  );
  const numbers = readNumbers(columns, layout.separator);
  const [horizons, values, ...conditions] = numbers;
  return lines.map(({ number, cells }, index) => {
    const problem = numbers.find((column) => column[index].problem)?.[index].problem;
    if (problem) complain(number, problem());
    const [priorName, seriesName, figureName] = [prior, series, figure].map((column) => cells[column] ?? "");
    return {
      value: values[index].value,
      rounding: values[index].rounding,
      line: number,
      prior: priorName,
      series: seriesName,
      figure: figureName,
      horizon: horizons[index].value,
      conditions: Object.fromEntries(given.map(({ key }, place) => [key, conditions[place][index].value])),
    };
  });
}

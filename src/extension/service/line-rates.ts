// The exact rates at the ends of a spec's lines.
import { conditionsSuffix } from "../../engine/game/conditions";
import { groupsOf } from "../../report/lists";
import { formatNumber, formatRates } from "../../report/numbers";
import { worldName } from "../../report/rates";
import type { Figures } from "../../run/rows";
import type { Case, Experiment, Measure } from "../../spec/experiment";
import type { PlacedText } from "./contract";
import type { Previews } from "./previews";
import type { TrackedSpec } from "./tracked-spec";

const maxEntries = 300;
const maxRatesOfEntry = 4;

/** An entry of `strategies`, with the rates of the rows that stand for it. */
interface Previewed {
  cases: Case[];
  figures: Figures[];
  rates: string[];
}

/** The cases of each entry of `strategies`. */
export const strategyEntries = ({ cases }: Experiment): Case[][] =>
  groupsOf(cases, ({ source }) => source.strategy.offset);

/** A sweep is stood for by its first prior and conditions and its longest horizon, so that one line compares with the next. */
export function representatives(cases: Case[]): Case[] {
  const world = worldName(cases[0].heading);
  const longest = cases.reduce((longest, { job }) => Math.max(longest, job.horizon), 0);
  return cases.filter(({ heading }) => heading.horizon === longest && worldName(heading) === world);
}

/** What to show after each line that begins a strategy. Gives up, with undefined, once the spec has changed. */
export async function lineRates(spec: TrackedSpec, previews: Previews): Promise<PlacedText[] | undefined> {
  const { document } = spec;
  const lineOf = ({ cases }: Previewed): number => document.text.lastIndexOf("\n", cases[0].source.strategy.offset);
  const placed: PlacedText[] = [];
  let left = maxEntries;
  for (const experiment of document.spec.experiments) {
    const entries: Omit<Previewed, "rates">[] = [];
    for (const cases of strategyEntries(experiment).slice(0, left)) {
      const chosen = representatives(cases).slice(0, maxRatesOfEntry);
      entries.push({ cases, figures: await Promise.all(chosen.map(({ job }) => previews.figures(job))) });
      if (spec.document !== document) return undefined;
    }
    left -= entries.length;
    // Rates are formatted together, so that they have the digits to be told apart.
    const rates = formatRates(
      entries.flatMap(({ figures }) => figures.map(({ exact }) => exact)),
      experiment.measure,
    );
    const previewed = entries.map((entry) => ({ ...entry, rates: rates.splice(0, entry.figures.length) }));
    for (const line of groupsOf(previewed, lineOf)) {
      const text = wordsFor(line, experiment.measure);
      if (text) placed.push({ span: line[0].cases[0].source.strategy, text });
    }
  }
  return placed;
}

/** A line reads "0.0747 at n = 1,000 (m = 31)" or, with several strategies, "k-failure 0.1507 · m-run 0.0747". */
function wordsFor(line: Previewed[], measure: Measure): string | undefined {
  const known = line.filter(({ figures }) => figures.some(({ exact }) => exact !== null));
  if (known.length === 0) return undefined;
  const ratesOf = ({ cases, rates }: Previewed): string =>
    rates.join(", ") + (representatives(cases).length > rates.length ? ", …" : "");
  const ending = (measure === "successes" ? " succeed" : "") + circumstances(line[0].cases);
  if (line.length > 1)
    return known.map((entry) => `${entry.cases[0].heading.family} ${ratesOf(entry)}`).join(" · ") + ending;
  const [{ cases, figures }] = line;
  const chosen = representatives(cases);
  return ratesOf(line[0]) + ending + (chosen.length === 1 ? valueChosen(chosen[0], figures[0]) : "");
}

/** The value that the text does not show, such as what "auto" came to. Several are left to the hover. */
function valueChosen({ heading }: Case, { parameters }: Figures): string {
  const values = Object.entries(parameters).flatMap(([name, value]) =>
    typeof value === "number" && value !== heading.written[name] ? `${name} = ${formatNumber(value)}` : [],
  );
  return values.length === 1 ? ` (${values[0]})` : "";
}

function circumstances(cases: Case[]): string {
  const { prior, horizon } = representatives(cases)[0].heading;
  const swept = [
    ...(cases.some(({ heading }) => heading.horizon !== horizon) ? [`n = ${formatNumber(horizon)}`] : []),
    ...(cases.some(({ heading }) => heading.prior !== prior) ? [prior] : []),
  ];
  const conditions = conditionsSuffix(cases[0].heading);
  if (cases.some(({ heading }) => conditionsSuffix(heading) !== conditions)) swept.push(conditions.slice(2));
  return swept.length > 0 ? ` at ${swept.join(", ")}` : "";
}

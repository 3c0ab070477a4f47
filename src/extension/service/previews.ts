import { LRUCache } from "lru-cache";
import type { Job } from "../../engine/job";
import { groupsOf } from "../../report/lists";
import { formatNumber, formatRate } from "../../report/numbers";
import { Consultant } from "../../run/consultant";
import { cacheKey } from "../../run/keys";
import { blankFigures } from "../../run/results";
import type { Figures } from "../../run/rows";
import type { Case } from "../../spec/experiment";
import type { PlacedText } from "./contract";
import type { SpecFile } from "./spec-file";

/** Has a worker to itself, so that these figures never wait for a run or a chart. */
export const consultant = new Consultant();

const maxEntries = 300;
const maxRatesOfEntry = 4;
const known = new LRUCache<string, Figures>({ max: 5_000 });

export async function preview(job: Job): Promise<Figures> {
  const key = cacheKey(job);
  // Saying why a row fails is left to a run.
  const figures = known.get(key) ?? (await consultant.preview(job).catch(blankFigures));
  known.set(key, figures);
  return figures;
}

/** The cases of each entry of `strategies`, in all the sound experiments. */
export function strategyEntries(file: SpecFile): Case[][] {
  const cases = file.spec.experiments.flatMap(({ cases }) => cases);
  return groupsOf(cases, ({ source }) => source.strategy.offset);
}

/** What to show after each line that begins a strategy. Gives up, with undefined, once the spec has changed. */
export async function lineRates(file: SpecFile): Promise<PlacedText[] | undefined> {
  const { spec, text } = file;
  const lineOf = ([first]: Case[]): number => text.lastIndexOf("\n", first.source.strategy.offset);
  const lines = groupsOf(strategyEntries(file).slice(0, maxEntries), lineOf);

  const rates: PlacedText[] = [];
  for (const entries of lines) {
    const words = await wordsFor(entries);
    if (file.text !== text || file.spec !== spec) return undefined;
    if (words) rates.push({ span: entries[0][0].source.strategy, text: words });
  }
  return rates;
}

/** Such as "0.0747 at n = 1,000 (m = 31)" or, for a line of several strategies, "k-failure 0.1507 · m-run 0.0747". */
async function wordsFor(entries: Case[][]): Promise<string | undefined> {
  const parts = [];
  for (const cases of entries) {
    const chosen = representatives(cases);
    const figures = await Promise.all(chosen.slice(0, maxRatesOfEntry).map(({ job }) => preview(job)));
    if (figures.every(({ exact }) => exact === null)) continue;
    const rates =
      figures.map(({ exact }) => rateOrDash(exact)).join(", ") + (chosen.length > figures.length ? ", …" : "");
    if (entries.length === 1)
      return rates + circumstances(cases) + (chosen.length === 1 ? valueChosen(chosen[0], figures[0]) : "");
    parts.push(`${cases[0].heading.family} ${rates}`);
  }
  return parts.length > 0 ? parts.join(" · ") + circumstances(entries[0]) : undefined;
}

export function rateOrDash(rate: number | null): string {
  return rate === null ? "–" : formatRate(rate);
}

/** A sweep is stood for by its first prior and its longest horizon, so that one line compares with the next. */
function representatives(cases: Case[]): Case[] {
  const { prior } = cases[0].heading;
  const longest = cases.reduce((longest, { job }) => Math.max(longest, job.horizon), 0);
  return cases.filter(({ heading }) => heading.prior === prior && heading.horizon === longest);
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
  return swept.length > 0 ? ` at ${swept.join(", ")}` : "";
}

import { createHash } from "node:crypto";
import { LRUCache } from "lru-cache";
import type { Job } from "../../engine/job";
import { groupsOf } from "../../report/lists";
import { formatNumber, formatRate } from "../../report/numbers";
import { Consultant } from "../../run/consultant";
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
  const key = createHash("sha256").update(JSON.stringify(job)).digest("base64");
  const figures = known.get(key) ?? (await consultant.preview(job));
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
    const parts = [];
    for (const cases of entries) {
      const words = await ratesOf(cases, entries.length === 1);
      if (file.text !== text || file.spec !== spec) return undefined;
      if (words) parts.push(entries.length === 1 ? words : `${cases[0].heading.family} ${words}`);
    }
    if (parts.length === 0) continue;
    rates.push({ span: entries[0][0].source.strategy, text: parts.join(" · ") + circumstances(entries[0]) });
  }
  return rates;
}

/** A sweep is stood for by its first prior and its longest horizon, so that one line compares with the next. */
function representatives(cases: Case[]): Case[] {
  const { prior } = cases[0].heading;
  const longest = cases.reduce((longest, { job }) => Math.max(longest, job.horizon), 0);
  return cases.filter(({ heading }) => heading.prior === prior && heading.horizon === longest);
}

async function ratesOf(cases: Case[], withValues: boolean): Promise<string | undefined> {
  const chosen = representatives(cases);
  const figures = await Promise.all(chosen.slice(0, maxRatesOfEntry).map(({ job }) => preview(job)));
  if (figures.every(({ exact }) => exact === null)) return undefined;
  const rates = figures.map(({ exact }) => (exact === null ? "–" : formatRate(exact))).join(", ");
  if (chosen.length > maxRatesOfEntry) return `${rates}, …`;
  const values = chosen.length === 1 && withValues ? valuesChosen(chosen[0], figures[0]) : "";
  return values ? `${rates} (${values})` : rates;
}

/** The values that the reader cannot see in the text, such as what "auto" came to. */
function valuesChosen({ heading }: Case, { parameters }: Figures): string {
  return Object.entries(parameters)
    .flatMap(([name, value]) =>
      typeof value === "number" && value !== heading.written[name] ? `${name} = ${formatNumber(value)}` : [],
    )
    .join(", ");
}

function circumstances(cases: Case[]): string {
  const { prior, horizon } = representatives(cases)[0].heading;
  const swept = [
    ...(cases.some(({ heading }) => heading.horizon !== horizon) ? [`n = ${formatNumber(horizon)}`] : []),
    ...(cases.some(({ heading }) => heading.prior !== prior) ? [prior] : []),
  ];
  return swept.length > 0 ? ` at ${swept.join(", ")}` : "";
}

// Opens what version 0.1.0 stored: a file for each spec, named by its URI, with each experiment's last rows.
import { strategyOf } from "../../engine/strategies/catalogue";
import { sha256 } from "../../run/hash";
import { blankFigures } from "../../run/results";
import type { ExperimentResult, Figures, Row } from "../../run/rows";
import type { Files, Heading } from "../../spec/experiment";
import { limits } from "../../spec/limits";
import { runnableFrom, type ResultOutline, type Runnable } from "../../run/store/meaning";
import type { ResultStore } from "../../run/store/store";
import type { FileCache } from "./file-cache";

const version = "0.1.0";

interface OldResult {
  result: Omit<ExperimentResult, "measure">;
  /** A hash of each file that it read, by path. */
  stamps: Record<string, string>;
}

/** Puts a spec's old results in the store, and says which experiment had which. The old file is left as it is. */
export async function migrate(
  uri: string,
  files: FileCache,
  store: ResultStore,
): Promise<Record<"definition" | "meaning" | "shown", string>[] | undefined> {
  const old = (await store.read(sha256(`${version} ${uri}`, "hex"))) as { pages: OldResult[] } | undefined;
  const links = old?.pages.map(async (page) => {
    const outline = await files.whenAtHand(() => {
      const runnable = runnableFrom(page.result.definition, files);
      return runnable && stillMeans(page, runnable, files) ? runnable.outline : outlineOf(page);
    });
    const stored = await store.open(outline.meaning);
    if (!stored.outline) stored.setOutline({ ...outline, name: page.result.name });
    page.result.rows.forEach((row, index) => {
      const { key } = outline.rows[index];
      const resumable = row.finished && row.error === null;
      if (!stored.rows.has(key)) stored.put(key, { figures: figuresOf(row), resumable, version });
    });
    await store.save(stored, true);
    return { definition: outline.definition, meaning: outline.meaning, shown: outline.meaning };
  });
  return links && Promise.all(links);
}

/** Whether its text gives the same rows today, from the very files that it read and no other. */
function stillMeans({ result, stamps }: OldResult, { outline, paths }: Runnable, files: Files): boolean {
  const nameOf = ({ prior, horizon, series }: Heading): string => JSON.stringify([prior, horizon, series]);
  return (
    paths.every((path) => stamps[path] === sha256(files.read(path, limits.fileBytes.most), "base64")) &&
    outline.rows.map(({ heading }) => nameOf(heading)).join() === result.rows.map(nameOf).join()
  );
}

/** No experiment has this meaning, so it is always shown as stale. */
function outlineOf(page: OldResult): ResultOutline {
  const rows = page.result.rows.map((row, index) => {
    const { prior, priorKeys, assumedPrior, horizon, arms, strategy, series, family, written, verdicts } = row;
    const heading = { prior, priorKeys, assumedPrior, horizon, arms, strategy, series, family, written };
    const { hasBoundary, readsPrior } = strategyOf(strategy);
    return { key: String(index), heading: { ...heading, hasBoundary, readsPrior }, printed: [], notes: [], verdicts };
  });
  return { ...page.result, measure: "failures", meaning: sha256(JSON.stringify(page), "hex").slice(0, 32), rows };
}

/** Notes that only said why a figure was null, by how they began. */
const reasons: [start: string, figures: string[]][] = [
  ["Exact rates, estimates", ["exact", "estimate", "asymptotic"]],
  ["Bounds do not apply", ["lowerBound", "berryBound"]],
  ["An exact rate does not", ["exact"]],
  ["An estimate applies", ["estimate"]],
  ["The estimate does not", ["estimate"]],
  ["An asymptotic rate", ["asymptotic"]],
];

function figuresOf(row: Row): Figures {
  const blank = blankFigures();
  const figures = {
    ...blank,
    ...Object.fromEntries(Object.entries(row).filter(([key]) => key in blank)),
    notes: blank.notes,
  };
  for (const note of row.notes) {
    const [, keys] = reasons.find(([start]) => note.startsWith(start)) ?? [];
    if (keys) for (const key of keys) figures.whyNull[key] = note;
    else figures.notes.push(note);
  }
  return figures;
}

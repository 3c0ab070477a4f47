import { version } from "../../../package.json";
import type { Job } from "../../engine/game/job";
import { earliestVersion, isOutdated } from "../../run/changes";
import { blankFigures, rowOf } from "../../run/results";
import type { ExperimentResult, Row } from "../../run/rows";
import type { ResultOutline } from "../../run/store/meaning";
import type { StoredResult, StoredRow } from "../../run/store/stored-result";

interface Assembly {
  revision: number;
  /** What each row was made from. While that is the same, so is the row. */
  sources: (StoredRow | undefined)[];
  result: ExperimentResult;
  outdated: boolean;
}

/** Stored figures, under the names and in the order of one outline. */
export class ShownResult {
  private assembly?: Assembly;

  /** `jobs` are not stored, so a result that was stale when it was loaded has none. */
  constructor(
    readonly id: number,
    readonly outline: ResultOutline,
    readonly stored: StoredResult,
    readonly jobs?: Job[],
  ) {}

  get result(): ExperimentResult {
    return this.assembled().result;
  }

  get outdated(): boolean {
    return this.assembled().outdated;
  }

  /** The earliest version of Many Arms that computed any of its rows. */
  get version(): string {
    return earliestVersion(this.assembled().sources.flatMap((source) => source?.version ?? [])) ?? version;
  }

  private assembled(): Assembly {
    const { outline, stored, assembly: before } = this;
    if (before?.revision === stored.revision) return before;
    const sources = outline.rows.map(({ key }) => stored.rows.get(key));
    const outdated = sources.map((source, index) => this.isOutdated(source, index));
    const rows = sources.map((source, index): Row => {
      if (before && before.sources[index] === source) return before.result.rows[index];
      const { verdicts, ...written } = outline.rows[index];
      const row = rowOf(written, source?.figures ?? blankFigures());
      if (verdicts) row.verdicts = verdicts;
      if (outdated[index])
        row.notes = [
          ...row.notes,
          `Computed by Many Arms ${source!.version}. This version gives other figures: Run renews them.`,
        ];
      return row;
    });
    const { name, definition, seed, measure, charts, table } = outline;
    const result = { name, definition, seed, measure, charts, table, rows };
    return (this.assembly = { revision: stored.revision, sources, result, outdated: outdated.includes(true) });
  }

  private isOutdated(source: StoredRow | undefined, index: number): boolean {
    return (
      !!source &&
      source.version !== version &&
      !!this.jobs &&
      isOutdated(this.jobs[index], source.figures, source.version)
    );
  }
}

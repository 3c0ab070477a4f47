import type { Job } from "../../engine/game/job";
import { isOutdated } from "../changes";
import type { Figures } from "../rows";
import type { ResultOutline } from "./meaning";

export interface StoredRow {
  figures: Figures;
  /** Whether a run can take it up from here, as opposed to a rough figure or a failure. */
  resumable: boolean;
  /** The version of Many Arms that computed it. */
  version: string;
}

/** One write to the store. A result is all of its parts, merged in the order of their writing. */
export interface ResultPart {
  format: 2;
  outline?: ResultOutline;
  rows: [key: string, row: StoredRow][];
}

export const isResultPart = (value: unknown): value is ResultPart => (value as ResultPart | undefined)?.format === 2;

/** Whether a run of this job may take the row up, and need not compute it again. */
export const isUsable = (row: StoredRow | undefined, job: Job): row is StoredRow =>
  !!row?.resumable && !isOutdated(job, row.figures, row.version);

const progressOf = ({ figures, resumable }: StoredRow): number =>
  figures.finished || figures.error ? 2 : Number(resumable);

/** The figures of one meaning of an experiment, by row key. */
export class StoredResult {
  readonly rows = new Map<string, StoredRow>();
  /** The outline of its last run, by which it is shown once its experiment has changed. */
  outline?: ResultOutline;
  /** Counts the changes to its rows. */
  revision = 0;
  private readonly unwritten = new Set<string>();
  private outlineWritten = true;

  constructor(readonly meaning: string) {}

  setOutline(outline: ResultOutline): void {
    if (outline.definition === this.outline?.definition && outline.name === this.outline.name) return;
    this.outline = outline;
    this.outlineWritten = false;
  }

  /** A row never gives way to one that has got less far, so a rerun that is cancelled loses nothing. */
  put(key: string, row: StoredRow): boolean {
    const changed = this.accept(key, row);
    if (changed) this.unwritten.add(key);
    return changed;
  }

  /** Drops the rows that failed, as a run is about to try them again. */
  forgetFailures(): void {
    for (const [key, { figures }] of this.rows) {
      if (figures.error === null) continue;
      this.rows.delete(key);
      this.unwritten.delete(key);
      this.revision++;
    }
  }

  merge({ outline, rows }: ResultPart): void {
    this.outline = outline ?? this.outline;
    for (const [key, row] of rows) this.accept(key, row);
  }

  /** What is not yet in the store, if anything. Rough figures change all the time, so they wait for `withRough`. */
  takeUnwritten(withRough: boolean): ResultPart | undefined {
    const rows = [...this.unwritten]
      .map((key): [string, StoredRow] => [key, this.rows.get(key)!])
      .filter(([, row]) => withRough || progressOf(row) > 0);
    if (rows.length === 0 && (this.outlineWritten || !withRough || this.rows.size === 0)) return undefined;
    for (const [key] of rows) this.unwritten.delete(key);
    const outline = this.outlineWritten ? undefined : this.outline;
    this.outlineWritten = true;
    return { format: 2, outline, rows };
  }

  private accept(key: string, row: StoredRow): boolean {
    const old = this.rows.get(key);
    if (old && progressOf(row) < progressOf(old)) return false;
    if (old?.figures.finished && JSON.stringify(old) === JSON.stringify(row)) return false;
    this.rows.set(key, row);
    this.revision++;
    return true;
  }
}

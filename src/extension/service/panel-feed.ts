import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { type PanelStatus, rowsPerMessage, snapshot, type ToPanel } from "../../report/protocol";
import type { LastRun, Page } from "./notebook";
import type { Entry, SpecFile } from "./spec-file";

interface Shown {
  file: SpecFile;
  name: string;
  page?: Page;
}

/** What a panel holds since it said "ready", and what it is still owed. */
interface Ledger {
  status?: PanelStatus;
  last?: LastRun | null;
  snapshot?: Iterator<ToPanel, undefined>;
  changedRows: Set<number>;
  sending: boolean;
}

/** After a few changed rows, so that more can gather. */
const rest = 200;

/** Keeps the side panel up to date with one experiment. */
export class PanelFeed {
  shown?: Shown;
  private ledger?: Ledger;

  /** `post` resolves once the window has the message. Waiting for that keeps a slow window from being buried. */
  constructor(
    private readonly post: (message: ToPanel) => Promise<unknown>,
    private readonly version: string,
  ) {}

  /** Without a name, keeps to the experiment on show if it is in this file, and else takes the first. */
  show(file: SpecFile, name?: string): void {
    if (name !== undefined || this.shown?.file !== file) {
      this.shown = { file, name: name ?? file.entries[0]?.name ?? "" };
    }
    this.refresh();
  }

  setListening(listening: boolean): void {
    this.ledger = listening ? { changedRows: new Set(), sending: false } : undefined;
    this.refresh();
  }

  refresh(): void {
    const status = this.shown && follow(this.shown);
    // The result goes first, so that old rows never stand under a new name. The status waits for no rows.
    void this.send();
    if (!status || !this.ledger || isDeepStrictEqual(status, this.ledger.status)) return;
    this.ledger.status = status;
    void this.post({ type: "status", status });
  }

  rowChanged(page: Page, index: number): void {
    if (!this.ledger || page.last !== this.ledger.last) return;
    this.ledger.changedRows.add(index);
    void this.send();
  }

  private async send(): Promise<void> {
    const { ledger } = this;
    if (!ledger || ledger.sending) return;
    ledger.sending = true;
    while (this.ledger === ledger) {
      const trickle = ledger.changedRows.size > 0 && !ledger.snapshot;
      const messages = [...this.owed(ledger)];
      if (messages.length === 0) break;
      await Promise.all(messages.map((message) => this.post(message)));
      if (trickle && ledger.changedRows.size < rowsPerMessage) await sleep(rest);
    }
    ledger.sending = false;
  }

  /** A slice of each thing that is owed, so that none waits for another. */
  private *owed(ledger: Ledger): Generator<ToPanel> {
    const last = this.shown?.page?.last ?? null;
    if (last !== ledger.last) {
      ledger.last = last;
      ledger.snapshot = snapshot(last?.result ?? null, last?.previous ?? [], this.version);
      ledger.changedRows.clear();
    }
    const slice = ledger.snapshot?.next().value;
    if (slice) yield slice;
    else ledger.snapshot = undefined;

    const changed = [...ledger.changedRows].slice(0, rowsPerMessage);
    for (const index of changed) ledger.changedRows.delete(index);
    if (changed.length > 0)
      yield { type: "rows", rows: changed.map((index) => ({ index, row: last!.result.rows[index] })) };
  }
}

/** Finds the experiment on show in the text as it now stands, and says how things are with it. */
function follow(shown: Shown): PanelStatus {
  const { file } = shown;
  const { entries } = file;
  const entry =
    entries.find(({ page }) => page && page === shown.page) ?? entries.find(({ name }) => name === shown.name);
  if (entry) Object.assign(shown, { name: entry.name, page: entry.page });
  const activity = shown.page?.activity;
  return {
    file: { uri: file.source.uri, name: basename(file.source.path) },
    experiments: entries.map(({ name }) => name),
    experiment: shown.name,
    progress: activity ? (activity.progress ?? { done: 0, secondsLeft: null }) : null,
    stale: entry !== undefined && file.isStale(entry),
    notice: entry ? obstacle(file, entry) : "This experiment is no longer in its file.",
  };
}

function obstacle(file: SpecFile, entry: Entry): string | null {
  const problem = file.obstacleTo(entry.name);
  return problem ? `This cannot run yet. Line ${problem.line}: ${problem.message}` : null;
}

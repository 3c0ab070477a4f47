import { basename } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { type PanelStatus, rowsPerMessage, snapshot, type ToPanel } from "../../report/protocol";
import type { LastRun, Page } from "./notebook";
import type { Entry, SpecFile } from "./spec-file";

interface Shown {
  file: SpecFile;
  name: string;
  page?: Page;
}

const rowsInterval = 80;

/** Keeps the side panel up to date with one experiment. */
export class PanelFeed {
  shown?: Shown;
  /** What the panel holds. Undefined while there is no panel to listen. */
  private sent?: { status?: PanelStatus; last?: LastRun | null };
  private changedRows = new Set<number>();
  private flushing = false;

  /** `post` resolves once the host has passed the message on, which leaves it free between messages. */
  constructor(
    private readonly post: (message: ToPanel) => Promise<void>,
    private readonly version: string,
  ) {}

  /** Without a name, keeps to the experiment on show if it is in this file, and else takes the first. */
  show(file: SpecFile, name?: string): void {
    if (name !== undefined || this.shown?.file !== file)
      this.shown = { file, name: name ?? file.entries[0]?.name ?? "" };
    this.refresh();
  }

  setListening(listening: boolean): void {
    this.sent = listening ? {} : undefined;
    this.refresh();
  }

  refresh(): void {
    const { shown, sent } = this;
    if (!shown) return;
    const status = follow(shown);
    if (!sent) return;
    if (!isDeepStrictEqual(status, sent.status)) void this.post({ type: "status", status });
    sent.status = status;
    const last = shown.page?.last ?? null;
    if (last !== sent.last) void this.sendSnapshot(last);
  }

  rowChanged(page: Page, index: number): void {
    if (!this.sent || page.last !== this.sent.last) return;
    this.changedRows.add(index);
    if (!this.flushing) void this.flushRows();
  }

  private async sendSnapshot(last: LastRun | null): Promise<void> {
    const sent = (this.sent = { ...this.sent, last });
    this.changedRows.clear();
    for (const message of snapshot(last?.result ?? null, last?.previous ?? [], this.version)) {
      await this.post(message);
      if (this.sent !== sent) return;
    }
  }

  private async flushRows(): Promise<void> {
    this.flushing = true;
    while (this.changedRows.size > 0 && this.sent?.last) {
      const { rows } = this.sent.last.result;
      const batch = [...this.changedRows].slice(0, rowsPerMessage);
      for (const index of batch) this.changedRows.delete(index);
      await this.post({ type: "rows", rows: batch.map((index) => ({ index, row: rows[index] })) });
      if (batch.length < rowsPerMessage) await new Promise((resolve) => setTimeout(resolve, rowsInterval));
    }
    this.flushing = false;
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

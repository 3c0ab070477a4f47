import { basename } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { PanelStatus } from "../../report/protocol";
import { Delivery, type Post } from "./delivery";
import type { LastRun, Page } from "./notebook";
import type { Entry, SpecFile } from "./spec-file";

interface Shown {
  file: SpecFile;
  name: string;
  page?: Page;
}

/** What a panel has been sent since it said "ready". */
interface Sent {
  status?: PanelStatus;
  last?: LastRun | null;
  delivery?: Delivery;
}

/** Keeps the side panel up to date with one experiment. */
export class PanelFeed {
  shown?: Shown;
  private sent?: Sent;

  constructor(
    private readonly post: Post,
    private readonly version: string,
  ) {}

  /** Without a name, keeps to the experiment on show if it is in this file, and else takes the first. */
  show(file: SpecFile, name?: string): void {
    if (name !== undefined || this.shown?.file !== file) {
      this.shown = { file, name: name ?? file.entries[0]?.name ?? "" };
    }
    this.refresh();
  }

  get listening(): boolean {
    return this.sent !== undefined;
  }

  setListening(listening: boolean): void {
    this.sent?.delivery?.stop();
    this.sent = listening ? {} : undefined;
    this.refresh();
  }

  refresh(): void {
    const { shown, sent } = this;
    const status = shown && follow(shown);
    if (!status || !sent) return;
    // The result, the status and the rows go in that order, so that no rows stand under another's name.
    const last = shown.page?.last ?? null;
    const isNew = last !== sent.last;
    if (isNew) {
      const result = last && { ...last.result, rows: [] };
      void this.post({ type: "result", result, rowCount: last?.result.rows.length ?? 0, version: this.version });
    }
    if (!isDeepStrictEqual(status, sent.status)) void this.post({ type: "status", status });
    Object.assign(sent, { last, status });
    if (!isNew) return;
    sent.delivery?.stop();
    sent.delivery = last ? new Delivery(last, status.progress !== null, this.post) : undefined;
  }

  rowChanged(page: Page, index: number): void {
    if (page.last === this.sent?.last) this.sent?.delivery?.rowChanged(index);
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

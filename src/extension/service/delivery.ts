import type { BirpcReturn } from "birpc";
import { slicesOf } from "../../report/lists";
import { mainCommand, type PanelPage, type PanelStatus } from "../../report/protocol";
import { hasAnswer, rowName } from "../../report/rates";
import type { Row } from "../../run/rows";
import { delays, type Pacer } from "./pacing";
import type { ShownResult } from "./shown-result";

export type RemotePage = BirpcReturn<PanelPage, object>;

/** What the panel should be showing. */
export interface PanelContents {
  status: PanelStatus;
  shown?: ShownResult;
  previousRows: Row[];
}

export const rowsPerMessage = 250;
const mostRowsInTurn = 20_000;

/** Brings one loading of the panel's page up to date, in turns. A turn ends once the page has drawn. */
export class Delivery {
  /** What the page has been sent. */
  private sent?: { shown?: ShownResult; previousRows: Row[]; rows: Row[]; previousOwed: Map<string, Row> };
  private status?: PanelStatus;
  private inTurn = false;
  private wanted = false;
  private restingUntil = 0;
  private chartsDue = 0;
  private stopped = false;

  constructor(
    private readonly page: RemotePage,
    private readonly pacer: Pacer,
    private readonly contents: () => PanelContents | undefined,
  ) {}

  /** What answers a click goes at once: a new status, another result, a run's first rate and its end. */
  refresh(): void {
    const contents = this.contents();
    if (!contents || this.stopped) return;
    const { status, shown } = contents;
    const sameResult = this.sent !== undefined && this.sent.shown === shown && this.status?.id === status.id;
    const ended = this.status?.progress && !status.progress;
    if (sameResult && JSON.stringify(status) !== JSON.stringify(this.status)) {
      void this.page.setStatus.asEvent((this.status = status));
    }
    if (!sameResult || ended) this.restingUntil = 0;
    // A stale result is about to give way to the run's first rate, which should wait for neither it nor its charts.
    if (sameResult && status.standing?.stale && mainCommand(status.standing) === "cancel" && this.isDrawn(contents)) {
      this.chartsDue = this.pacer.clock.now() + delays.charts;
      return;
    }
    this.rowsChanged();
  }

  rowsChanged(): void {
    this.wanted = true;
    if (this.inTurn) return;
    const wait = this.restingUntil - this.pacer.clock.now();
    if (wait > 0) this.pacer.soon(this, wait, () => void this.takeTurn());
    else this.pacer.now(this, () => void this.takeTurn());
  }

  stop(): void {
    this.stopped = true;
    this.pacer.callOff(this);
  }

  private isDrawn({ shown }: PanelContents): boolean {
    return !!shown?.result.rows.every((row, index) => row === this.sent?.rows[index]);
  }

  private async takeTurn(): Promise<void> {
    const contents = this.stopped ? undefined : this.contents();
    this.wanted = false;
    if (!contents) return;
    const { status } = contents;
    const { changed, more } = this.sendRows(contents);
    if (!changed && this.status?.id === status.id) return;

    const { clock } = this.pacer;
    const start = clock.now();
    const withCharts = start >= this.chartsDue;
    if (withCharts) this.chartsDue = start + delays.charts;
    this.inTurn = true;
    this.restingUntil = Infinity;
    // It fails only if the page has gone, and then a new one starts afresh.
    await this.page.draw((this.status = status), withCharts).catch(() => this.stop());
    this.inTurn = false;
    // Thousands of rows take long to draw, and the page must be free for most of the time to take a click.
    const rest = status.progress ? Math.max(delays.rows, 2 * (clock.now() - start)) : 0;
    if (this.restingUntil > 0) this.restingUntil = clock.now() + rest;
    if (more || this.wanted) this.refresh();
  }

  /** Each turn may send as many again as have gone, so that the first rows come soon and the whole takes few turns. */
  private sendRows({ shown, previousRows }: PanelContents): { changed: boolean; more: boolean } {
    const { page } = this;
    const begins = !this.sent || this.sent.shown !== shown || this.sent.previousRows !== previousRows;
    if (begins) {
      const header = shown && {
        result: { ...shown.result, rows: [] },
        rowCount: shown.outline.rows.length,
        version: shown.version,
      };
      void page.begin.asEvent(header ?? null);
      this.sent = {
        shown,
        previousRows,
        rows: [],
        previousOwed: new Map(previousRows.map((row) => [rowName(row), row])),
      };
    }
    const sent = this.sent!;
    const rows = shown?.result.rows ?? [];
    const room = Math.min(mostRowsInTurn, rowsPerMessage + 3 * sent.rows.length);
    const due = [...rows.keys()].filter((index) => rows[index] !== sent.rows[index]);

    for (const indices of slicesOf(due.slice(0, room), rowsPerMessage)) {
      void page.setRows.asEvent(indices.map((index) => [index, (sent.rows[index] = rows[index])]));
      // Each goes only once there is a rate to compare with it, as a whole sweep's would hold up the answer to a click.
      const previous = indices.flatMap((index) => takePrevious(sent.previousOwed, rows[index]) ?? []);
      if (previous.length > 0) void page.addPreviousRows.asEvent(previous);
    }
    return { changed: begins || due.length > 0, more: due.length >= room };
  }
}

function takePrevious(owed: Map<string, Row>, row: Row): Row | undefined {
  if (owed.size === 0 || !hasAnswer(row)) return undefined;
  const name = rowName(row);
  const previous = owed.get(name);
  owed.delete(name);
  return previous;
}

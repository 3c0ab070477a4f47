// The order and the pace in which the panel, the lenses, the status bar and inline results hear of changes.
import type { ExtensionHost, RunProgress } from "./contract";
import { delays, type Pacer } from "./pacing";
import type { PanelFeed } from "./panel-feed";

export class Display {
  constructor(
    private readonly host: ExtensionHost,
    private readonly pacer: Pacer,
    private readonly feed: PanelFeed,
    private readonly runs: () => RunProgress[],
    private readonly onStandingChanged: (uri: string) => void,
  ) {}

  /** A spec's text changed, or a file that it reads. */
  specChanged(uri: string): void {
    this.host.specChanged(uri);
    this.standingChanged([uri], 0);
  }

  /** A run was asked for, began or ended, or a result came from elsewhere. */
  standingChanged(uris: string[], inlineDelay = this.feed.listening ? delays.inlineAfterPanel : 0): void {
    this.showProgress();
    for (const uri of uris) {
      this.onStandingChanged(uri);
      this.showInline(uri, inlineDelay);
    }
  }

  rowsChanged(uris: string[]): void {
    this.feed.rowsChanged();
    for (const uri of uris) this.showInline(uri, delays.inline);
  }

  progressed(): void {
    this.pacer.soon("progress", delays.progress, () => this.showProgress());
  }

  openPanel(afterInlineResult: boolean): void {
    if (afterInlineResult) this.pacer.soon("open panel", delays.panelAfterInline, () => this.host.openPanel());
    else this.pacer.now("open panel", () => this.host.openPanel());
  }

  private showProgress(): void {
    this.pacer.callOff("progress");
    this.feed.refresh();
    this.host.progress(this.runs());
  }

  private showInline(uri: string, delay: number): void {
    const show = (): void => this.host.resultsChanged(uri);
    if (delay === 0) this.pacer.now(`inline ${uri}`, show);
    else this.pacer.soon(`inline ${uri}`, delay, show);
  }
}
